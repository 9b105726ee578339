"""Tells an everyday English word from a name. `exam/word_tables.py` makes the list."""

from __future__ import annotations

import os

# An ending, and what the plain form has in its place.
_INFLECTIONS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"),
    ("ing", ""), ("ing", "e"),
)  # fmt: skip
_SHORTEST_ROOT = 3  # `aws` is not the plural of `aw`

with open(os.path.join(os.path.dirname(__file__), "ordinary.txt"), "rb") as _file:
    _WORDS = _file.read()


def is_ordinary(word: str) -> bool:
    """Whether `word`, in any case, is a stop word, everyday English or an inflection of that.

    Everyday means among the first 20,000 entries of a vocabulary ordered by frequency in books
    and Wikipedia. Past that point, names of tools outnumber the words that turn up in a reply
    by chance. So `react`, `float`, `helm`, `fetch` and `rust` are ordinary, and `yarn`, `pip`,
    `flask` and `jest` are not. Neither is what only developers say often, such as `npm`.
    """
    word = word.lower()
    return word.isascii() and word.isalpha() and any(map(_is_listed, _plain_forms(word)))


def _plain_forms(word: str) -> list[str]:
    forms = [word]
    for ending, plain in _INFLECTIONS:
        root = word.removesuffix(ending)
        if root != word and len(root + plain) >= _SHORTEST_ROOT and not word.endswith("ss"):
            forms.append(root + plain)
            if ending in ("ed", "ing") and root[-1] == root[-2]:  # `skipped`
                forms.append(root[:-1])
    return forms


def _is_listed(word: str) -> bool:
    return _WORDS.find(f"\n{word}\n".encode()) >= 0
