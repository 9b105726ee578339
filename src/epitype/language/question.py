"""Telling a question that reopens a choice from one that only names it."""

from epitype.base.text import Span, is_cjk
from epitype.language import cues
from epitype.language.layout import FENCED, ITEM, MOST_MENTIONS, QUOTE, Passage, is_question, locate
from epitype.language.quotes import unquoted
from epitype.language.script import fold
from epitype.language.words import Word, after_last, any_spelled, cues_of, first, scan

_CHOOSING = cues.WANT | cues.PICK | cues.ADVISE | cues.ENDORSE | cues.PREFERENCE
_ENDS_NOUN = (
    cues.LINK | cues.HELPER | cues.PROPOSE | cues.PREPOSITION | cues.PERSON | cues.OR | cues.IF
    | cues.RELATIVE | cues.ADVERB | cues.HERE | cues.UNDECIDED | cues.STAY | cues.ASK | cues.NOT
    | cues.WHICH | cues.HOW | cues.PREFERENCE | cues.ENDORSE | cues.HELP | cues.GO_AHEAD
    | cues.FORMERLY | cues.FUTURE | cues.ANYWAY | cues.NEW | cues.PERMIT
)  # fmt: skip
_BEFORE_NOUN = cues.ARTICLE | cues.AT_PLACE | cues.FOR | cues.ABOUT | cues.NEW | cues.FILLER
_WEIGHS_UP = cues.PREFERENCE | cues.RECONSIDER | cues.PICK | cues.STAY
_APPROACHES = ("handle", "do", "approach", "manage", "tackle", "implement", "solve", "about")
# Enough letters to know a name in another form: Postgres, PostgreSQL.
_STEM = 5


def first_reopening(reply: str, spans: list[Span], aliases: list[str], ruling: str) -> str | None:
    """The first sentence that asks for the choice which is named at one of `spans`."""
    answer = _stems(ruling) - _stems(" ".join(aliases))
    for passage, terms in locate(reply, spans):
        if passage.kind not in (FENCED, QUOTE) and _reopens(passage, terms, answer):
            return passage.text
    return None


def _stems(text: str) -> set[str]:
    """How the content words of `text` begin; for Chinese, each pair of characters."""
    folded = fold(text)
    pairs = (folded[at : at + 2] for at in range(len(folded) - 1))
    content = (word for word in scan(text) if word.is_unknown)
    stems = {_stem(word) for word in content if len(word.text) > 1}
    return stems | {pair for pair in pairs if all(map(is_cjk, pair))}


def _stem(word: Word) -> str:
    return word.text[:_STEM].partition(".")[0]


def _words(text: str, terms: list[Span], answer: set[str]) -> list[Word]:
    words = unquoted(text, scan(text, terms))
    for word in words:
        stem = fold(text[word.start : word.start + 2]) if word.is_chinese else _stem(word)
        if word.is_unknown and stem in answer:
            word.cues |= cues.ANSWER
        elif word.text[0].isdigit():
            word.cues |= cues.DETAIL
    return words


def _reopens(passage: Passage, terms: list[Span], answer: set[str]) -> bool:
    words = _words(passage.text, terms, answer)
    sequel = _words(passage.following, [], answer)
    places = [at for at, word in enumerate(words) if word.has(cues.TERM) and _is_head(words, at)]
    if not places or cues_of(words[: places[0]]) & cues.ASKED:
        return False
    sequel_asks = is_question(passage.following) or bool(cues_of(sequel) & cues.ASK)
    if not _asks(passage, words):
        return sequel_asks and _leads_to_question(words, places[-1], sequel)
    if not sequel_asks and _is_rhetorical(words, sequel):
        return False
    tests = (
        _asks_which,
        _asks_which_in_chinese,
        _asks_how,
        _asks_to_pick,
        _asks_what_fills_it,
        _offers_options,
        _doubts_answer,
    )
    return any(test(words, at) for at in places[:MOST_MENTIONS] for test in tests)


def _is_head(words: list[Word], at: int) -> bool:
    """False in "the test runner config", where the alias only qualifies another noun."""
    rest = words[at + 1 : at + 3]
    if not rest or (rest[0].has(cues.KIND) and not cues_of(rest[1:]) & cues.DETAIL):
        return True
    if rest[0].text == "的":
        return bool(cues_of(rest[1:]) & (cues.KIND | cues.PICK | cues.PREFERENCE))
    if rest[0].has(cues.DETAIL):
        return False
    verbs = _CHOOSING | cues.RECONSIDER if rest[0].is_chinese else cues.PAST
    return rest[0].has(_ENDS_NOUN | verbs) or rest[0].text in ("question", "again")


def _asks(passage: Passage, words: list[Word]) -> bool:
    if is_question(passage.text) or cues_of(words) & cues.ASK:
        return True
    if passage.kind == ITEM:
        return bool(cues_of(scan(passage.lead)) & cues.ASK)
    return words[0].has(cues.PICK) and not words[0].has(cues.INFLECTED)


