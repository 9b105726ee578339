"""Finding a rejected option in text. A `forbidden` entry is a plain term or a regex."""

from __future__ import annotations

from epitype.base import regex
from epitype.base.text import Span, is_word_char
from epitype.language import patterns
from epitype.language.script import fold, simplify


class Term:
    """One entry of a text field, such as `forbidden`."""

    __slots__ = ("entry", "is_plain")

    def __init__(self, entry: str) -> None:
        self.entry = entry
        self.is_plain = patterns.is_plain(entry)

    @property
    def label(self) -> str:
        """The entry as a person would say it."""
        return patterns.label(self.entry)

    def find(self, text: str) -> list[Span]:
        """Every match, in order. Raises `PatternTimeout` if a regex takes too long."""
        if self.is_plain:
            return find_words(self.entry, text)
        if self.label == self.entry:
            return [(start, end) for start, end in regex.spans(self.entry, text) if start < end]
        import re  # an escaped literal cannot be slow

        text = text if self.entry.isascii() else simplify(text)
        return [match.span() for match in re.finditer(simplify(self.entry), text)]


def find_words(phrase: str, text: str, folded: str | None = None) -> list[Span]:
    """Where `phrase` stands as whole words in `text`, in any letter case and script."""
    folded = fold(text) if folded is None else folded
    first, *rest = fold(phrase).split() or [""]
    spans: list[Span] = []
    start = folded.find(first) if first else -1
    while start >= 0:
        end = _end_of_phrase(folded, start + len(first), rest)
        if end >= 0 and _opens_word(text, start):
            end = _end_of_word(phrase, text, end)
            if end >= 0:
                spans.append((start, end))
        start = folded.find(first, start + 1)
    return spans


def has_any(text: str, phrases: list[str]) -> bool:
    folded = fold(text)
    return any(find_words(phrase, text, folded) for phrase in phrases)


def _end_of_phrase(folded: str, position: int, words: list[str]) -> int:
    for word in words:
        gap = position
        while folded[position : position + 1].isspace():
            position += 1
        if position == gap and folded[position : position + 1] in ("-", "_"):
            position += 1
        if position == gap or not folded.startswith(word, position):
            return -1
        position += len(word)
    return position


def _opens_word(text: str, start: int) -> bool:
    return start == 0 or not (is_word_char(text[start]) and is_word_char(text[start - 1]))


def _end_of_word(phrase: str, text: str, end: int) -> int:
    following = text[end : end + 1]
    if not (is_word_char(following) and is_word_char(text[end - 1])):
        return end
    # "JWTs" and "merge commits" are the term; "buns" and "yarns" are other words.
    countable = " " in phrase or text[end - 1].isupper()
    if following == "s" and countable and not is_word_char(text[end + 1 : end + 2]):
        return end + 1
    # A coined name stays itself in `DynamoDBClient`; "Java" does not in `JavaScript`.
    coined = not phrase.isupper() and any(map(str.isupper, phrase[1:]))
    if coined and following.isupper() and text[end + 1 : end + 2].islower():
        return end
    return -1
