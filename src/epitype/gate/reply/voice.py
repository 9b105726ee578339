"""Whose act a verb describes, when, and whether it happens at all."""

from epitype.gate.reply import cues, findings
from epitype.gate.reply.clauses import Clause
from epitype.gate.reply.findings import Finding
from epitype.gate.reply.opinion import opinion
from epitype.gate.reply.words import Word, after_last, cues_of, first

_OURSELVES = cues.SPEAKER | cues.WE
_PRESENT = cues.NOW | cues.FUTURE | cues.PROPOSE
_ADVERB = cues.FILLER | cues.NOW | cues.DONE | cues.TENTATIVE


def voice(clause: Clause, verb: int) -> Finding:
    """Judge a clause in which the word at index `verb` takes the option into use."""
    return disowned(clause, verb) or _commitment(clause, verb)


def disowned(clause: Clause, verb: int) -> Finding | None:
    """Why the clause is not the writer's own present claim, if it is not."""
    head = clause.words[: verb + 1]
    if is_negated(head):
        return findings.NEGATED
    if _is_attributed(clause, head):
        return findings.ATTRIBUTED
    if _is_history(clause, head):
        return findings.HISTORY
    if (clause.cues | clause.earlier_cues()) & cues.GENERALLY and not cues_of(head) & _OURSELVES:
        return findings.EXPLAINED
    return None


def is_negated(head: list[Word]) -> bool:
    """Two negatives cancel. "Avoid" and "instead of" reach only as far as the next subject."""
    denials = sum(word.has(cues.NOT) for word in head)
    reach = after_last(head[:-1], cues.PERSON | cues.PROPOSE)
    if cues_of(reach) & (cues.DROP | cues.EXCLUDE) or any(w.text == "against" for w in reach):
        return True
    return denials % 2 == 1


def _is_attributed(clause: Clause, head: list[Word]) -> bool:
    subject = after_last(head, cues.SPEAKER)
    if len(subject) < len(head):
        return False
    before_verb = subject[: first(subject, cues.VERB | cues.FRONTED)]
    if cues_of(before_verb) & cues.OUTSIDER:
        return True
    for index, word in enumerate(head):
        reports = word.has(cues.SAY | cues.ADVISE) and index > 0
        if reports and word.has(cues.PAST | cues.THIRD_PERSON) and not head[index - 1].has(cues.BE):
            return not (word.has(cues.ADVISE) and head[0].has(cues.AUXILIARY))
        if reports and word.is_chinese and word.has(cues.SAY) and word is not head[-1]:
            return True
    earlier = clause.previous
    introduced = earlier is not None and earlier.has(cues.OUTSIDER) and not earlier.has(_OURSELVES)
    own = cues_of(head) & (_OURSELVES | cues.PROPOSE | cues.ADVISE) or clause.link & cues.SO
    return introduced and not own


def _is_history(clause: Clause, head: list[Word]) -> bool:
    if cues_of(head) & (cues.PROPOSE | cues.FUTURE | cues.MODAL) and not clause.has(cues.TENTATIVE):
        dated = cues_of(head[: first(head, _PRESENT | cues.MODAL)]) & cues.FORMERLY
        return bool(dated) and head[-1].is_chinese
    if cues_of(clause.words[: first(clause.words, cues.FRONTED)]) & cues.FORMERLY:
        return not any(word.text in ("now", "现在") for word in head)
    if cues_of(head) & cues.LEFTOVER and not cues_of(head) & (cues.CHANGE | cues.TO | _OURSELVES):
        return not clause.has(cues.NOW)
    current = cues_of(head) & (cues.SPEAKER | cues.NOW | cues.ADVISE)
    return bool(clause.earlier_cues() & cues.FORMERLY) and not current


