"""Reading the mentions in one sentence of prose."""

from epitype.base.text import Span
from epitype.language import clauses, cues, findings, weighing
from epitype.language.clauses import Clause
from epitype.language.distance import disowned
from epitype.language.findings import CLEAR, USE, Finding
from epitype.language.governor import governor
from epitype.language.opinion import predicate_of
from epitype.language.quotes import unquoted
from epitype.language.sequel import revise
from epitype.language.voice import voice
from epitype.language.words import Word, cues_of, scan

# "X-compatible" and "X-to-Y" name something other than X.
_DERIVED = ("-compatible", "-style", "-like", "-free", "-era", "-to-", "-ish", "-only", "-specific")
_CLAUSES_IN_REACH = 6


class Sentence:
    """A sentence cut into clauses, with quoted speech and quoted output taken out."""

    __slots__ = ("clauses", "sequel", "words")

    def __init__(self, text: str, terms: list[Span], following: str = "") -> None:
        self.words = unquoted(text, scan(text, terms))
        self.clauses = clauses.split(self.words)
        self.sequel = clauses.split(unquoted(following, scan(following)))

    def find(self, term: Span) -> tuple[Clause, int] | None:
        """The clause that holds `term` and its index there; None if it is inside a quotation."""
        for clause in self.clauses:
            if clause.words[-1].end > term[0]:
                for at, word in enumerate(clause.words):
                    if word.has(cues.TERM) and word.start < term[1] and term[0] < word.end:
                        return clause, at
        return None

    def evidence(self, term: Span) -> list[str]:
        place = self.find(term)
        if place is None:
            return []
        later = self.clauses[self.clauses.index(place[0]) + 1 :][:_CLAUSES_IN_REACH]
        return weighing.evidence(*place, later, self.sequel)

    def read(self, term: Span) -> Finding:
        place = self.find(term)
        if place is None:
            return findings.QUOTED
        clause, at = place
        later = self.clauses[self.clauses.index(clause) + 1 :] + self.sequel
        return revise(read_clause(clause, at), clause, later[:_CLAUSES_IN_REACH])


def read_clause(clause: Clause, at: int) -> Finding:
    """Judge the mention at index `at` by its own clause alone."""
    words = clause.words
    if any(affix in words[at].text for affix in _DERIVED) or clause.has(cues.GUARD):
        return findings.DISCUSSED
    governed = governor(words, at)
    if isinstance(governed, tuple):
        return governed
    if governed is None or _opens_inner_clause(words, governed, at):
        return _as_subject(clause, at)
    if cues_of(words[at + 1 : at + 2]) & (cues.LEFTOVER | cues.WRITING):
        return findings.DISCUSSED
    found = voice(clause, governed)
    if found == findings.DESCRIBED and cues_of(words[at + 1 : at + 4]) & cues.ENDORSE:
        return findings.FAVOURED  # "which makes X the natural fit"
    return found


def _opens_inner_clause(words: list[Word], verb: int, at: int) -> bool:
    """In "added a note that X is banned", X is the subject of "is", not the object of "added"."""
    has_predicate = cues_of(words[at + 1 : at + 2]) & cues.HELPER
    return bool(has_predicate) and not (words[verb].is_chinese or cues_of(words[:at]) & cues.GERUND)


def _as_subject(clause: Clause, at: int) -> Finding:
    found = predicate_of(clause.words[at + 1 :])
    if found[0] == CLEAR:
        return found
    if reason := disowned(clause, at):
        return reason
    head = clause.words[:at]
    is_called_new = cues_of(head[-1:]) & cues.NEW and not clause.has(cues.HELPER)
    if found == findings.MENTIONED and is_called_new:
        return findings.REPORTED  # "hence the new X dependency"
    return findings.SUPPOSED if found[0] == USE and cues_of(head) & cues.IF else found
