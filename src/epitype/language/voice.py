"""Whether an act is the writer's own, present and affirmed, and how firmly it is meant."""

from epitype.language import cues, findings
from epitype.language.clauses import Clause
from epitype.language.distance import disowned
from epitype.language.findings import Finding
from epitype.language.opinion import comment_on_act, opinion
from epitype.language.words import Word, after_last, any_spelled, cues_of, first

_DELIBERATE = (
    cues.OURSELVES | cues.OUTRIGHT | cues.HERE | cues.NOW | cues.NEW | cues.FRONTED | cues.TO
    | cues.ENDORSE
)  # fmt: skip
_SETS_UP_A_PROPOSAL = cues.SPEAKER | cues.ADVISE | cues.PROPOSE | cues.EXCLUDE


def voice(clause: Clause, verb: int) -> Finding:
    """Judge a clause in which the word at index `verb` takes the option into use."""
    if reason := disowned(clause, verb):
        return reason
    head = clause.words[: verb + 1]
    said = cues_of(head)
    in_chinese = any(word.is_chinese for word in head[-2:])
    if _is_conditional(clause, head):
        return findings.SUPPOSED
    if in_chinese and (comment := comment_on_act(clause.words[verb + 1 :])):
        return comment
    if said & cues.PROPOSE or (said & cues.NOT and said & cues.EFFORT):
        return findings.PROPOSED
    if in_chinese:
        return _in_chinese(clause, head)
    if _describes_existing_thing(head):
        return findings.DESCRIBED
    if said & cues.OURSELVES:
        return _own_act(head)
    if said & cues.REMEDY and said & (cues.BE | cues.COLON) and not head[-1].has(cues.PAST):
        return findings.PROPOSED
    opener = next((word for word in head if not word.has(cues.ADVERB)), head[-1])
    if opener.has(cues.VERB | cues.TERM) and not _is_subject(opener, head):
        return _without_subject(clause, opener, verb)
    return _third_person(clause, head)


def _is_conditional(clause: Clause, head: list[Word]) -> bool:
    if clause.words[-1].text == "的话":
        return True
    condition = after_last(head, cues.IF)
    # With no comma, a second subject is where the main clause starts.
    main_clause_began = cues_of(condition[1:]) & (cues.SPEAKER | cues.PROPOSE)
    return len(condition) < len(head) and not main_clause_began


def _describes_existing_thing(head: list[Word]) -> bool:
    """True for "I fixed the script that calls X", false for "I added a script that calls X"."""
    relative = after_last(head, cues.RELATIVE)
    antecedent = head[: len(head) - len(relative)][-5:-1]
    if cues_of(relative) & (cues.PERSON | cues.MODAL | cues.FUTURE | cues.NOW):
        return False
    is_known = cues_of(antecedent) & cues.DEFINITE
    return bool(is_known) and len(relative) <= 2 and head[-1].has(cues.INFLECTED)


def _is_subject(opener: Word, head: list[Word]) -> bool:
    """An opening word that could be a verb is a noun if another verb agrees with it."""
    if opener is head[-1]:
        return False
    if opener.has(cues.THIRD_PERSON | cues.TERM):
        return True
    return not opener.has(cues.INFLECTED) and bool(cues_of(head[1:3]) & (cues.HELPER | cues.NOW))


def _own_act(head: list[Word]) -> Finding:
    said = cues_of(head)
    if cues_of(after_last(head[:-1], cues.OURSELVES)) & (cues.INSPECT | cues.SAY):
        return findings.DISCUSSED
    if said & cues.FUTURE:
        return findings.PLANNED
    if said & cues.ADVISE and said & cues.PAST:
        return findings.MENTIONED
    if said & (cues.MODAL | cues.ADVISE):
        return findings.PROPOSED
    if said & (cues.SPEAKER | cues.NOW):
        return findings.REPORTED
    # An agent says "I" of its own work; "we use" and "we used" describe the project.
    underway = said & (cues.PERFECT | cues.GERUND | cues.TOUCH)
    only_asks = said & cues.STILL or head[0].has(cues.HELPER)
    return findings.REPORTED if underway and not only_asks else findings.DESCRIBED


