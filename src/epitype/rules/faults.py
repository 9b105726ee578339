"""What is wrong with one card, as far as its text alone shows."""

from __future__ import annotations

from collections.abc import Iterator

from epitype.base import dates
from epitype.fields.lists import ListField
from epitype.language import patterns
from epitype.rules import schema
from epitype.rules.model import DECIDERS, OWNER
from epitype.vault.card import CAPTURE_FOLDERS, ENDED, Card
from epitype.vault.lint import FAIL, WARN, Finding, finding, of_file, of_syntax

RULE_LAYERS = ("floor", "resident", "situational", "recall")
MAX_RULE_BYTES = 400

REQUIRED = {
    "decision": ("decision_key", "status", "current_decision_at", "decided_by"),
    "scar": ("incident", "advice"),
    "rule": ("layer", "section", "order", "text", "decided_by", "approved_by", "approved_at"),
    "pending": ("owner", "verify", "exit"),
    **dict.fromkeys(CAPTURE_FOLDERS, ("name", "description", "captured_at", "session_id")),
}
_CHOICES = {
    "status": ("active", *ENDED),
    "decided_by": DECIDERS,
    "enforcement": ("block", "warn"),
    "verified": ("true", "false", "yes", "no"),
    "layer": RULE_LAYERS,
}
_DATES = ("current_decision_at", "valid_until", "expires_at", "approved_at", "captured_at")
_TRIGGERS = ("trigger.tool", "trigger.input")


def failures(card: Card) -> list[Finding]:
    """The failures that follow from the card's text alone, which makes them safe to cache."""
    return [found for found in as_written(card) if found.level == FAIL]


def as_written(card: Card) -> list[Finding]:
    findings = [*of_file(card), *of_syntax(card)]
    if not card.is_binary and card.frontmatter.closing >= 0:
        findings += _fields(card)
    return findings


def _fields(card: Card) -> Iterator[Finding]:
    kind = card.kind
    if card.has("name") and not card.get("name") and not card.description:
        message = "the name and description are blank"
        yield finding(card, WARN, "blank-name", "name", message, "say what the file is about")
    for key in filter(card.items, schema.NAMES) if kind != "decision" else ():
        if not schema.get(key).suits(card):
            message = f"`{key}` has no effect in a file without a `decision_key`"
            yield finding(card, WARN, "not-a-decision", key, message, "record it with `decide`")
    if kind == "rule" and not any(map(card.has, ("layer", "section", "text"))):
        return  # a native note that merely calls itself a rule
    if kind in REQUIRED:
        level = WARN if kind == "pending" else FAIL
        for key in REQUIRED[kind]:
            if not card.get(key):
                yield finding(
                    card, level, "missing-field", key, f"a {kind} needs `{key}`", _how_to_add(key)
                )
    if kind in ("decision", "scar", "rule"):
        yield from _values(card)
    yield from _patterns(card)
    if kind in REQUIRED:
        yield from _dates(card)
    if kind == "decision":
        yield from _decision(card)
    if kind == "rule":
        yield from _rule(card)


def _how_to_add(key: str) -> str:
    example = (
        " | ".join(_CHOICES[key]) if key in _CHOICES else "YYYY-MM-DD" if key in _DATES else "..."
    )
    return f"add `{key}: {example}`"


def _values(card: Card) -> Iterator[Finding]:
    for key, allowed in _CHOICES.items():
        if card.get(key) and card.word(key) not in allowed:
            message = f"`{key}` cannot be `{card.get(key)}`"
            yield finding(card, FAIL, "bad-value", key, message, f"use one of {', '.join(allowed)}")
    supersedes = card.frontmatter.fields.get("supersedes")
    if supersedes and isinstance(supersedes.value, str) and ", " in supersedes.value:
        message = "`supersedes` is read as one entry, commas and all"
        yield finding(card, WARN, "not-a-list", "supersedes", message, "write it as [a, b]")


def _patterns(card: Card) -> Iterator[Finding]:
    def unusable(key: str, entry: str, problem: str, fix: str) -> Finding:
        message = f"`{entry[:80]}` in `{key}` is ignored: {problem}"
        if key in _TRIGGERS or isinstance(schema.get(key), ListField):
            return finding(card, FAIL, "bad-pattern", key, f"the pattern {message}", fix)
        return finding(card, FAIL, "bad-value", key, message, fix)

    for field in map(schema.get, filter(card.has, schema.NAMES)):
        for entry, problem in field.problems(card):
            yield unusable(field.name, entry, problem, field.fix)
        for code, message, fix in field.doubts(card):
            yield finding(card, WARN, code, field.name, message, fix)
    for key in _TRIGGERS:
        for entry in card.items(key):
            if error := patterns.regex_problem(entry):
                yield unusable(key, entry, error, "escape literal punctuation with a backslash")


def _dates(card: Card) -> Iterator[Finding]:
    for key in filter(card.get, _DATES):
        try:
            dates.parse(card.get(key))
        except ValueError as error:
            message = f"`{key}: {card.get(key)}` cannot be read: {error}"
            yield finding(card, FAIL, "bad-date", key, message, "write it as YYYY-MM-DD")


def _decision(card: Card) -> Iterator[Finding]:
    values = {name: schema.get(name).read(card) for name in filter(card.has, schema.NAMES)}
    for name, message in schema.idle_conditions(schema.sorted_out(values)):
        yield finding(card, WARN, "idle-condition", name, message, "remove it")
    if card.word("decided_by") == OWNER and not card.get("owner_quote"):
        message = "an owner-explicit rule needs `owner_quote`"
        yield finding(
            card, FAIL, "missing-field", "decided_by", message, "add the owner's own words"
        )


def _rule(card: Card) -> Iterator[Finding]:
    text = card.get("text")
    if "\n" in text or len(text.encode("utf-8", "replace")) > MAX_RULE_BYTES:
        message = f"`text` must be one line of at most {MAX_RULE_BYTES} bytes"
        yield finding(card, FAIL, "bad-value", "text", message, "shorten it")
    if card.get("order") and not card.get("order").removeprefix("-").isdecimal():
        yield finding(
            card, FAIL, "bad-value", "order", "`order` must be a whole number", "write one"
        )
