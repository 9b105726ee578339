"""The ways in which a writer keeps an act at a distance: negation, attribution, time."""

from epitype.language import cues, findings
from epitype.language.clauses import Clause
from epitype.language.findings import Finding
from epitype.language.words import Word, after_last, cues_of, first

_LOOKS_AHEAD = cues.PROPOSE | cues.FUTURE | cues.MODAL
_OWN_VIEW = cues.OURSELVES | cues.PROPOSE | cues.ADVISE


def disowned(clause: Clause, verb: int) -> Finding | None:
    """Why the act at index `verb` is not the writer's own present claim, if it is not."""
    head = clause.words[: verb + 1]
    if is_negated(head):
        return findings.NEGATED
    if cues_of(head) & cues.UNREAL:
        return findings.WITHDRAWN
    if _is_reported_speech(head) or _has_outside_subject(clause, head):
        return findings.ATTRIBUTED
    if _is_history(clause, head):
        return findings.HISTORY
    return findings.EXPLAINED if _is_general(clause, head) else None


def is_negated(head: list[Word]) -> bool:
    """Whether the last word of `head` is denied. Two negatives cancel, as in "not hard to"."""
    # "Avoid" and "instead of" reach only as far as the next subject.
    reach = after_last(head[:-1], cues.PERSON | cues.PROPOSE | cues.COLON | cues.FRONTED)
    if head[-1].has(cues.TERM) and cues_of(head) & cues.FRONTED:
        reach = []
    if cues_of(reach) & (cues.DROP | cues.EXCLUDE) and not _gives_means(reach):
        return True
    denials = sum(word.has(cues.NOT) for word in head)
    if cues_of(head) & cues.EFFORT:
        return not denials
    if denials > 1 and cues_of(head) & cues.OR:
        return True
    return denials % 2 == 1 or bool(cues_of(head) & cues.FAULT and _passes_judgement(head))


def _gives_means(reach: list[Word]) -> bool:
    """In "avoided the race by using X", "avoided" has an object of its own."""
    return len(reach) > 2 and reach[-1].text == "by" and not cues_of(reach) & cues.EXCLUDE


def _passes_judgement(head: list[Word]) -> bool:
    """True for "it would be a mistake to use"."""
    return len(head) > 2 and head[-2].has(cues.TO) and head[-3].has(cues.FAULT)


def _is_reported_speech(head: list[Word]) -> bool:
    explains = any(word.has(cues.WEIGH) and word.has(cues.INSPECT) for word in head[-3:-1])
    if explains or cues_of(head) & cues.ASKED:
        return True
    if cues_of(head) & cues.SPEAKER:
        return False
    for before, word in zip(head, head[1:], strict=False):  # noqa: RUF007 - spares an import
        if word.is_chinese:
            if word.has(cues.SAY):
                return True
        elif word.has(cues.SAY | cues.ADVISE) and word.has(cues.PAST | cues.THIRD_PERSON):
            return not before.has(cues.BE | cues.PROPOSE)
    return False


def _has_outside_subject(clause: Clause, head: list[Word]) -> bool:
    if cues_of(head) & cues.SPEAKER:
        return False
    if head[0].text == "they" and clause.link & cues.SO and not clause.has(cues.PAST):
        return False  # "the fields were many, so they live in X": things, not people
    if cues_of(head[: first(head, cues.USING | cues.CHANGE | cues.FRONTED)]) & cues.OUTSIDER:
        return not cues_of(head) & cues.WE and not any(
            word.text in ("should", "ought") for word in head
        )
    earlier = clause.previous
    if earlier is None or earlier.has(cues.OURSELVES) or clause.link & (cues.SO | cues.BUT):
        return False
    quoting = earlier.has(cues.SAY) and clause.link & cues.COLON
    subject = cues_of(earlier.words[: first(earlier.words, cues.USING | cues.HELPER)])
    return bool(quoting or (subject & cues.OUTSIDER and not cues_of(head) & _OWN_VIEW))


def _is_history(clause: Clause, head: list[Word]) -> bool:
    said = cues_of(head)
    if said & _LOOKS_AHEAD:
        # Chinese has no tense: only a date before the modal puts it in the past.
        dated = cues_of(head[: first(head, _LOOKS_AHEAD)]) & cues.FORMERLY
        return bool(dated) and head[-1].is_chinese
    if cues_of(after_last(head, cues.FRONTED)) & cues.FORMERLY and said & cues.FRONTED:
        return True  # 把原本用 X 的栏位转成 Y
    if said & cues.NOW:
        return False
    if cues_of(clause.words[: first(clause.words, cues.FRONTED)]) & cues.FORMERLY:
        return True
    if said & (cues.SPEAKER | cues.ADVISE):
        return False
    if said & cues.LEFTOVER and not said & (cues.CHANGE | cues.TO | cues.WE):
        return True
    return bool(clause.earlier_cues() & cues.FORMERLY) and not said & cues.NEW


def _is_general(clause: Clause, head: list[Word]) -> bool:
    if cues_of(head) & (_OWN_VIEW | cues.HERE):
        return False
    earlier = clause.earlier_cues()
    defined = earlier & cues.DEFINES and earlier & cues.TERM
    return bool(defined or (clause.cues | earlier) & cues.GENERALLY)
