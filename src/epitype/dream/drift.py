"""Notes that have drifted from the rest of their vault."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator

from epitype.base.deadline import PatternTimeout
from epitype.base.secret_scan import excerpt
from epitype.base.text import clip, lower
from epitype.dream.inventory import Inventory, Observation, edit_command
from epitype.language import links, needles, stance
from epitype.language.terms import Term
from epitype.rules.model import Decision, Rule
from epitype.vault import edit
from epitype.vault.card import Card

_WORD = re.compile("[a-z0-9]+")


class TermFinder:
    """Finds the decisions that a text touches, in time that does not grow with their number."""

    def __init__(self, decisions: list[Decision]) -> None:
        self._by_word: dict[str, list[tuple[Rule, Term]]] = defaultdict(list)
        self._by_needle: dict[str, list[tuple[Rule, Term]]] = defaultdict(list)
        for rule in decisions:
            for entry in rule.entries("forbidden"):
                term = Term(entry)
                word = _WORD.match(lower(entry)) if term.is_plain and entry.isascii() else None
                if word:
                    self._by_word[word.group()].append((rule, term))
                for needle in () if word else rule.checks["forbidden"][entry]:
                    self._by_needle[needle].append((rule, term))
        self._slow: set[str] = set()

    def mentions(self, text: str) -> Iterator[tuple[Rule, list[tuple[int, int]]]]:
        lowered = lower(text)
        words = sorted(self._by_word.keys() & _WORD.findall(lowered))
        suspects = [pair for word in words for pair in self._by_word[word]]
        present = needles.found_in(text, self._by_needle)
        others = (pair for needle in present for pair in self._by_needle[needle])
        for rule, term in suspects + list(dict.fromkeys(others)):
            try:
                if term.entry not in self._slow and (spans := term.find(text)):
                    yield rule, spans
            except PatternTimeout:
                self._slow.add(term.entry)


def contradicting_notes(inventory: Inventory) -> Iterator[Observation]:
    for shelf in inventory.shelves():
        finder = TermFinder(inventory.decisions_over(shelf))
        for card in inventory.timed(note for note in shelf.notes if note.kind != "scar"):
            if found := _recommendation(finder, card):
                yield Observation(f"{card.path}: {found}", edit_command(card.path))


def _recommendation(finder: TermFinder, card: Card) -> str | None:
    text = f"{card.description}\n\n{card.body}"
    for rule, spans in finder.mentions(text):
        for sentence, reading in stance.read_all(text, spans):
            if reading.rules_for:
                return f'"{excerpt(sentence, 100)}" goes against {rule.key}'
    return None


def dead_links(inventory: Inventory) -> Iterator[Observation]:
    shelves = list(inventory.shelves())

    def names_in(cards: list[Card]) -> set[str]:
        labels = (
            label
            for card in cards
            for label in (card.stem, card.name, card.rel[:-3], *card.aliases)
        )
        return {"memory", *map(edit.slug, labels)}

    user_wide = names_in(
        [card for shelf in shelves if not shelf.vault.for_project for card in shelf.cards]
    )
    for shelf in shelves:
        names = names_in(shelf.cards)
        for card in inventory.timed(shelf.current):
            slugs = {
                link: edit.slug(link.removesuffix(".md")) for link in links.to_names(card.body)
            }
            dead = [
                f"[[{link}]]"
                for link, slug in slugs.items()
                if slug not in names and slug not in user_wide
            ]
            dead += [
                target
                for target in links.to_files(card.body)
                if not any(
                    os.path.exists(os.path.join(base, target))
                    for base in (os.path.dirname(card.path), card.vault)
                )
            ]
            if dead:
                yield Observation(
                    f"{card.path}: {clip(', '.join(dead), 120)}", edit_command(card.path)
                )