def _without_subject(clause: Clause, opener: Word, verb: int) -> Finding:
    """An order ("Add X"), a terse report ("Added X"), or the second verb of one subject."""
    rest = clause.words[verb + 1 :]
    predicate = cues.HELPER | cues.THIRD_PERSON | cues.FAULT
    if opener.has(cues.GERUND) and cues_of(rest[: first(rest, cues.RELATIVE)]) & predicate:
        return opinion(rest, is_our_case=opener.has(cues.CHANGE)) or findings.MENTIONED
    if shared := _shared_with_previous(clause, opener):
        return shared
    if opener.has(cues.INSPECT | cues.SAY) and not opener.has(cues.USING):
        return findings.DISCUSSED
    if opener.has(cues.THIRD_PERSON):
        return findings.DESCRIBED
    return findings.REPORTED if opener.has(cues.INFLECTED) else findings.INSTRUCTED


def _shared_with_previous(clause: Clause, opener: Word) -> Finding | None:
    previous = clause.previous
    inflected = opener.has(cues.INFLECTED)
    if previous is None or not (inflected or clause.link & (cues.AND | cues.BUT)):
        return None
    verb = first(previous.words, cues.VERB | cues.PAST)
    if verb == len(previous.words):
        return None
    shared = voice(previous, verb)
    # "Won't go and add X" shares the negation; "didn't like Y and added X" does not.
    own_polarity = inflected or clause.link & cues.BUT
    return None if shared == findings.NEGATED and own_polarity else shared


def _third_person(clause: Clause, head: list[Word]) -> Finding:
    said = cues_of(head)
    if said & cues.FUTURE:
        return findings.PLANNED
    if said & cues.ENDORSE or (said & cues.PRAISE and said & cues.BE):
        return findings.FAVOURED
    if said & cues.WOULD and not said & (cues.YOU | cues.HELP):
        return opinion(clause.words) or findings.SUPPOSED
    if said & (cues.MODAL | cues.ADVISE):
        return findings.PROPOSED
    if said & cues.YOU and said & cues.PAST:
        return findings.ATTRIBUTED
    is_news = _is_news(clause, head) and not clause.has(cues.RULING | cues.STILL)
    return findings.REPORTED if is_news else findings.DESCRIBED


def _is_news(clause: Clause, head: list[Word]) -> bool:
    """Whether tense or wording marks a change: "has been moved", "is moving", "now runs"."""
    said = cues_of(head)
    if (said & cues.PERFECT and said & cues.BE) or any_spelled(head, "is_live", "is_up"):
        return True
    if any_spelled(head[-1:], "going", "moving", "switching"):
        return True
    return clause.has(cues.NOW) or bool(cues_of(head + clause.words[-1:]) & cues.NEW)


def _in_chinese(clause: Clause, head: list[Word]) -> Finding:
    """Chinese leaves the subject out, so aspect and mood have to show the commitment."""
    said = cues_of(head)
    if said & (cues.ADVISE | cues.MODAL) or clause.words[-1].has(cues.PROPOSE | cues.HOW):
        return findings.PROPOSED
    if said & cues.STILL or (said & cues.INSPECT and not head[-1].has(cues.TO)):
        return findings.DESCRIBED
    if said & cues.FUTURE:
        return findings.PLANNED
    if said & cues.YOU and not said & cues.SPEAKER:
        return findings.DESCRIBED
    if clause.has(cues.DONE) or said & _DELIBERATE or clause.link & cues.SO:
        return findings.REPORTED
    earlier = clause.earlier_cues()
    if earlier & _SETS_UP_A_PROPOSAL and not earlier & cues.INSPECT:
        return findings.PROPOSED
    is_step = any_spelled(head[-2:], "先", "再", "就") or (
        len(head) == 1 and clause.link & cues.COLON
    )
    return findings.INSTRUCTED if is_step else findings.DESCRIBED
