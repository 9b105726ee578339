"""Open to-do lines that have grown old."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from epitype.base import dates
from epitype.base.secret_scan import excerpt
from epitype.dream.upkeep.dating import first_date
from epitype.vault.card import Card

MAX_AGE_DAYS = 14

_OPEN = re.compile(r"\s*(?:[-*+]|\d+\.)?\s*(?:\[ \]|\**(?:TODO|PENDING|待辦|待办)\b)")


class Todo(NamedTuple):
    path: str
    line: int
    age_days: int
    text: str


def overdue(
    vault: str, cards: list[Card], now: float, max_age_days: int = MAX_AGE_DAYS
) -> Iterator[Todo]:
    """A line's age counts from a date in it, or else from its file's last change."""
    ledgers = filter(
        None, (Card.read_if_any(vault, name) for name in ("_WORK_LEDGER.md", "MEMORY.md"))
    )
    for card in (*ledgers, *cards):
        if card.status == "closed":
            continue
        for number, line in enumerate(card.text.splitlines(), 1):
            if _OPEN.match(line, 0, 200):
                age = int((now - (first_date(line) or os.path.getmtime(card.path))) // dates.DAY)
                if age > max_age_days:
                    yield Todo(card.path, number, age, excerpt(line, 120))
