"""Whether a clause moves towards an option or away from it, whoever is speaking."""

from __future__ import annotations

from epitype.language import lexicon as kinds
from epitype.language.clause import CLAUSE_ENDS, Clause, WordRun
from epitype.language.lexicon import VERBS

CHOOSES, REJECTS, MENTIONS = "chooses", "rejects", "mentions"

# The nearest of these before an option governs it.
GOVERNORS = (
    *VERBS, kinds.WITH, kinds.INTO, kinds.FROM, kinds.INSTEAD, kinds.ABOUT, kinds.NOT,
    kinds.PROPOSE, kinds.SAY, kinds.THAT,
)  # fmt: skip
_KEPT_OUT = ("out |", "out of", "gitignore", "blocklist", "denylist", "forbidden", "banned")
_LOSERS = ("rejected", "alternative", "alternatives", *_KEPT_OUT)
_MOST_MODIFIERS = 4  # words between a verb and its object: "add a small shared X"
_LONGEST_OBJECT = 10  # words between a verb and its preposition
_LONGEST_SUBJECT = 6


def is_subject(clause: Clause) -> bool:
    """True if nothing governs the option, so that what follows it decides. 把 sets it there too."""
    between = clause.head.after(*GOVERNORS)
    predicate = clause.tail[: min(clause.tail.first(kinds.THAT, kinds.IT), 3)]
    starts_anew = between[-1:].has(kinds.AND) and predicate.has(kinds.BE)
    return not clause.head.has(*GOVERNORS) or between.has(kinds.OBJECT) or starts_anew


def of_object(clause: Clause) -> tuple[str, int]:
    """The direction for a governed option, and where in the head its verb stands."""
    head, tail = clause.head, clause.tail
    direction, verb = _from_governor(head)
    lead = _own_lead(head, verb)
    predicate = lead.after(kinds.BE, kinds.NOW)  # "failed jobs are sent to X" finds no fault
    if lead.has(kinds.NOT) and head[verb : verb + 1].has(kinds.DROP, kinds.INSTEAD):
        return MENTIONS, verb  # two negatives choose nothing: "don't remove X"
    is_loser = predicate.has(kinds.DROP, kinds.BAD) or lead[-1:].says("rejected")
    if lead.has(kinds.NOT, kinds.INSTEAD) or is_loser:
        is_double = lead.has(kinds.NOT) and lead.has(kinds.DROP, kinds.INSTEAD)
        return MENTIONS if is_double else REJECTS, verb
    if direction == CHOOSES and _is_faulted(tail, is_own=head.has(kinds.WE)):
        return REJECTS, verb
    if direction == CHOOSES and (predicate + lead[1:]).has(kinds.HANDLE):
        return MENTIONS, verb  # "I checked what uses X"
    if head.has(kinds.MOVE) and head[-1:].says("in", "on") and tail[:1].says("to", "into"):
        return MENTIONS, verb  # "I moved the data in X to Y"
    is_located = head[-1:].says("in", "on") and head[-3:].has(kinds.BE) and not head.has(*VERBS)
    if is_located and (head + tail).has(kinds.NOW):
        return CHOOSES, verb  # "sessions are now in X"
    return direction, verb


def _from_governor(head: WordRun) -> tuple[str, int]:
    at = head.last(*GOVERNORS)
    verb_at = head[:at].last(*VERBS)
    word, verb, between = head.at(at), head.at(verb_at), head[at + 1 :]
    is_destination = (
        word.kind in (kinds.WITH, kinds.INTO)
        or (word.text == "from" and verb.kind == kinds.PLACE and verb_at == at - 1)
        or (word.text == "over" and verb.kind != kinds.ADOPT)  # unlike "prefer Y over X"
        or (word.text == "for" and verb.text.startswith("swap"))
    )
    leaves = word.kind in (kinds.DROP, kinds.INSTEAD, kinds.NOT, kinds.FROM, kinds.MOVE)
    preferring = [each.text for each in head[:at] if each.text != "using"][-2:-1] == ["prefer"]
    if preferring and word.text == "to":  # "prefer Y to X"
        return REJECTS, at
    if (leaves and not is_destination) or (is_destination and verb.kind == kinds.DROP):
        return REJECTS, verb_at if is_destination else at
    if sum(0.5 if each.is_chinese else 1 for each in between) > _MOST_MODIFIERS:
        return MENTIONS, at
    is_there = between.has(kinds.THE, kinds.BEFORE)  # "the X client" exists already
    if not is_destination:
        is_new = between.has(kinds.A) or word.is_chinese
        takes = (
            word.kind in (kinds.ADOPT, kinds.SWITCH)
            or (word.kind == kinds.PROPOSE and not between[1:].has(kinds.THE))
            or (word.kind == kinds.PLACE and not is_there)
            or (word.kind == kinds.ACT and is_new)
        )
        return CHOOSES if takes else MENTIONS, at
    if verb_at < 0 or at - verb_at > _LONGEST_OBJECT or head[verb_at:at].has(kinds.THAT):
        return CHOOSES if head.at(at - 1).kind == kinds.PROPOSE else MENTIONS, at
    # "I added logging to X" and "I put a check in the X client" are work on what is there.
    places = ("to", "into") if head[verb_at:at].has(kinds.A) else ("to", "into", "in")
    is_upkeep = (verb.kind == kinds.ADOPT and word.text in places) or (
        is_there and verb.kind != kinds.MOVE and word.kind != kinds.WITH
    )
    # "It failed on X", and a verb that we do not know with no object: "we struggled with X".
    is_bare = verb.kind == kinds.ACT and verb_at == at - 1 and not verb.is_chinese
    is_passive = head.has(kinds.BE, kinds.WILL) and not head.has(kinds.WE)
    is_idiom = head.at(at - 1).kind == kinds.BAD or (is_bare and not is_passive)
    return MENTIONS if is_upkeep or is_idiom or verb.kind == kinds.HANDLE else CHOOSES, verb_at


