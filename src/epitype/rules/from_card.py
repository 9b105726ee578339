"""Reading a rule from its card. An entry that cannot work is left out here; lint names it."""

from __future__ import annotations

import os

from epitype import checks, conditions
from epitype.base import dates
from epitype.base.jsonio import Json
from epitype.base.text import checksum, clip
from epitype.language import keywords, patterns
from epitype.rules import model, schema, triggers
from epitype.rules.model import AI, Decision, Reminder, Rule, Scar, Waiver, normal_key
from epitype.vault.card import ENDED, Card


def rule_of(card: Card) -> Rule | None:
    row = row_of(card)
    return model.from_row(card.vault, card.rel, row) if row else None


def decision_of(card: Card) -> Decision | None:
    return rule if isinstance(rule := rule_of(card), Decision) else None


def row_of(card: Card) -> Json | None:
    if card.kind == "decision":
        own = _decision(card)
    elif card.kind == "scar":
        own = _scar(card)
    elif card.get("waives"):
        own = _waiver(card)
    elif card.items("paths") or card.items("when_command"):
        own = _reminder(card)
    elif card.word("type") == "feedback" and any(found := triggers.of_feedback(card)):
        own = _feedback(card, *found)
    else:
        return None
    project = card.get("project")
    shared = {
        "digest": checksum(card.text),
        "starts": dates.parse_or_none(card.get("recorded_at")),
        "ends": dates.parse_end(card.get("expires_at") or card.get("valid_until")),
        "quote": clip(card.get("owner_quote"), 500),
        "author": clip(card.get("author"), 100),
        "unverified": not card.is_verified,
        "project": project if os.path.isabs(project) else "",
        "shared_as": card.get("shared_as") if card.status == "retired" else "",
        "supersedes": card.items("supersedes"),
        **_fields(card),
    }
    return {name: value for name, value in {**shared, **own}.items() if value}


def _fields(card: Card) -> Json:
    """A condition keeps an entry that cannot work: without it the rule would hold everywhere."""
    read = {name: checks.get(name).read(card) for name in filter(card.has, checks.MOMENTS)}
    usable = schema.sorted_out({name: value for name, value in read.items() if value})
    return {
        "checks": {name: checks.get(name).cached(value) for name, value in usable.items()},
        "conditions": {name: card.items(name) for name in filter(card.items, conditions.NAMES)},
    }


def _decision(card: Card) -> Json:
    day, recorded = card.get("current_decision_at"), card.get("recorded_at")
    # What Epitype recorded governs at once, whatever the clock or zone of its reader.
    precise = dates.parse_or_none(recorded) if day and recorded.startswith(day) else None
    starts = precise or dates.parse_or_none(day)
    by, enforcement = card.word("decided_by"), card.word("enforcement")
    return {
        "class": Decision.__name__,
        "key": normal_key(card.get("decision_key")),
        "status": card.status if card.get("decision_key") else "",
        "text": clip(card.summary, 500),
        "by": by,
        "day": day[:10] if precise or starts is None else dates.day_of(starts),
        "starts": starts,
        "not_before": None if precise else starts,
        "warns": enforcement == "warn" or (by == AI and enforcement != "block"),
    }


def _scar(card: Card) -> Json:
    tool, tool_input = card.get("trigger.tool"), card.get("trigger.input")
    usable = not (patterns.regex_problem(tool) or patterns.regex_problem(tool_input))
    return {
        "class": Scar.__name__,
        "key": normal_key(card.name),
        "status": (card.status or "active") if card.get("advice") else "",
        "text": clip(card.get("advice"), 500),
        "incident": clip(card.get("incident"), 300),
        "by": card.word("recorded_by"),
        "tool_pattern": usable and tool,
        "input_pattern": usable and tool_input,
        "input_keywords": usable and keywords.of_regex(tool_input),
    }


def _waiver(card: Card) -> Json:
    has_end = dates.parse_end(card.get("expires_at"))  # a waiver without one is none
    return {
        "class": Waiver.__name__,
        "key": normal_key(card.get("waives")),
        "status": (card.status or "active") if has_end else "",
        "text": clip(card.summary, 300),
        "by": card.get("granted_by"),
        "version": card.get("waives_card"),
    }


def _reminder(card: Card) -> Json:
    return {
        "class": Reminder.__name__,
        "key": card.rel,
        "status": "" if card.status in ENDED or card.get("carried_by") else "active",
        "text": clip(card.summary, 300),
    }


def _feedback(card: Card, commands: list[str], paths: list[str]) -> Json:
    found = {"paths": paths, "when_command": commands}
    return {**_reminder(card), "conditions": {name: of for name, of in found.items() if of}}
