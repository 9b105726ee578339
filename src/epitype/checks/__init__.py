"""The kinds of rule. Each is a field of a decision card, and a module here of the same name."""

from __future__ import annotations

from epitype.base import startup
from epitype.base.startup import TYPE_CHECKING
from epitype.rules.model import Rule

if TYPE_CHECKING:
    from epitype.checks.check import Check

# What each kind is asked about. A gate imports and asks no others.
FIELDS = {
    "forbidden": ("write", "reply", "command", "mention"),
    "aliases": ("reply",),
    "forbidden_text": ("write",),
    "forbidden_in_replies": ("reply",),
    "forbidden_in_commits": ("turn",),
    "protected": ("write",),
    "requires_run": ("turn",),
    "requires_change": ("turn",),
    "requires_read": ("write",),
    "when_command": (),
    "deny_commands": ("command",),
    "ask_commands": ("command",),
}


def get(field: str) -> Check:
    """Only a check that is asked for is imported."""
    check: Check = startup.load(f"checks.{field}").CHECK
    return check


def every() -> list[Check]:
    return [get(field) for field in FIELDS]


def sorted_out(entries: dict[str, list[str]]) -> dict[str, list[str]]:
    """Each entry under the field in which it can fire."""
    homes: dict[str, list[str]] = {}
    for field, listed in entries.items():
        for entry in listed:
            home = next((each.field for each in every() if each.takes_over(field, entry)), field)
            homes.setdefault(home, []).append(entry)
    return homes


def by_field(rule: Rule) -> dict[str, list[str]]:
    """Everything that a rule names, as a person would say it."""
    return {check.field: list(map(check.label, rule.entries(check.field))) for check in every()}


def in_words(rule: Rule) -> list[str]:
    """What each of a rule's checks stops, wherever it is in force."""
    phrases = (get(field).phrase(rule, rule.entries(field)) for field in rule.checks)
    return list(filter(None, phrases))
