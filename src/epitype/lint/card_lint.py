"""What is wrong with one card: as it is written, at this time, and on its own examples."""

from __future__ import annotations

import time
from collections.abc import Iterator

from epitype.base import dates
from epitype.gates import examples
from epitype.rules import from_card, schema
from epitype.rules.faults import REQUIRED, as_written
from epitype.vault.card import Card
from epitype.vault.lint import FAIL, WARN, Finding, finding

_FIELDS = ("supersedes", *schema.NAMES)


def check(card: Card, now: float | None = None) -> list[Finding]:
    findings = as_written(card)
    if card.kind in REQUIRED:
        findings += _expiry(card, now or time.time())
    if card.kind == "decision":
        findings += [*_misspellings(card), *failed_examples(card)]
    return findings


def _expiry(card: Card, now: float) -> Iterator[Finding]:
    ends = dates.parse_end(card.get("valid_until"))
    if card.status == "active" and ends and ends <= now:
        message = "the rule has expired and is no longer in force"
        yield finding(card, WARN, "expired", "valid_until", message, "extend it or retire it")


def _misspellings(card: Card) -> Iterator[Finding]:
    import difflib

    for key in card.frontmatter.fields.keys() - set(_FIELDS):
        for meant in difflib.get_close_matches(key, _FIELDS, n=1, cutoff=0.8):
            if key != "superseded_by":
                message = f"`{key}` is not a field that Epitype reads"
                yield finding(card, WARN, "unknown-field", key, message, f"rename it to `{meant}`")


def failed_examples(card: Card) -> Iterator[Finding]:
    for field in filter(card.items, examples.FIELDS):
        rule = from_card.decision_of(card)
        for failure in examples.failures(rule, field, card.items(field)) if rule else ():
            yield finding(card, FAIL, "bad-example", field, failure, "correct one or the other")
