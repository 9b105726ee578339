"""The rules, as the gates see them. Each is one card, cached as a row of plain data."""

from __future__ import annotations

import os

from epitype import checks
from epitype.base import globs
from epitype.base.jsonio import Json
from epitype.base.startup import Any, Mapping, Sequence
from epitype.base.text import lower
from epitype.language import patterns
from epitype.turns.moments import DUE
from epitype.vault.vaults import Vault

AI = "ai-autonomous"
OWNER = "owner-explicit"
DECIDERS = (OWNER, "owner-implicit", AI, "three-way")
_NONE: Json = {}


class Rule:
    """The class attributes are the defaults; a row holds only what differs."""

    digest = 0  # of the whole card
    key = ""
    status = ""
    text = ""  # the ruling, or the advice
    quote = ""
    by = ""
    author = ""  # of a team's rule
    day = ""
    starts = 0.0
    not_before = 0.0  # for a card that is dated ahead
    ends = 0.0
    warns = False
    unverified = False
    project = ""
    shared_as = ""  # of a personal rule that `share` retired: the team's card
    supersedes: Sequence[str] = ()
    checks: Json = _NONE  # by field: a number, a switch, or entries that each have their keywords
    conditions: Json = _NONE  # by field: entries
    faults: Sequence[tuple[str, int, str, str]] = ()  # of its card: code, line, cause and fix

    def __init__(self, vault: str, rel: str, row: Json) -> None:
        self.__dict__.update(row)
        self.row = row
        self.vault = vault
        self.rel = rel

    @property
    def path(self) -> str:
        return os.path.join(self.vault, *self.rel.split("/"))

    @property
    def is_owners(self) -> bool:
        return self.by != AI

    @property
    def aliases(self) -> list[str]:
        return self.entries("aliases")

    @property
    def rejected(self) -> list[str]:
        """The rejected options as a person would say them."""
        return [patterns.label(entry) for entry in self.entries("forbidden")]

    @property
    def patterns(self) -> list[str]:
        """Everything in it that may be run as a regex."""
        return [entry for name in self.checks for entry in self.entries(name)]

    @property
    def paths(self) -> list[str]:
        return self.entries("paths")

    @property
    def except_paths(self) -> list[str]:
        return self.entries("except_paths")

    def value(self, field: str) -> Any:
        """None if the field is not set."""
        value = self.checks.get(field) or self.conditions.get(field)
        return list(value) if isinstance(value, dict) else value

    def entries(self, field: str) -> list[str]:
        """Of a field that lists them; none for any other."""
        return value if isinstance(value := self.value(field), list) else []

    def moments(self, check: str) -> tuple[str, ...]:
        """When a check is asked. One that can wait does so only for a `when_command`."""
        moments = checks.MOMENTS[check]
        if DUE not in moments or len(moments) == 1:
            return moments
        return (DUE,) if "when_command" in self.conditions else moments[:-1]

    def is_local_in(self, vaults: Mapping[str, Vault]) -> bool:
        """True for a project's rule, false for a user-wide one. `vaults` are by path."""
        return bool(self.project) or vaults[self.vault].for_project

    def covers(self, rel: str) -> bool:
        """Whether the rule holds for a file, named from the checkout's root."""
        if not self.conditions:
            return True
        within = not self.paths or globs.matches_any(self.paths, rel)
        return within and not globs.matches_any(self.except_paths, rel)

    def in_effect(self, now: float) -> bool:
        return (
            self.status == "active"
            and not self.unverified
            and self.not_before <= now
            and not (self.ends and self.ends <= now)
        )


class Decision(Rule):
    """A settled choice. The gates enforce it."""


class Scar(Rule):
    """The lesson of an incident. It advises, and never refuses."""

    incident = ""
    tool_pattern = ""
    input_pattern = ""
    input_keywords: Sequence[str] = ("",)

    @property
    def patterns(self) -> list[str]:
        return [self.tool_pattern, self.input_pattern]


class Waiver(Rule):
    """Lifts the decision with its key until it ends."""

    version = ""  # the decision's card; it does not lift a successor


class Reminder(Rule):
    """A note that is given at a write in its `paths`, or at its `when_command`."""


_CLASSES = {each.__name__: each for each in (Rule, Decision, Scar, Waiver, Reminder)}


def from_row(vault: str, rel: str, row: Json) -> Rule:
    return _CLASSES[row["class"]](vault, rel, row)


def normal_key(key: str) -> str:
    return lower(key.strip())
