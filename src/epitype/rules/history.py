"""A decision's whole history: its versions in order, and what each has blocked."""

from __future__ import annotations

import time
from typing import NamedTuple

from epitype.base.jsonio import Json
from epitype.rules import precedence
from epitype.rules.model import Decision, normal_key
from epitype.rules.rulebook import Rulebook


class Version(NamedTuple):
    rule: Decision
    standing: str
    blocks: list[Json]


def versions(book: Rulebook, key: str, blocks: list[Json]) -> list[Version]:
    """Oldest first. A block belongs to the version that was the newest in its vault at the time."""
    now, group = time.time(), book.versions(key)
    ordered = sorted(
        (rule for rule in group if not _was_shared(book, rule, group)),
        key=lambda rule: (rule.starts, rule.status == "active", len(rule.supersedes)),
    )
    found = [Version(rule, _standing(book, rule, group, now), []) for rule in ordered]
    for block in blocks:
        there = [each for each in found if each.rule.vault == block["vault"]] or found
        if there and normal_key(block["label"]) == key:
            # The log has whole seconds.
            begun = [each for each in there if each.rule.starts < block["moment"] + 1]
            (begun or there[:1])[-1].blocks.append(block)
    return found


def _was_shared(book: Rulebook, rule: Decision, group: list[Decision]) -> bool:
    """`share` leaves a retired twin behind, which is no version of its own."""
    return rule.status == "retired" and any(
        book.vault_of(other).is_shared and (other.starts, other.text) == (rule.starts, rule.text)
        for other in group
        if other.vault != rule.vault
    )


def _standing(book: Rulebook, rule: Decision, group: list[Decision], now: float) -> str:
    if any(rule in rivals for rivals in book.conflicts):
        return "in conflict"
    if rule in book.decisions.values():
        return "current"
    if rule.rel in precedence.replaced_by(
        [other for other in group if other.vault == rule.vault], now
    ):
        return "superseded"
    if rule.status != "active":
        return rule.status or "malformed"
    if rule.in_effect(now):
        return "overridden here"
    return (
        "unverified"
        if rule.unverified
        else "not yet in effect"
        if rule.not_before > now
        else "expired"
    )
