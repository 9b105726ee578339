"""Grouping the words of a sentence into clauses."""

from __future__ import annotations

from epitype.language import cues
from epitype.language.words import Word, cues_of, first

_PREDICATE = (
    cues.VERB | cues.HELPER | cues.PERSON | cues.PROPOSE | cues.PAST | cues.DEFINES | cues.GO_AHEAD
)
_AFTER_AND = _PREDICATE | cues.NOT | cues.IN_PLACE


class Clause:
    """Words that share a subject and a verb. `link` holds the cues that join it to `previous`."""

    __slots__ = ("cues", "link", "previous", "words")

    def __init__(self, words: list[Word], link: int = 0, previous: Clause | None = None) -> None:
        self.words = words
        self.cues = cues_of(words)
        self.link = link
        self.previous = previous

    def has(self, wanted: int) -> bool:
        return bool(self.cues & wanted)

    def earlier_cues(self) -> int:
        """The cues of every clause before this one in the sentence."""
        found = 0
        clause = self.previous
        while clause:
            found |= clause.cues
            clause = clause.previous
        return found


def split(words: list[Word]) -> list[Clause]:
    """A list or an aside has no verb of its own, so it stays with the clause that it extends."""
    clauses: list[Clause] = []
    for links, stretch in _stretches(words):
        previous = clauses[-1] if clauses else None
        if previous and not _opens_clause(cues_of(links), stretch, previous):
            previous.words += links + stretch
            previous.cues |= cues_of(stretch)
        else:
            clauses.append(Clause(stretch, cues_of(links), previous))
    return clauses


def _stretches(words: list[Word]) -> list[tuple[list[Word], list[Word]]]:
    """Each run of words between conjunctions or marks, with those that precede it."""
    found = []
    at = 0
    while at < len(words):
        start = at
        while at < len(words) and words[at].has(cues.LINK):
            at += 1
        end = at + first(words[at:], cues.LINK)
        if end > at:
            found.append((words[start:at], words[at:end]))
        at = end
    return found


def _opens_clause(link: int, stretch: list[Word], previous: Clause) -> bool:
    if link & (cues.STOP | cues.BUT | cues.SO | cues.BECAUSE):
        return True
    if (
        link & cues.COLON
        and not previous.has(cues.PERSON | cues.HELPER)
        and previous.has(cues.REMEDY)
    ):
        return False
    if link & cues.PAUSE:
        return bool(cues_of(stretch) & (_PREDICATE | cues.IN_PLACE))
    # In "X and Y are gone", "and" joins two subjects: the first has had no verb yet.
    return previous.has(_PREDICATE | cues.IN_PLACE) and bool(cues_of(stretch) & _AFTER_AND)
