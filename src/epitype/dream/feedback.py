"""The feedback review pack: the cards that owner events, blocks and exam failures point at."""

from __future__ import annotations

import os
from collections.abc import Iterator

from epitype.base import files, jsonio
from epitype.base.jsonio import Json, list_at, text_at
from epitype.dream.drift import TermFinder
from epitype.dream.inventory import Inventory
from epitype.gates import log, log_summary
from epitype.language.terms import find_words
from epitype.rules.model import Decision, normal_key
from epitype.vault import drafts, vaults
from epitype.vault.card import Card

FLAG_AT_ROWS = 5
OUTCOMES = (log.MENDED, log.STANDING, log_summary.LIFTED)
EXAM_RESULTS = "exam_results_latest.json"


def rows(inventory: Inventory) -> list[Json]:
    table: dict[str, Json] = {}
    for card, column, seen in _pointers(inventory):
        row = table.setdefault(
            card,
            {
                "card": card,
                "events": 0,
                "unverified_events": 0,
                "blocks": 0,
                **dict.fromkeys(OUTCOMES, 0),
                "exam_failures": 0,
                "last_seen": "",
            },
        )
        row[column] += 1
        row["last_seen"] = max(row["last_seen"], seen[:10])
    return sorted(
        table.values(), key=lambda row: -row["events"] - row["blocks"] - row["exam_failures"]
    )


def _pointers(inventory: Inventory) -> Iterator[tuple[str, str, str]]:
    everywhere: dict[str, str] = {}
    for contents in inventory.all_contents():
        decisions = inventory.decisions_over(contents)
        paths = {rule.key: rule.path for rule in decisions}
        everywhere.update(paths)
        for block in log_summary.blocks_in([contents.vault]):
            label = log.label_of(block)
            in_vault = os.path.join(contents.vault.path, label) if block.get("card_path") else label
            yield paths.get(label, in_vault), "blocks", block["timestamp"]
            if block["outcome"] in OUTCOMES:
                yield paths.get(label, in_vault), block["outcome"], block["timestamp"]
        finder = TermFinder(decisions)
        for event in inventory.timed(
            {card.rel: card for card in contents.captures + contents.waiting}.values()
        ):
            for path in _cards_meant(event, decisions, finder):
                yield path, "events", event.get("captured_at")
                if not event.is_verified:
                    yield path, "unverified_events", event.get("captured_at")
    results = vaults.governance_vault(inventory.config).state_path(EXAM_RESULTS)
    exam = jsonio.load_object(files.read_text_if_any(results) or "{}")
    for result in list_at(exam, "results"):
        for card in [] if result.get("passed") else list_at(result, "cards"):
            yield (
                everywhere.get(normal_key(card), card),
                "exam_failures",
                text_at(exam, "completed_at"),
            )


def _cards_meant(event: Card, decisions: list[Decision], finder: TermFinder) -> set[str]:
    if event.get("carried_by") or event.get("source_card"):
        return set()  # it made the decision, or no person said it
    if event.get("matched_card"):
        return {os.path.join(event.vault, event.get("matched_card"))}
    words = drafts.words_of(event)
    named = {
        rule.path for rule in decisions if any(find_words(alias, words) for alias in rule.aliases)
    }
    return named | {rule.path for rule, _ in finder.mentions(words)}
