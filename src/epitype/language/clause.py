"""The words around an option, cut into the parts that its reading depends on."""

from __future__ import annotations

from epitype.base.startup import Iterable, Iterator
from epitype.language import lexicon as kinds
from epitype.language.lexicon import Word
from epitype.language.phrases import BREAK

CLAUSE_ENDS = (BREAK, kinds.BUT, kinds.SO)

_NO_WORD = Word("", BREAK)


class WordRun:
    """A run of words to ask questions of. Past either end there is only a clause break."""

    def __init__(self, words: Iterable[Word] = ()) -> None:
        self._words = list(words)

    def __iter__(self) -> Iterator[Word]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def __add__(self, other: Iterable[Word]) -> WordRun:
        return WordRun([*self, *other])

    def __getitem__(self, part: slice) -> WordRun:
        return WordRun(self._words[part])

    def at(self, index: int) -> Word:
        return self._words[index] if 0 <= index < len(self) else _NO_WORD

    def has(self, *wanted: str) -> bool:
        return any(word.kind in wanted for word in self._words)

    def has_only(self, *allowed: str) -> bool:
        return all(word.kind in allowed for word in self._words)

    def says(self, *texts: str) -> bool:
        return any(word.text in texts for word in self._words)

    def first(self, *wanted: str) -> int:
        """Where the first word of these kinds stands; the length if there is none."""
        return next((at for at, word in enumerate(self) if word.kind in wanted), len(self))

    def last(self, *wanted: str) -> int:
        """Where the last word of these kinds stands; -1 if there is none."""
        return len(self) - 1 - self[::-1].first(*wanted)

    def after(self, *wanted: str) -> WordRun:
        """What follows the last word of these kinds; everything if there is none."""
        return self[self.last(*wanted) + 1 :]


class Clause:
    """In "Tests pass, so I moved orders to X today. Next...", with X as the option:

    `earlier` is "Tests pass, so", `head` "I moved orders to", `tail` "today", and `later`
    everything after X, the next sentence included.
    """

    def __init__(self, words: WordRun, at: int) -> None:
        self.later = words[at + 1 :]
        self.tail = self.later[: self.later.first(*CLAUSE_ENDS)]
        start = _start_of_list(words[: at + 1 + len(self.tail)])
        self.earlier = words[:start]
        self.head = WordRun(word for word in words[start:at] if word.kind != BREAK)
        self.opens_a_part = words.at(at - 1).kind == BREAK
        # Of a noun that the clause is really about: "the X dashboard", "X's price".
        noun = self.tail[1:2] if self.tail[:1].says("的") else self.tail[:1]
        self.is_modifier = bool(self.head) and noun.has(kinds.WORD)


def _start_of_list(words: WordRun) -> int:
    """Where the last clause starts. An item belongs to what opens its list: "never A, B or X"."""
    item = words.after(*CLAUSE_ENDS)
    start = len(words) - len(item)
    while start > 1 and words.at(start - 1).kind == BREAK and _is_item(item):
        item = words[: start - 1].after(*CLAUSE_ENDS)
        if len(item) == 1 and item.has(kinds.NOT):  # "No, X"
            break
        start -= len(item) + 1
    return start


def _is_item(words: WordRun) -> bool:
    names = WordRun(word for word in words if word.kind not in (kinds.OR, kinds.AND))
    return len(names) <= 1 + words.has(kinds.OR, kinds.AND) and names.has_only(
        kinds.WORD, kinds.OPTION
    )
