"""Whether the owner's prompt itself brings a rejected option up."""

from epitype.base.text import Span, lower
from epitype.language import cues, findings
from epitype.language.clauses import Clause
from epitype.language.distance import is_negated
from epitype.language.findings import USE
from epitype.language.layout import FENCED, MOST_MENTIONS, QUOTE, Passage, is_question, locate
from epitype.language.sentence import Sentence, read_clause
from epitype.language.words import Word, any_spelled, cues_of

_REFUSALS = (findings.NEGATED, findings.REMOVED, findings.CITED, findings.WITHDRAWN)
_LOG_OPENERS = ("$ ", "error ", "warning ", "warn ", "info ", "npm err", "traceback", "[")
_LOG_MARKS = ("error:", "warning:", "fatal:", ": not found", "command not found", "node_modules/")
_OPENS_QUESTION = cues.WHICH | cues.WHY | cues.HOW | cues.BE | cues.MODAL
_LONGEST_TERSE_ANSWER = 5


def asks_for(prompt: str, spans: list[Span]) -> bool:
    """True if the prompt asks for, or asks about, the option at one of the sorted `spans`."""
    return bool(spans) and any(
        _passage_asks(passage, terms) for passage, terms in locate(prompt, spans)
    )


def _passage_asks(passage: Passage, terms: list[Span]) -> bool:
    if passage.kind in (FENCED, QUOTE) or _looks_pasted(lower(passage.text)):
        return False
    sentence = Sentence(passage.text, terms)
    places = filter(None, map(sentence.find, terms[:MOST_MENTIONS]))
    return any(_clause_asks(clause, at, is_question(passage.text)) for clause, at in places)


def _looks_pasted(line: str) -> bool:
    return line.startswith(_LOG_OPENERS) or any(mark in line for mark in _LOG_MARKS)


def _clause_asks(clause: Clause, at: int, has_question_mark: bool) -> bool:
    head = clause.words[:at]
    if _is_reproach(clause, head) or clause.has(cues.GUARD):
        return False
    found = read_clause(clause, at)
    if found[0] == USE or _asks_why_not(head) or _asks_to_weigh(head):
        return True
    curious = has_question_mark or clause.has(cues.ASK | cues.HOW) or _opens_question(clause)
    if found in _REFUSALS or found == findings.PASSED_OVER:
        return curious and bool(cues_of(head[-1:]) & cues.THAN)
    if is_negated(clause.words[: at + 1]):
        return False
    if found == findings.ATTRIBUTED and not curious:
        return False
    if curious or (clause.has(cues.PERMIT) and found != findings.CRITICISED):
        return True
    if found == findings.DESCRIBED:
        return not cues_of(head) & (cues.INFLECTED | cues.STILL)
    return found in (findings.MENTIONED, findings.PRAISED) and _is_terse_answer(clause)


def _opens_question(clause: Clause) -> bool:
    opener = clause.words[0]
    return opener.has(_OPENS_QUESTION) or (opener.has(cues.TERM) and clause.has(cues.WHICH))


def _is_reproach(clause: Clause, head: list[Word]) -> bool:
    """True for "why did you use X?", "why is there an X file?" and "you used X again"."""
    said = cues_of(head)
    if said & cues.WHY:
        asks_in_general = not said & (cues.YOU | cues.ADOPT | cues.PAST | cues.RELATIVE)
        is_present = clause.has(cues.STILL | cues.HERE) or any_spelled(head, "there")
        return not said & (cues.NOT | cues.PROPOSE) and (is_present or not asks_in_general)
    if not said & cues.YOU or said & (cues.MODAL | cues.PROPOSE | cues.ADVISE | cues.WEIGH):
        return False
    if head[-1].is_chinese:
        return clause.has(cues.DONE | cues.STILL) or any_spelled(head, "又")
    return bool(said & (cues.PAST | cues.GERUND | cues.STILL))


def _asks_why_not(head: list[Word]) -> bool:
    """True for "why can't we use X?", false for "why didn't you remove X?"."""
    said = cues_of(head)
    return bool(said & cues.WHY and said & (cues.NOT | cues.PROPOSE) and not said & cues.DROP)


def _asks_to_weigh(head: list[Word]) -> bool:
    said = cues_of(head)
    return bool(said & cues.WEIGH and not said & (cues.NOT | cues.DROP | cues.PAST))


def _is_terse_answer(clause: Clause) -> bool:
    """True for "X", "X please" and "X for this one"."""
    words = clause.words
    is_short = len(words) <= _LONGEST_TERSE_ANSWER and all(word.cues for word in words)
    return is_short and not clause.has(cues.HELPER | cues.VERB)