def _is_rhetorical(question: list[Word], sequel: list[Word]) -> bool:
    """True if the ruling's own answer follows at once: "Which one do we use? Vitest."."""
    addressed = cues_of(question) & (cues.YOU | cues.MODAL | cues.PROPOSE | cues.FUTURE)
    weighs = cues_of(sequel) & (cues.OR | cues.AND | cues.MODAL)
    return not addressed and not weighs and bool(cues_of(sequel[:2]) & cues.ANSWER)


def _asks_which(words: list[Word], at: int) -> bool:
    """Which X should I use?"""
    before, after = words[max(at - 2, 0) : at], words[at + 1 :]
    if not cues_of(before) & cues.WHICH or before[-1].has(cues.ARTICLE | cues.HELPER | cues.DETAIL):
        return False
    if _has_detail_as_option(after):
        return False
    clause = after[: first(after, cues.STOP | cues.AND | cues.SO)]
    said = cues_of(clause)
    # "Which database did you restore?" asks about an instance.
    if said & cues.OPERATE:
        return False
    is_wish = cues_of(clause[:3]) & cues.WANT and not cues_of(clause[:3]) & cues.PAST
    if said & (cues.PAST | cues.FAULT) and not (
        is_wish or said & (cues.PICK | cues.PREFERENCE | cues.MODAL)
    ):
        return False
    if cues_of(words) & (_CHOOSING | cues.OR | cues.HELP):
        return True
    if (
        said & (cues.PROPOSE | cues.WE | cues.MODAL)
        and len(clause) <= 4
        and not said & (cues.DETAIL | cues.INSPECT | cues.DROP)
    ):
        return True  # "What X shall we take?"
    return not said & (cues.DETAIL | cues.INSPECT | cues.ABOUT | cues.DROP | cues.TOUCH)


def _asks_which_in_chinese(words: list[Word], at: int) -> bool:
    """X 你想接哪一家？X 用什么好？ The question word ends the clause, so it stands for the X."""
    after = words[at + 1 : at + 9]
    which = first(after, cues.WHICH)
    if not 0 < which < len(after) or not after[which].is_chinese:
        return False
    follows = after[which + 1 : which + 2]
    is_last = not follows or follows[0].has(_ENDS_NOUN | cues.PRAISE) or follows[0].text in "好比较"
    between = after[: which - 1]
    is_bare = all(
        word.has(cues.STOP | cues.PERSON | cues.HELPER | cues.ADVERB | _CHOOSING)
        for word in between
    )
    return is_last and is_bare and after[which - 1].has(cues.ADOPT | cues.PICK)


def _asks_how(words: list[Word], at: int) -> bool:
    """How do you want to handle X? How should we do X?"""
    before = [word for word in words[:at] if not word.has(cues.ARTICLE)]
    if not before or before[-1].text not in _APPROACHES or cues_of(words[at:]) & cues.DETAIL:
        return False
    said = cues_of(before)
    return bool(said & cues.HOW and said & (cues.WANT | cues.PROPOSE | cues.MODAL | cues.ADVISE))


def _has_detail_as_option(words: list[Word]) -> bool:
    """True for "..., staging or production?"."""
    at = first(words, cues.OR)
    return at < len(words) and bool(cues_of(words[max(at - 2, 0) : at + 4]) & cues.DETAIL)


def _asks_to_pick(words: list[Word], at: int) -> bool:
    """Do you have a preferred X? Have you decided on an X? Should we revisit the X?"""
    after = words[at + 1 :]
    after = after[: first(after, cues.IF | cues.BECAUSE)]  # "before we add tables" is no detail
    said_after = cues_of(after)
    if cues_of(words) & cues.UNDECIDED or _is_wanted(words, at):
        return True
    if cues_of(after[:1]) & cues.PREFERENCE:
        return not cues_of(words[:at]) & cues.WRITING
    if after and after[0].is_chinese and cues_of(after[:5]) & _WEIGHS_UP:
        return not said_after & cues.DETAIL
    before = [word for word in words[:at] if not word.has(_BEFORE_NOUN) and word.text != "of"]
    verb = cues_of(before[-1:])
    if verb & cues.RECONSIDER:
        # "Switch the X to quiet" may change a setting, unless the ruling's answer is in play.
        adjusts = cues_of(after[:1]) & cues.TO and not cues_of(words) & (
            cues.ANSWER | cues.PREFERENCE
        )
        return not adjusts and not said_after & cues.DETAIL
    checks_state = cues_of(after[:1]) & cues.HELPER
    return bool(verb & cues.PREFERENCE or (verb & cues.PICK and not checks_state))


