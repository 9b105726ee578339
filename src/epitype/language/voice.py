"""Who says a clause, and of what time. Each voice completes "this reply ..."."""

from __future__ import annotations

from epitype.language import lexicon as kinds
from epitype.language.clause import WordRun
from epitype.language.lexicon import VERBS, Word

# The writer's own adoption.
PROPOSES = "proposes it"
PLANS = "plans to use it"
REPORTS = "reports using it"
RECOUNTS = "reports having used it"
ORDERS = "says to use it"
OFFERS = "offers it"  # and leaves the choice open
OWN = (PROPOSES, PLANS, REPORTS, RECOUNTS, ORDERS, OFFERS)
# A plain statement.
DESCRIBES = "describes what exists"
NAMES = "only names it"
# Nothing that the writer stands behind now.
ASKS = "asks about it"
SUPPOSES = "only supposes it"
DISTANT = "speaks of the past, or for someone else"
UNCOMMITTED = (ASKS, SUPPOSES, DISTANT)

_AUXILIARIES = (kinds.ADVERB, kinds.AND, kinds.NOW, kinds.WILL, kinds.MIGHT, kinds.BE)
_FINITE = (kinds.BE, kinds.WILL, kinds.MIGHT)
_ADVISES = ("recommend", "suggest", "propos")


def voice_of(earlier: WordRun, lead: WordRun, verb: Word, rest: WordRun) -> str:
    """`lead` is a clause up to its `verb`, and `earlier` is what precedes the clause."""
    said = WordRun([*lead, verb])
    own = said[max(said.last(kinds.WE, kinds.AND), 0) :]
    is_dated = earlier[:2].has(kinds.BEFORE) and not said.has(kinds.WE, kinds.NOW)  # "In the past,"
    own = own[: own.first(kinds.OBJECT)] if verb.kind == kinds.SWITCH else own  # 把旧的换成 X
    is_past = (said[:1] + own).has(kinds.BEFORE)
    is_hearsay = (earlier[-2:] + said).has(kinds.SAY) or _is_old_advice(said)
    if is_hearsay or is_dated or is_past or rest.says("ago", "last year"):
        return DISTANT
    is_unreal = said.says("may", "might") or (lead[-2:].has(kinds.MIGHT) and lead.says("have"))
    if said.has(kinds.IF) or (said.has(kinds.WE) and is_unreal):
        return SUPPOSES
    if said[:1].says("要 不 要"):
        return OFFERS
    if any(word.kind == kinds.PROPOSE and not word.ending for word in said):
        return DESCRIBES if lead[-1:].has(kinds.THAT) else PROPOSES
    if said.has(kinds.ASK) or said.at(0).text == "are" or (verb.is_chinese and rest.has(kinds.ASK)):
        return ASKS
    if verb.is_chinese:
        return _in_chinese(lead, verb, rest)
    # The writer may come in after words that set the scene: "for this one I used X".
    return _in_english(lead[max(lead.last(kinds.WE), 0) :], verb, rest)


def _is_old_advice(said: WordRun) -> bool:
    """True for "I suggested X", and for another's: "the docs recommend X"."""
    at = said.first(kinds.PROPOSE)
    word, subject = said.at(at), said.at(at - 1)
    return word.text.startswith(_ADVISES) and (
        (subject.kind == kinds.WORD and not said.has(kinds.WE) and not word.text.endswith("ion"))
        or (subject.kind == kinds.WE and word.ending == "ed")
    )


