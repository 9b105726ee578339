"""Reading what is said of an option that is the subject or topic of its clause."""

from epitype.language import cues, findings
from epitype.language.findings import Finding
from epitype.language.words import Word, any_spelled, cues_of, first

_JUDGING = cues.ENDORSE | cues.PRAISE | cues.HELP | cues.FAULT | cues.DROP | cues.RULING
_OUR_CASE = cues.ENDORSE | cues.HERE | cues.WE
_DOING = cues.TOUCH | cues.ADOPT | cues.HANDLE | cues.CHANGE | cues.IN_PLACE


def predicate_of(predicate: list[Word]) -> Finding:
    """Judge the words that follow an option which nothing governs."""
    if [word.text for word in predicate] in (["it", "is"], ["is", "in"]):
        return findings.REPORTED
    if cues_of(predicate[:1]) & cues.TO:
        return findings.PASSED_OVER
    at = first(predicate, _DOING)
    if at < len(predicate) and predicate[at].is_chinese:
        at = len(predicate) - 1 - first(predicate[::-1], _DOING)  # the verb comes last
    judged = opinion(predicate)
    is_judged_first = first(predicate, _JUDGING | cues.NOT) <= at and judged != findings.PRAISED
    if judged and is_judged_first:
        return judged
    if found := (at < len(predicate) and _act(predicate, at)) or judged:
        return found
    said = cues_of(predicate)
    if said & (cues.FORMERLY | cues.LEFTOVER):
        return findings.HISTORY
    return findings.EXPLAINED if said & cues.DEFINES else findings.MENTIONED


def opinion(predicate: list[Word], is_our_case: bool = False) -> Finding | None:
    """The judgement that `predicate` passes. Praise argues for an option only in our own case."""
    at = first(predicate, _JUDGING)
    before = cues_of(predicate[:at])
    if _is_denied(predicate[:at]):
        return findings.NEGATED
    if at == len(predicate):
        return None
    word, said = predicate[at], cues_of(predicate)
    if word.has(cues.RULING):
        return findings.CITED
    if word.has(cues.FAULT):
        return findings.PRAISED if before & cues.NOT else findings.CRITICISED
    # "X was removed" is the end of X; "X would remove the need for Y" is praise.
    if word.has(cues.DROP) and not (_looks_ahead(predicate[:at]) and not before & cues.BE):
        return findings.PRAISED if word.has(cues.THIRD_PERSON) else findings.REMOVED
    if said & (cues.IF | cues.GENERALLY) and not said & (cues.HERE | cues.WE):
        return findings.EXPLAINED
    if before & (cues.PAST | cues.UNREAL) and before & cues.HELPER:
        return findings.PRAISED
    applies = is_our_case or said & _OUR_CASE or _looks_ahead(predicate[: at + 1])
    return findings.FAVOURED if applies else findings.PRAISED


def comment_on_act(rest: list[Word]) -> Finding | None:
    """What a Chinese clause goes on to say of "verb + option": 用 X 会有误差, 发 X 的逻辑已删除."""
    at = first(rest, _JUDGING)
    if at == len(rest):
        is_dated = cues_of(rest[: first(rest, cues.CHANGE)]) & (cues.FORMERLY | cues.LEFTOVER)
        return findings.HISTORY if is_dated else None
    word, before = rest[at], cues_of(rest[:at])
    if word.has(cues.RULING):
        return findings.CITED
    if word.has(cues.DROP):
        # With an object of its own the verb gives a purpose: 用 X 避免溢位.
        has_object = not all(later.cues for later in rest[at + 1 :])
        return None if has_object and not before & cues.RELATIVE else findings.REMOVED
    if word.has(cues.FAULT):
        return findings.FAVOURED if before & cues.NOT else findings.CRITICISED
    if before & cues.NOT:
        return findings.CRITICISED
    if cues_of(rest[at:]) & cues.FAULT and not word.has(cues.HELP):
        return findings.CRITICISED
    return findings.FAVOURED


def _is_denied(predicate: list[Word]) -> bool:
    """True for "X is not needed". In "X needs no setup" the negative belongs to the object."""
    at = first(predicate, cues.NOT)
    if at == len(predicate):
        return False
    negates_object = predicate[at].text in ("no", "zero") and at > 0
    return not negates_object or predicate[at - 1].has(cues.BE)


def _looks_ahead(words: list[Word]) -> bool:
    return any(word.has(cues.MODAL | cues.FUTURE) and not word.has(cues.CAN) for word in words)


def _is_completed(predicate: list[Word], verb: int) -> bool:
    """True for 已经装好了. A character that only looks like a verb is followed by its noun."""
    rest = predicate[verb + 1 :]
    has_result = any_spelled(rest[:1], "好了", "完成", "好", "起来")
    is_clear = has_result or predicate[verb].has(cues.ADOPT | cues.IN_PLACE)
    adjoins = cues_of(predicate[:verb][-2:] + rest[:2]) & cues.DONE
    return is_clear and bool(adjoins)


def _act(predicate: list[Word], at: int) -> Finding | None:
    """Judge "X is installed", "X now handles it" or "X was replaced"."""
    word = predicate[at]
    before, said = cues_of(predicate[:at]), cues_of(predicate)
    if before & cues.NOT:
        return findings.NEGATED
    if word.has(cues.CHANGE | cues.TO):
        is_active = not before & (cues.BE | cues.AUXILIARY) and not word.has(cues.PAST)
        return findings.REPORTED if word.has(cues.SUCCEED) and is_active else findings.PASSED_OVER
    goes_wrong = said & (cues.DROP | cues.FAULT) and not word.has(cues.ADOPT)
    if goes_wrong or before & (cues.DEFINES | cues.STILL):
        return None
    if word.is_chinese:
        return findings.REPORTED if _is_completed(predicate, at) or before & cues.NOW else None
    if word.has(cues.IN_PLACE):
        return None if word.text.endswith("used") and not said & cues.NOW else findings.REPORTED
    if before & cues.FUTURE and said & (cues.HERE | cues.DEFINITE | cues.BE):
        return findings.PLANNED
    is_present_passive = before & cues.BE and not before & cues.PAST and not word.has(cues.GERUND)
    is_adopted = word.has(cues.ADOPT) and is_present_passive
    return findings.REPORTED if is_adopted or said & cues.NOW else None