def _own_lead(head: WordRun, verb: int) -> WordRun:
    """What bears on a verb: not what comes before an "and", a purpose, or a first 用."""
    lead = head[:verb].after(kinds.AND)
    if head.at(verb).text.startswith("in favo"):
        return WordRun()
    if lead[-1:].says("by") and not lead.has(kinds.NOT):  # "I fixed it by adding X"
        return WordRun()
    if lead[-2:].says("我", "不 如") and not lead.has(kinds.NOT):  # what leads up to it is a topic
        return lead[-2:]
    if lead.at(0).text == "to" and lead.has(kinds.WE):
        return lead.after(kinds.WE)
    return lead.after(kinds.ADOPT) if lead[:-1].says("用", "使 用") else lead


def _is_faulted(tail: WordRun, is_own: bool) -> bool:
    """True for "using X would be overkill", "moving to X was rejected" and 用 X 的腳本我刪了."""
    own = tail[: tail.first(kinds.AND, kinds.THAT)]
    is_dropped = own.has(kinds.DROP) and (own.has(kinds.BE, kinds.BEFORE) or own.says("的"))
    is_listed = own[: None if own[:1].says("to") else 4].says(*_KEPT_OUT)
    return is_dropped or is_listed or own[: 1 if is_own else None].has(kinds.BAD)


def of_subject(clause: Clause) -> str:
    """The direction for an option that leads its clause, or stands alone."""
    head, tail = clause.head, clause.tail[:_LONGEST_SUBJECT]
    if tail.has_only(kinds.ADVERB, kinds.NOW):
        return _of_bare_name(clause)
    if tail[:3].says("的"):  # what is said is about something of X's
        return REJECTS if clause.tail.has(kinds.DROP) else MENTIONS
    at = tail.first(*VERBS, kinds.NOT, kinds.BAD, kinds.ALLOWED, kinds.INSTEAD)
    word = tail.at(at)
    is_done_to = word.is_chinese or word.ending == "ed"
    if (
        word.kind == kinds.NOT
        or tail[at : at + 3].has(kinds.BAD)
        or (tail[at:][:2].has(kinds.DROP) and (is_done_to or word.kind == kinds.PLACE))
    ):
        return REJECTS
    if word.kind in (kinds.SWITCH, kinds.MOVE):  # "X replaces Y", but "X was replaced" and X 換成 Y
        is_passive = word.kind == kinds.SWITCH or tail[:at].has(kinds.BE, kinds.WILL, kinds.BEFORE)
        return REJECTS if is_done_to and is_passive else CHOOSES
    if word.kind == kinds.ALLOWED and tail[at + 1 :][:1].says("for") and tail[at:].has(kinds.SAY):
        return MENTIONS  # "X is fine for others"
    is_chosen = (
        word.kind in (kinds.ALLOWED, kinds.INSTEAD)
        or (word.kind == kinds.ADOPT and is_done_to)  # "X is installed"
        or (word.kind in (kinds.PLACE, kinds.ACT) and is_done_to and tail[:at].has(kinds.NOW))
        or (word.kind == kinds.PLACE and head.has(kinds.OBJECT))
        or (tail[:1].has(kinds.PLACE, kinds.BE) and tail[1:3].has(kinds.THE))  # "X is the store"
        or (tail.at(0).text == "for" and not head and tail[1:].has_only(kinds.WORD, kinds.THE))
        or (head[-2:].has(kinds.BE) and (head + tail).has(kinds.NOW, kinds.WILL))
    )
    return CHOOSES if is_chosen else MENTIONS


def _of_bare_name(clause: Clause) -> str:
    """For "X, please", "Database: X" and "the database is X"; but not for "X: rejected"."""
    verdict = clause.later[1:][: clause.later[1:].first(*CLAUSE_ENDS)]
    if len(verdict) == 1 and verdict.has(kinds.NOT, kinds.DROP, kinds.BAD):
        return REJECTS
    is_label = clause.head.has_only(kinds.WORD, kinds.ADVERB, kinds.BE, kinds.THE, kinds.NOW)
    is_value = clause.opens_a_part or clause.head[-1:].has(kinds.BE, kinds.ADVERB, kinds.NOW)
    return CHOOSES if is_label and is_value and not clause.head.says(*_LOSERS) else MENTIONS
