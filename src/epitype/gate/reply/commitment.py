"""A last look at an unclear mention: does the writer commit to what its clause describes?

Grammar alone misses much ("X is all we need. I'll define the tasks"). This asks for two
things together: nothing in the clause holds the option at a distance, and there or just
after it the writer marks a change or takes a step, without turning to something else.
"""

from epitype.gate.reply import cues, findings
from epitype.gate.reply.clauses import Clause
from epitype.gate.reply.findings import Finding
from epitype.gate.reply.words import Word, cues_of, first

_DISTANCE = (
    cues.NOT | cues.DROP | cues.RULING | cues.FORMERLY | cues.LEFTOVER | cues.FAULT | cues.GUARD
    | cues.STILL | cues.GENERALLY | cues.UNREAL | cues.OUTSIDER | cues.ASKED | cues.AWAY
    | cues.TENTATIVE | cues.SURVEY | cues.WHICH | cues.WHY
)  # fmt: skip
_TURNS_AWAY = (
    cues.NOT | cues.DROP | cues.RULING | cues.STAY | cues.OTHER_WAY | cues.EXCLUDE | cues.FORMERLY
    | cues.LEFTOVER | cues.GUARD
)  # fmt: skip
_ONLY_TALK = cues.INSPECT | cues.SAY | cues.WRITING | cues.ASK
_STEP = cues.FUTURE | cues.PROPOSE | cues.ADVISE
_CLAUSES_IN_REACH = 2


def committed(clause: Clause, at: int, later: list[Clause]) -> Finding | None:
    later = later[:_CLAUSES_IN_REACH]
    if clause.has(_DISTANCE) or (clause.link & cues.BECAUSE and clause.previous):
        return None
    if any(sequel.link & cues.BUT or sequel.has(_TURNS_AWAY) for sequel in later[:1]):
        return None
    if _marks_change(clause, at) or (later and _is_put_to_work(later[0])):
        return findings.REPORTED
    for sequel in later:
        if sequel.link & cues.BUT or sequel.has(_TURNS_AWAY) or _names_another(sequel.words):
            return None
        if _takes_step(sequel, clause):
            return findings.PLANNED
    return None


def _marks_change(clause: Clause, at: int) -> bool:
    """True for "Checkout has an X button now" and "Users will get an X banner"."""
    head = cues_of(clause.words[:at])
    if not head & (cues.VERB | cues.HELPER) or head & (
        cues.IF | cues.WOULD | cues.YOU | cues.PROPOSE
    ):
        return False
    if head & cues.SPEAKER:
        return not clause.has(_ONLY_TALK) and bool(head & cues.FUTURE)
    return clause.has(cues.NOW | cues.ENDORSE) or bool(head & cues.FUTURE)


def _is_put_to_work(sequel: Clause) -> bool:
    """True for "..., so the summit view uses its SDK" and "..., so it is built on it"."""
    verb = first(sequel.words, cues.ADOPT | cues.HANDLE)
    refers_back = any(word.text in ("it", "its", "there") for word in sequel.words[verb + 1 :])
    return bool(sequel.link & cues.SO) and refers_back and not sequel.has(_ONLY_TALK | _DISTANCE)


def _takes_step(sequel: Clause, clause: Clause) -> bool:
    """True for "so I've started a trial" and "I suggest routing them there"."""
    if sequel.has(_ONLY_TALK | cues.IF) or _picks_something(sequel.words):
        return False
    follows = bool(sequel.link & cues.SO) or not clause.has(cues.PAST) or clause.has(cues.PRAISE)
    if not follows or not sequel.has(cues.SPEAKER | cues.PROPOSE):
        return False
    if clause.has(cues.PRAISE | cues.ENDORSE | cues.HELP | cues.WE):
        return sequel.has(_STEP | cues.VERB | cues.GO_AHEAD)
    if sequel.link & cues.SO:  # but not "billing runs on X, so I wrote the export as CSV"
        return sequel.has(_STEP | cues.PRONOUN | cues.GO_AHEAD)
    return sequel.has(cues.ADVISE | cues.GO_AHEAD)


def _picks_something(words: list[Word]) -> bool:
    """True for "so I used a prefix index": what is adopted is not the option."""
    verb = first(words, cues.ADOPT | cues.CHANGE)
    rest = cues_of(words[verb + 1 :])
    return verb < len(words) and not rest & cues.PRONOUN and words[-1].text != "there"


def _names_another(words: list[Word]) -> bool:
    return any(word.is_name and not word.has(cues.TERM) for word in words[1:])
