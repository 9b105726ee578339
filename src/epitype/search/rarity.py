"""How often people use a term when they are talking about nothing in particular.

`exam/word_tables.py` makes the tables. A line is a term and a level, which stands for the
frequency 2^(-level/2).
"""

from __future__ import annotations

import os

from epitype.search.tokens import STOP_WORDS

SMALL_WORD = 0.003  # from here up, a word of another language is grammar

_UNLISTED_ENGLISH = 0.00001
_UNLISTED_OTHER = 0.00015  # the table has only small words, so absence says less
_SCANNED_BYTES = 2_000
_STOP_WORD = 0.04
_SAMPLE = 12  # terms that suffice to tell English from another language


class _Table(dict[str, float]):
    """Sorted, and searched as bytes: parsing it would cost more than all of a prompt's look-ups."""

    def __init__(self, name: str) -> None:
        with open(os.path.join(os.path.dirname(__file__), name), "rb") as file:
            self._lines = file.read()

    def __missing__(self, term: str) -> float:
        key = f"\n{term} ".encode()
        lines, low, high = self._lines, 0, len(self._lines)
        while high - low > _SCANNED_BYTES:
            middle = lines.find(b"\n", (low + high) // 2)
            low, high = (
                (middle, high) if lines[middle : middle + len(key)] <= key else (low, middle)
            )
        start = lines.find(key, low, high)
        level = start + len(key)
        self[term] = 2 ** (-int(lines[level : level + 2]) / 2) if start >= 0 else 0.0
        return self[term]


_ENGLISH = _Table("english.txt")
_OTHER = _Table("other_languages.txt")


def is_english(text: str, terms: list[str]) -> bool:
    """Whether the ASCII words of a text are English, as opposed to Spanish, say."""
    sample = [term for term in terms if term.isascii()][:_SAMPLE]
    words = text[: 12 * _SAMPLE].lower().split()
    english = _STOP_WORD * sum(len(word) > 2 for word in words if word in STOP_WORDS)
    if english > 2 * _STOP_WORD:
        return True
    accented = sum(word.isalpha() and "z" < max(word) < "ɐ" for word in words)
    other = _STOP_WORD * accented + sum(map(_OTHER.__getitem__, sample))
    return other < SMALL_WORD or other < english + sum(map(_ENGLISH.__getitem__, sample))


def in_english(term: str) -> float:
    return _ENGLISH[term] + _UNLISTED_ENGLISH


def in_other_languages(term: str) -> float:
    """Developers mix English words into every language."""
    return _OTHER[term] + (_ENGLISH[term] if term.isascii() else 0) + _UNLISTED_OTHER