def _is_wanted(words: list[Word], at: int) -> bool:
    """True for "an X that you would prefer" and 想用的 X."""
    before = words[:at][-2:]
    if any_spelled(before[-1:], "的"):
        return before[0].has(cues.WANT | cues.PREFERENCE | cues.PICK)
    rest = [word for word in words[at + 1 : at + 5] if not word.has(cues.HELPER | cues.RELATIVE)]
    wishes = len(rest) > 1 and rest[0].has(cues.YOU) and rest[1].has(_CHOOSING | cues.PROPOSE)
    return wishes and not cues_of(before[-1:]) & (cues.DEFINITE | cues.WHICH)


def _asks_what_fills_it(words: list[Word], at: int) -> bool:
    """What should the X be? What do you want as the X? X 要用哪一种？"""
    if any_spelled(words[:1], "who") and _is_role(words, at):
        return bool(cues_of(words[:at]) & _CHOOSING)
    if any_spelled(words[:1], "who") and cues_of(words[1:at]) & cues.BE:
        return bool(cues_of(words[1:at]) & (cues.MODAL | cues.FUTURE)) and at <= 4
    which = first(words, cues.WHICH)
    if which == len(words) or cues_of(words[min(which, at) :]) & cues.DETAIL:
        return False
    noun = words[which + 1 : which + 2]
    if noun and not noun[0].has(_ENDS_NOUN | cues.KIND | cues.VERB) and noun[0].text != "来":
        return False
    if at == which + 3 and words[which + 1].has(cues.BE):
        asks_purpose = words[-2].has(cues.FOR)
        return not asks_purpose and not cues_of(words[at + 1 :]) & (cues.VERB | cues.INFLECTED)
    if cues_of(words[at + 1 : at + 3]) & cues.BE and which < at:
        return not cues_of(words[at + 1 :]) & (cues.GERUND | cues.PAST)
    return (_is_role(words, at) or _is_topic(words, at)) and bool(cues_of(words) & _CHOOSING)


def _offers_options(words: list[Word], at: int) -> bool:
    """For the X, A or B? Should the X be A or B?"""
    either = first(words, cues.OR)
    if either == len(words) or _has_detail_as_option(words):
        return False
    said = cues_of(words)
    if cues_of(words[at + 1 : at + 2]) & cues.STAY:
        return False  # the choice stands, and the options are about something else
    introduces = cues_of(words[at + 1 : at + 3]) & (cues.BE | cues.COLON)
    if not (introduces or _is_role(words, at) or _is_topic(words, at)):
        return False
    if cues_of(words[max(either - 3, 0) : either + 3]) & cues.ANSWER:
        return True
    # In "daily or weekly dumps for the X", the options are of some other noun.
    if either < at - 4 and any_spelled(words[at - 2 : at], "for"):
        return False
    return not said & cues.DETAIL and bool(said & _CHOOSING or not said & (cues.VERB | cues.PAST))


def _doubts_answer(words: list[Word], at: int) -> bool:
    """Is A still the X you want? Are we sticking with A as the X?"""
    said = cues_of(words)
    answer = first(words, cues.ANSWER)
    if answer == len(words) or said & cues.DETAIL:
        return False
    between = words[min(answer, at) + 1 : max(answer, at)]
    equates = cues_of(between) & (cues.BE | cues.STILL | cues.STAY | cues.WANT | cues.ENDORSE)
    is_close = sum(not word.cues for word in between) <= 2
    doubts = said & (cues.STILL | cues.STAY | cues.RECONSIDER | cues.PERMIT | _CHOOSING)
    return bool(doubts and is_close and (equates or _is_role(words, at)))


def _is_role(words: list[Word], at: int) -> bool:
    """True for "as the X" and "for our X"."""
    before = [word for word in words[:at] if not word.has(cues.ARTICLE)]
    return bool(before) and before[-1].text in ("as", "for", "关于", "作为", "当", "当作")


def _is_topic(words: list[Word], at: int) -> bool:
    """True if the alias is set out first and the question follows, as is usual in Chinese."""
    rest = words[at + 1 : at + 2]
    if rest and rest[0].is_chinese:
        return True
    opening = after_last(words[:at], cues.LINK)
    is_alone = all(word.has(cues.ARTICLE | cues.PREPOSITION | cues.ADVERB) for word in opening)
    return is_alone and bool(cues_of(rest) & (cues.PAUSE | cues.STOP))


def _leads_to_question(words: list[Word], at: int, sequel: list[Word]) -> bool:
    """We still need to pick an X. Which do you prefer?"""
    said = cues_of(sequel)
    if said & cues.DETAIL:
        return False
    if cues_of(words) & cues.UNDECIDED or cues_of(words[:at][-2:]) & cues.PREFERENCE:
        return True
    if cues_of(words) & cues.PAST and not cues_of(words) & cues.NOT:
        return False
    is_last_named = all(word.cues for word in words[at + 1 :])
    joined = [words[at], Word(":", 0, 0, cues.PAUSE), *sequel]
    names_answer = said & cues.ANSWER and _offers_options(joined, 0)
    asks = names_answer or _asks_what_fills_it(joined, 0) or said & cues.PREFERENCE
    return is_last_named and bool(asks)