def _in_english(lead: WordRun, verb: Word, rest: WordRun) -> str:
    first = next((word for word in lead if word.kind not in _AUXILIARIES), verb)
    is_ahead = lead.has(kinds.WILL, kinds.MIGHT)
    if lead.has(kinds.THAT) or verb.ending == "s":
        return REPORTS if _is_news(lead, verb, rest) else DESCRIBES
    if first.kind == kinds.YOU:
        return PROPOSES if is_ahead else DISTANT
    if first.kind == kinds.WE:
        if verb.ending == "ed" and not is_ahead:
            return RECOUNTS if verb.text == "used" or verb.kind == kinds.ACT else REPORTS
        # "We use X" and "I agree on X" only say what is so.
        is_so = not verb.ending and verb.kind == kinds.ACT and not lead.has(kinds.BE)
        is_so = is_so or (first.text == "we" and (not verb.ending or verb.text == "using"))
        return DESCRIBES if is_so and not (is_ahead or (lead + rest).has(kinds.NOW)) else PLANS
    if first.kind in VERBS and not lead.has(kinds.BE, kinds.MIGHT):  # the subject is left out
        predicate = rest[: rest.first(kinds.THAT, kinds.IF, kinds.AND, kinds.IT, kinds.ASK)]
        if first.ending == "ing":  # unless it is the subject: "adding X would take a day"
            is_meant = rest.has(kinds.NOW) or first.text == "going with"
            is_subject = predicate.has(*_FINITE) or predicate[:1].has(*VERBS)
            is_subject = is_subject or predicate.has(kinds.A) or bool(predicate.at(0).ending)
            return NAMES if is_subject else PLANS if is_meant else DESCRIBES
        if predicate.has(kinds.BE) and not first.ending:  # "Cache hits in X are low"
            return DESCRIBES
        return {"": ORDERS, "ed": REPORTS}.get(first.ending, DESCRIBES)
    if lead[-1:].has(kinds.INTO, kinds.ABOUT) and not lead.has(kinds.ALLOWED, kinds.NOW):
        return NAMES  # what leads up to it may say anything: "it is tempting to use X"
    is_past = (
        verb.ending == "ed" and not lead.has(kinds.BE, kinds.WILL) and not lead.says("get", "gets")
    )
    if is_past and (verb.kind == kinds.PLACE or verb.text == "used"):
        return DISTANT  # "the prototype ran on X"
    return REPORTS if _is_news(lead, verb, rest) else DESCRIBES


def _is_news(lead: WordRun, verb: Word, rest: WordRun) -> bool:
    """True for "sessions now live in X" and "they will go in X", not for what merely is so."""
    # "This should now..." is a hope, and "they should adopt..." is advice to others.
    is_a_wish = lead.says("should") and (verb.kind == kinds.ADOPT or lead.has(kinds.NOW))
    if lead[1:].has(kinds.THAT, *VERBS) or is_a_wish:
        return False
    is_new = lead[:2].has(kinds.THE) and lead[:2].says("new")
    is_now = (lead[1:] + lead[-1:] + rest).has(kinds.NOW)  # not "Now the app calls X"
    return is_new or is_now or (lead or rest[:2]).has(kinds.WILL)


def _in_chinese(lead: WordRun, verb: Word, rest: WordRun) -> str:
    """Chinese leaves its subject out, so a mark of intent or of completion stands in for it."""
    if lead.has(kinds.YOU) and not lead.has(kinds.WE, kinds.MIGHT):
        return DISTANT if (lead + rest).says("又", "了") else DESCRIBES
    if lead[-2:].has(kinds.MIGHT) or rest.has(kinds.GOOD):
        return PROPOSES
    if not lead.has(kinds.WE, kinds.WILL):
        denies = rest[:2].says("不", "不 能") and not rest[:3].has(kinds.ADOPT)
        is_added = rest[-3:].has(kinds.ADOPT) and rest[-1:].says("了")  # 用 X 的逻辑加上了
        if denies or (rest[:1].says("的", "会", "需 要") and not is_added):  # 用 X 会很慢
            return NAMES
        if lead.has(kinds.WORD) and verb.text in ("用", "使 用"):  # 项目里用了 X
            return DESCRIBES
    if rest.says("了"):
        return REPORTS
    is_meant = lead.has(kinds.WILL) and not lead[1:].says("会")  # 腳本會 is what a script does
    if is_meant or lead.has(kinds.WE) or verb.kind == kinds.SWITCH:
        return PLANS
    return ORDERS if lead.has_only(kinds.ADVERB) or lead[:1].has(kinds.OBJECT) else DESCRIBES
