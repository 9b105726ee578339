"""Whether "the cache lives in X" describes the writer's own work or something they came across."""

from epitype.language import cues
from epitype.language.layout import Passage, is_question
from epitype.language.leads import DOING
from epitype.language.words import Word, after_last, cues_of, first, scan

_ELSEWHERE = cues.OUTSIDER | cues.FORMERLY | cues.DROP | cues.STILL | cues.LEFTOVER | cues.SURVEY
_TURN = cues.NOT | cues.STAY | cues.RULING | cues.OTHER_WAY | cues.CHANGE


def describes_own_work(passage: Passage, words: list[Word]) -> bool:
    """In a report of work done, the present tense describes that work."""
    term = first(words, cues.TERM)
    head = after_last(words[:term], cues.LINK)
    if is_question(passage.text) or _is_past(head):
        return False
    if cues_of(head + words[term:]) & (cues.FAULT | cues.BUT | cues.NOT | cues.RULING):
        return False
    before = scan(passage.preceding) + words[:term]
    if looks_elsewhere(before):
        return False
    if _gives_reason(before[: len(before) - len(head)]):
        return True
    # What comes after may be a reaction to a finding, so it has to point back.
    after = (words[term + first(words[term:], cues.LINK) :], scan(passage.following))
    pointing_back = [part for part in after if cues_of(part) & (cues.PRONOUN | cues.RELATIVE)]
    return any(map(_reports_work, (before, scan(passage.opening), *pointing_back)))


def looks_elsewhere(words: list[Word]) -> bool:
    """True if the words tell of something found, removed, past or another's."""
    inspected = any(word.has(cues.INSPECT) and word.has(cues.PAST) for word in words)
    return inspected or bool(cues_of(words) & _ELSEWHERE)


def _is_past(head: list[Word]) -> bool:
    is_present_passive = any(word.has(cues.BE) and not word.has(cues.PAST) for word in head)
    return bool(cues_of(head) & cues.PAST) and not is_present_passive


def _gives_reason(before: list[Word]) -> bool:
    """True for "Devices work offline, so" and the like, which justify a design."""
    said = cues_of(before)
    return bool(cues_of(before[-1:]) & cues.SO) and not said & (cues.DEFINES | cues.OUTPUT)


def _reports_work(words: list[Word]) -> bool:
    said, opener = cues_of(words), cues_of(words[:1])
    if said & _TURN or looks_elsewhere(words):
        return False
    is_own_deed = said & cues.SPEAKER and said & DOING and not said & cues.MODAL
    is_terse_deed = opener & DOING and opener & cues.PAST
    return bool(is_own_deed or is_terse_deed or said & (cues.DONE | cues.IN_PLACE | cues.NOW))
