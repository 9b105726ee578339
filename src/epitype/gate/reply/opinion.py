"""Reading what is said of an option that is the subject or topic of its clause."""

from epitype.gate.reply import cues, findings
from epitype.gate.reply.findings import Finding
from epitype.gate.reply.words import Word, cues_of, first

_JUDGING = cues.ENDORSE | cues.PRAISE | cues.HELP | cues.FAULT | cues.DROP | cues.RULING
_FORWARD = cues.MODAL | cues.FUTURE


def opinion(predicate: list[Word], topical: bool = False) -> Finding | None:
    """The judgement that `predicate` passes, if any.

    `topical` marks what follows a Chinese verb and its object, which may be a comment on that
    act ("用 X 会有误差") or just its purpose ("用 X 避免溢位").
    """
    at = first(predicate, _JUDGING)
    before = cues_of(predicate[:at])
    negated = bool(before & cues.NOT)
    if at == len(predicate):
        return findings.NEGATED if negated and not topical else None
    word = predicate[at]
    if word.has(cues.RULING):
        return findings.CITED
    if word.has(cues.DROP):
        return _removal(predicate, at, topical)
    if word.has(cues.FAULT):
        if negated:
            return findings.FAVOURED if topical else findings.NEGATED
        return (
            None
            if topical and before & cues.VERB and not before & _FORWARD
            else findings.CRITICISED
        )
    if negated:
        return findings.CRITICISED
    applies_here = before & _FORWARD or cues_of(predicate) & cues.HERE
    return findings.FAVOURED if word.has(cues.ENDORSE) or applies_here else None


def predicate_of(predicate: list[Word]) -> Finding:
    """Judge the words that follow an option which nothing governs."""
    if [word.text for word in predicate] == ["it", "is"]:
        return findings.PLANNED
    at = first(predicate, cues.ADOPT | cues.HANDLE | cues.CHANGE | cues.IN_PLACE)
    if first(predicate, _JUDGING | cues.NOT) <= at and (judged := opinion(predicate)):
        return judged
    act = _act(predicate, at) if at < len(predicate) else None
    if act or (act := opinion(predicate)):
        return act
    said = cues_of(predicate)
    if said & (cues.FORMERLY | cues.LEFTOVER):
        return findings.HISTORY
    return findings.EXPLAINED if said & cues.DEFINES else findings.MENTIONED


def _removal(predicate: list[Word], at: int, topical: bool) -> Finding | None:
    """ "X was removed" is the end of X; "X would remove the need for Y" is praise."""
    word = predicate[at]
    before = cues_of(predicate[:at])
    if word.is_chinese:
        has_object = any(not later.cues for later in predicate[at + 1 :])
        return None if topical and has_object and not before & cues.RELATIVE else findings.REMOVED
    if word.has(cues.PAST) or before & (cues.BE | cues.NOT):
        return findings.REMOVED
    return findings.FAVOURED if before & _FORWARD else None


def _act(predicate: list[Word], at: int) -> Finding | None:
    """ "X is installed", "X now handles it", "X was replaced"."""
    word = predicate[at]
    before = cues_of(predicate[:at])
    said = cues_of(predicate)
    if before & cues.NOT:
        return findings.NEGATED
    if word.has(cues.CHANGE | cues.TO):
        if word.is_chinese or before & cues.BE or word.has(cues.GERUND):
            takes_over = word.text in ("取代", "替代", "代替") and not before & cues.AUXILIARY
            return findings.REPORTED if takes_over else findings.PASSED_OVER
        return findings.REPORTED if word.text.startswith("replace") else None
    if before & cues.DEFINES:
        return None
    if word.is_chinese:
        return findings.REPORTED if said & cues.DONE else None
    if word.has(cues.IN_PLACE) and not word.text.endswith("used"):
        return None if word.text.endswith("_in") and predicate[at + 1 :] else findings.REPORTED
    if before & cues.FUTURE:
        return findings.PLANNED
    passive = word.has(cues.ADOPT) and word.has(cues.PAST) and not before & cues.PAST
    return findings.REPORTED if passive or any(w.text == "now" for w in predicate) else None