def _commitment(clause: Clause, verb: int) -> Finding:
    head = clause.words[: verb + 1]
    said = cues_of(head)
    if _is_conditional(clause, head):
        return findings.SUPPOSED
    if head[-1].is_chinese and (judged := opinion(clause.words[verb + 1 :], topical=True)):
        return judged
    if said & cues.PROPOSE:
        return findings.PROPOSED
    if said & _OURSELVES:
        return _own_act(head)
    if head[-1].is_chinese:
        return _without_subject_in_chinese(clause, head)
    opener = next((word for word in head if not word.has(_ADVERB)), head[-1])
    if opener.has(cues.VERB) and (opener is head[-1] or not opener.has(cues.THIRD_PERSON)):
        return _without_subject(clause, opener, verb)
    return _third_person(clause, head)


def _is_conditional(clause: Clause, head: list[Word]) -> bool:
    if clause.words[-1].text == "的话":
        return True
    condition = after_last(head, cues.IF)
    if len(condition) == len(head):
        return False
    # With no comma, a second subject is where the main clause starts.
    return not cues_of(condition[1:]) & (cues.SPEAKER | cues.PROPOSE)


def _own_act(head: list[Word]) -> Finding:
    said = cues_of(head)
    if said & cues.FUTURE:
        return findings.PLANNED
    if said & cues.ADVISE and said & cues.PAST and not said & cues.YOU:
        return findings.MENTIONED
    if said & (cues.MODAL | cues.ADVISE):
        return findings.PROPOSED
    if cues_of(after_last(head[:-1], _OURSELVES)) & (cues.INSPECT | cues.SAY):
        return findings.DISCUSSED
    # An agent says "I" of its own work; "we used" is the project's past.
    if not said & (cues.SPEAKER | cues.NOW) and said & cues.PAST:
        perfect = any(word.text == "have" for word in head)
        return findings.REPORTED if perfect else findings.DESCRIBED
    return findings.REPORTED


def _without_subject(clause: Clause, opener: Word, verb: int) -> Finding:
    """An order ("Add X"), a terse report ("Added X"), or the second verb of one subject."""
    previous = clause.previous
    rest = clause.words[verb + 1 :]
    if opener.has(cues.GERUND) and cues_of(rest) & (cues.HELPER | cues.THIRD_PERSON | cues.FAULT):
        return opinion(rest) or findings.MENTIONED
    continues = clause.link & (cues.AND | cues.BUT) or opener.has(cues.INFLECTED)
    if previous and continues and previous.has(cues.VERB | cues.PAST):
        shared = voice(previous, min(first(previous.words, cues.VERB), len(previous.words) - 1))
        if shared != findings.NEGATED or not (opener.has(cues.INFLECTED) or clause.link & cues.BUT):
            return shared
    if opener.has(cues.INSPECT | cues.SAY):
        return findings.DISCUSSED
    if opener.has(cues.THIRD_PERSON):
        return findings.DESCRIBED
    return findings.REPORTED if opener.has(cues.INFLECTED) else findings.INSTRUCTED


def _without_subject_in_chinese(clause: Clause, head: list[Word]) -> Finding:
    """Chinese leaves the subject out, so aspect and mood have to show the commitment."""
    said = cues_of(head)
    if said & (cues.ADVISE | cues.MODAL) or clause.words[-1].has(cues.PROPOSE):
        return findings.PROPOSED
    if said & cues.FUTURE:
        return findings.PLANNED
    if clause.has(cues.DONE) or said & (cues.NOW | cues.FRONTED | cues.TO):
        return findings.REPORTED
    if clause.earlier_cues() & (cues.SPEAKER | cues.ADVISE | cues.PROPOSE | cues.EXCLUDE):
        return findings.PROPOSED
    return findings.DESCRIBED


def _third_person(clause: Clause, head: list[Word]) -> Finding:
    said = cues_of(head)
    if said & cues.FUTURE:
        return findings.PLANNED
    if said & cues.ENDORSE or (said & cues.PRAISE and said & cues.BE):
        return findings.FAVOURED
    if said & (cues.MODAL | cues.ADVISE):
        would_only = any(word.text == "would" for word in head) and not said & cues.YOU
        return findings.SUPPOSED if would_only else findings.PROPOSED
    if said & cues.YOU and said & cues.PAST:
        return findings.ATTRIBUTED
    if clause.has(cues.NOW) or any(word.text == "been" for word in head):
        return findings.REPORTED
    return findings.DESCRIBED
