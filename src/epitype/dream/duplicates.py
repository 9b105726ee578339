"""Cards that say nearly the same, found in linear time by sketching their word pairs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from epitype.base.launch import quote
from epitype.base.text import checksum
from epitype.dream.inventory import Inventory, Observation
from epitype.search import tokens
from epitype.vault.card import Card

_SKETCH = 48
_BUCKETS_A_CARD = 4
_COMPARED_A_BUCKET = 6
_SIMILAR = 0.65


def near_duplicates(inventory: Inventory) -> Iterator[Observation]:
    for contents in inventory.all_contents():
        buckets: dict[int, list[tuple[Card, list[int]]]] = defaultdict(list)
        for card in inventory.timed(contents.notes):
            sketch = _sketch(card)
            keys = sketch[:_BUCKETS_A_CARD] if len(sketch) >= 3 else []
            earlier = (pair for key in keys for pair in buckets[key][-_COMPARED_A_BUCKET:])
            if twin := next(
                (other for other, theirs in earlier if _overlap(sketch, theirs) >= _SIMILAR), None
            ):
                yield Observation(
                    f"{card.path} repeats {twin.rel}", f"diff {quote(twin.path)} {quote(card.path)}"
                )
            else:
                for key in keys:
                    buckets[key].append((card, sketch))


def _sketch(card: Card) -> list[int]:
    """The smallest hashes of a card's word pairs: a fair sample that similar cards share."""
    terms = tokens.terms(f"{card.description}\n{card.body[:20_000]}")
    return sorted({checksum(f"{first} {second}") for first, second in pairwise(terms)})[:_SKETCH]


def _overlap(first: list[int], second: list[int]) -> float:
    shared = set(first).intersection(second)
    if len(shared) < _SIMILAR * max(len(first), len(second)):
        return 0.0
    sample = sorted({*first, *second})[:_SKETCH]
    return len(shared.intersection(sample)) / len(sample)
