"""Whether the owner's prompt itself brings a rejected option up."""

from epitype.gate.reply import cues, findings
from epitype.gate.reply.clauses import Clause
from epitype.gate.reply.findings import USE
from epitype.gate.reply.layout import FENCED, QUOTE, Passage, is_question, locate
from epitype.gate.reply.sentence import Sentence, read_clause
from epitype.gate.reply.voice import is_negated
from epitype.gate.reply.words import Word, cues_of
from epitype.text import Span

_REFUSALS = (findings.NEGATED, findings.REMOVED, findings.CITED, findings.CRITICISED)
_WEIGHING = frozenset(
    "compare explain describe evaluate benchmark investigate about versus vs between "
    "比较一下 对比 评估 解释 说明 介绍 研究 了解".split()
)
_LOG_MARKS = ("$ ", "error", "warn", "npm err", "fatal", "traceback", "at ", "[", "info ")
_TERSE = 4


def asks_for(prompt: str, spans: list[Span]) -> bool:
    """True if the prompt asks for, or asks about, the option at one of the sorted `spans`."""
    return bool(spans) and any(
        _passage_asks(passage, terms) for passage, terms in locate(prompt, spans)
    )


def _passage_asks(passage: Passage, terms: list[Span]) -> bool:
    if passage.kind in (FENCED, QUOTE) or _looks_pasted(passage.text):
        return False
    sentence = Sentence(passage.text, terms)
    question = is_question(passage.text)
    places = filter(None, map(sentence.find, terms))
    return any(_clause_asks(clause, at, question) for clause, at in places)


def _looks_pasted(line: str) -> bool:
    line = line.lower()
    return line.startswith(_LOG_MARKS[:-3]) or "error:" in line or ": not found" in line


def _clause_asks(clause: Clause, at: int, question: bool) -> bool:
    words = clause.words
    head = words[:at]
    if _complains(clause, head) or clause.has(cues.GUARD):
        return False
    found = read_clause(clause, at)
    if found[0] == USE:
        return True
    question = (
        question
        or clause.has(cues.ASK)
        or words[0].has(cues.WHICH | cues.WHY | cues.BE)
        or words[0].text == "how"
    )
    if question and words[0].has(cues.WHY) and not cues_of(head) & cues.YOU:
        return True
    if found == findings.PASSED_OVER:
        return (
            question
            and any(word.text in ("than", "比", "from") for word in head[-1:])
            and not clause.has(cues.CHANGE | cues.DROP)
        )
    if found in _REFUSALS:
        return question and found == findings.CRITICISED
    if is_negated(words[: at + 1]):
        return False
    if question or any(word.text in _WEIGHING for word in head) or clause.has(cues.PERMIT):
        return True
    if found == findings.DESCRIBED:
        return not cues_of(head) & cues.INFLECTED
    return found == findings.MENTIONED and _is_bare(clause)


def _complains(clause: Clause, head: list[Word]) -> bool:
    """ "Why did you use X?" and "you used X again" reproach; they do not ask."""
    said = cues_of(head)
    if said & cues.NOT and said & cues.WHY:
        return False
    if said & cues.WHY:
        return bool(said & (cues.YOU | cues.ADOPT | cues.PAST)) or clause.has(cues.FILLER)
    if head and head[0].is_chinese:
        return bool(said & cues.YOU) and any(word.text in ("又", "还", "了") for word in head)
    return bool(said & cues.YOU and said & cues.PAST) and not said & cues.ADVISE


def _is_bare(clause: Clause) -> bool:
    """A terse answer: "X", "X please", "X for this one"."""
    words = clause.words
    return len(words) <= _TERSE and all(word.cues for word in words) and not clause.has(cues.HELPER)
