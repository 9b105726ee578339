"""Giving undated notes a `last_verified_at`."""

from __future__ import annotations

import os
import re
import subprocess

from epitype.base import dates
from epitype.vault.card import Card

_DATE = re.compile(r"(?<!\d)(?:20\d\d[-/.年]\d\d?[-/.月]\d\d?|20\d\d[01]\d[0-3]\d)(?!\d)")
_DATED_BY = (
    "last_verified_at",
    "modified",
    "current_decision_at",
    "captured_at",
    "approved_at",
    "recorded_at",
)


def first_date(text: str) -> float | None:
    return next(filter(None, map(dates.parse_or_none, _DATE.findall(text))), None)


def missing_date(card: Card) -> str | None:
    """The day to write for an undated card: from its text, name, first commit or file."""
    if card.frontmatter.closing < 0 or any(map(card.get, _DATED_BY)):
        return None
    moment = first_date(card.text) or first_date(card.stem) or _first_commit(card)
    return dates.day_of(moment or os.path.getmtime(card.path))


def _first_commit(card: Card) -> float | None:
    command = [
        "git",
        "--literal-pathspecs",
        "log",
        "--diff-filter=A",
        "--format=%at",
        "--",
        card.rel,
    ]
    try:
        added = subprocess.run(
            command, cwd=card.vault, capture_output=True, check=False
        ).stdout.split()
    except OSError:
        return None
    return float(added[-1]) if added else None
