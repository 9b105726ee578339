"""Notes that have drifted from the rest of their vault."""

from __future__ import annotations

import os
from collections.abc import Iterator

from epitype.bans.names import Ban
from epitype.base.deadline import PatternTimeout
from epitype.base.secret_scan import excerpt
from epitype.base.text import Span, clip
from epitype.dream.inventory import Inventory, Observation, edit_command
from epitype.language import links, stance
from epitype.language.terms import Term
from epitype.rules.candidates import Filter
from epitype.rules.model import Decision, Rule
from epitype.vault import edit
from epitype.vault.card import Card


class TermFinder:
    """Finds where texts name rejected options. A regex that runs out of time is not run again."""

    def __init__(self, decisions: list[Decision]) -> None:
        self._filter = Filter((rule, "forbidden") for rule in decisions if rule.rejected)
        self._slow: set[str] = set()

    def mentions(self, text: str) -> Iterator[tuple[Rule, list[Span]]]:
        for rule, _, entries in self._filter.candidates(text):
            for entry in (each for each in entries if each not in self._slow):
                try:
                    yield from ((rule, name.find(text)) for name in Ban(Term(entry)).named_in(text))
                except PatternTimeout:
                    self._slow.add(entry)


def contradicting_notes(inventory: Inventory) -> Iterator[Observation]:
    for contents in inventory.all_contents():
        finder = TermFinder(inventory.decisions_over(contents))
        for card in inventory.timed(note for note in contents.notes if note.kind != "scar"):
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
    all_contents = list(inventory.all_contents())

    def names_in(cards: list[Card]) -> set[str]:
        labels = (
            label
            for card in cards
            for label in (card.stem, card.name, card.rel[:-3], *card.aliases)
        )
        return {"memory", *map(edit.slug, labels)}

    user_wide = names_in(
        [
            card
            for contents in all_contents
            if not contents.vault.for_project
            for card in contents.cards
        ]
    )
    for contents in all_contents:
        names = names_in(contents.cards)
        for card in inventory.timed(contents.current):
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
