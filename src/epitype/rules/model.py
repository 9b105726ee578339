"""What the gates need from a decision, scar or waiver card, in a form that can be cached."""

from __future__ import annotations

import os

from epitype.base import dates
from epitype.base.jsonio import Json
from epitype.base.startup import Iterable, Sequence
from epitype.base.text import clip, lower
from epitype.language import patterns
from epitype.vault.card import Card

AI = "ai-autonomous"
OWNER = "owner-explicit"
DECIDERS = (OWNER, "owner-implicit", AI, "three-way")
MARKERS = ("decision", "advice", "waives")  # a card without one of these words holds no rule


class Rule:
    """The class attributes are the defaults; a cached row holds only what differs."""

    kind = "decision"  # or "scar", or "waiver"
    key = ""
    status = ""
    text = ""  # the ruling, or a scar's advice
    incident = ""
    quote = ""
    by = ""
    day = ""
    starts = 0.0
    ends = 0.0
    warns = False
    unverified = False
    project = ""
    aliases: Sequence[str] = ()
    forbidden: Sequence[Sequence[str]] = ()  # pairs of entry and needle
    paths: Sequence[str] = ()
    except_paths: Sequence[str] = ()
    supersedes: Sequence[str] = ()
    deny_commands: Sequence[str] = ()
    tool_pattern = ""
    input_pattern = ""

    def __init__(self, vault: str, rel: str, row: Json) -> None:
        self.__dict__.update(row)
        self.vault = vault
        self.rel = rel

    @classmethod
    def of(cls, card: Card) -> Rule | None:
        row = row_of(card)
        return cls(card.vault, card.rel, row) if row else None

    @classmethod
    def of_capture(cls, card: Card) -> Rule:
        """A capture governs nothing, but marking it verified takes the same authority."""
        # The captured prompt reaches the transcript a moment later, and must not vouch for itself.
        starts = (dates.parse_or_none(card.get("captured_at")) or 0.0) + 2
        return cls(
            card.vault, card.rel, {"kind": "capture", "text": card.summary, "starts": starts}
        )

    @property
    def path(self) -> str:
        return os.path.join(self.vault, *self.rel.split("/"))

    @property
    def is_owners(self) -> bool:
        return self.by != AI

    @property
    def entries(self) -> list[str]:
        return [entry for entry, _ in self.forbidden]

    @property
    def rejected(self) -> list[str]:
        """The rejected options as a person would say them."""
        return [patterns.label(entry) for entry in self.entries]

    def in_effect(self, now: float) -> bool:
        return (
            self.status == "active"
            and not self.unverified
            and self.starts <= now
            and not (self.ends and self.ends <= now)
        )


def normal_key(key: str) -> str:
    return lower(key.strip())


def row_of(card: Card) -> Json | None:
    """The cacheable fields of `card`, or None if it is no decision, scar or waiver."""
    if card.kind == "decision":
        row = _decision_row(card)
    elif card.kind == "scar":
        row = _scar_row(card)
    elif card.get("waives"):
        row = _waiver_row(card)
    else:
        return None
    project = card.get("project")
    shared = {
        "ends": dates.parse_end(card.get("expires_at") or card.get("valid_until")),
        "quote": clip(card.get("owner_quote"), 500),
        "unverified": not card.is_verified,
        "project": project if os.path.isabs(project) else "",
        "aliases": card.aliases,
        "paths": card.items("paths"),
        "supersedes": card.items("supersedes"),
        "deny_commands": card.items("deny_commands"),
    }
    return {name: value for name, value in {**shared, **row}.items() if value}


def _decision_row(card: Card) -> Json:
    day, recorded = card.get("current_decision_at"), card.get("recorded_at")
    # `recorded_at` has a zone, so a teammate further west does not see a date in the future.
    precise = dates.parse_or_none(recorded) if day and recorded.startswith(day) else None
    starts = precise or dates.parse_or_none(day)
    by, enforcement = card.word("decided_by"), card.word("enforcement")
    usable = [entry for entry in forbidden_of(card) if not patterns.problem(entry)]
    return {
        "key": normal_key(card.get("decision_key")),
        "status": card.status if card.get("decision_key") else "",
        "text": clip(card.summary, 500),
        "by": by,
        "day": day[:10] if precise or starts is None else dates.day_of(starts),
        "starts": starts,
        "warns": enforcement == "warn" or (by == AI and enforcement != "block"),
        "forbidden": [[entry, patterns.needle(entry)] for entry in usable],
        "except_paths": card.items("except_paths"),
    }


def forbidden_of(card: Card) -> list[str]:
    """`forbidden: a, b` without brackets can only mean two terms."""
    field = card.frontmatter.fields.get("forbidden")
    if field and isinstance(field.value, str):
        parts = [
            part.strip() for part in field.value.replace("，", ",").replace("、", ",").split(",")
        ]
        if all(map(patterns.is_plain, parts)):
            return parts
    return card.items("forbidden")


def _scar_row(card: Card) -> Json:
    tool, tool_input = card.get("trigger.tool"), card.get("trigger.input")
    usable = not (patterns.regex_problem(tool) or patterns.regex_problem(tool_input))
    return {
        "kind": "scar",
        "key": normal_key(card.name),
        "status": (card.status or "active") if card.get("advice") else "",
        "text": clip(card.get("advice"), 500),
        "incident": clip(card.get("incident"), 300),
        "by": card.word("recorded_by"),
        "starts": dates.parse_or_none(card.get("recorded_at")),
        "tool_pattern": usable and tool,
        "input_pattern": usable and tool_input,
    }


def _waiver_row(card: Card) -> Json:
    ends = dates.parse_end(card.get("expires_at"))
    return {
        "kind": "waiver",
        "key": normal_key(card.get("waives")),
        "status": (card.status or "active") if ends else "",  # a waiver without an end is none
        "text": clip(card.summary, 300),
        "by": card.get("granted_by"),
        "starts": dates.parse_or_none(card.get("recorded_at")),
    }


def resolve_reference(reference: str, origin: str, known: Iterable[str]) -> str | None:
    """The card that `reference` names from card `origin`: a path or a unique file name."""
    name = reference.strip().strip("[]").replace("\\", "/")
    name = name if name.lower().endswith(".md") else name + ".md"
    for candidate in (os.path.join(origin.rpartition("/")[0], name), name):
        if (candidate := os.path.normpath(candidate).replace(os.sep, "/")) in known:
            return candidate
    ending = "/" + name.lower()
    matches = [rel for rel in known if ("/" + rel.lower()).endswith(ending)]
    return matches[0] if len(matches) == 1 else None


def replaced_by(rules: list[Rule], now: float) -> dict[str, Rule]:
    """For cards of one key in one vault: each that a `supersedes` retires, and by whom."""
    known = {rule.rel: rule for rule in rules}
    replaced: dict[str, Rule] = {}
    for rule in rules:
        if rule.unverified or rule.starts > now or not rule.status:
            continue
        for reference in rule.supersedes:
            old = known.get(resolve_reference(reference, rule.rel, known) or "")
            if old and old is not rule and (rule.is_owners or not old.is_owners):
                replaced[old.rel] = rule
    return replaced


def current(rules: list[Rule], now: float) -> list[Rule]:
    """Those cards of one key in one vault that are in effect. More than one is a conflict."""
    if len(rules) == 1:
        return rules if rules[0].in_effect(now) else []
    replaced = replaced_by(rules, now)
    return [rule for rule in rules if rule.in_effect(now) and rule.rel not in replaced]
