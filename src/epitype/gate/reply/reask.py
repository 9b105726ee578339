"""Finding a question that asks the owner to make a settled choice again."""

from epitype.gate.reply import cues
from epitype.gate.reply.layout import FENCED, QUOTE, Passage, is_question, locate
from epitype.gate.reply.sentence import unquoted
from epitype.gate.reply.words import Word, after_last, cues_of, first, fold, scan
from epitype.text import Span, is_cjk, is_word_char

_ENDS_PHRASE = (
    cues.LINK | cues.HELPER | cues.PROPOSE | cues.PREPOSITION | cues.PERSON | cues.OR | cues.RELATIVE
    | cues.FILLER | cues.PREFERENCE | cues.HERE | cues.ENDORSE | cues.UNDECIDED | cues.NOW
)  # fmt: skip
_DEPARTURE = cues.OR | cues.STAY | cues.RECONSIDER | cues.ENDORSE | cues.PREFERENCE


def reopening_question(reply: str, aliases: list[str], ruling: str) -> str | None:
    """The first sentence of `reply` that reopens the choice which `aliases` name, if any."""
    folded = fold(reply)
    spans = sorted(span for alias in aliases for span in _find(fold(alias).strip(), folded))
    if not spans:
        return None
    answer = _content(ruling) - _content(" ".join(aliases))
    for passage, terms in locate(reply, spans):
        if passage.kind not in (FENCED, QUOTE) and _reopens(passage, terms, answer):
            return passage.text
    return None


def _find(alias: str, text: str) -> list[Span]:
    spans = []
    start = text.find(alias) if alias else -1
    while start >= 0:
        end = start + len(alias)
        end += text[end : end + 1] == "s"
        joined_left = is_word_char(alias[0]) and is_word_char(text[start - 1 : start])
        if not joined_left and not (is_word_char(alias[-1]) and is_word_char(text[end : end + 1])):
            spans.append((start, end))
        start = text.find(alias, end)
    return spans


def _content(text: str) -> set[str]:
    """Keys under which a word of `text` is recognised in another form: Postgres, PostgreSQL."""
    folded = fold(text)
    keys = {word.text[:5] for word in scan(text) if not word.cues and len(word.text) > 2}
    pairs = (folded[at : at + 2] for at in range(len(folded) - 1))
    return keys | {pair for pair in pairs if all(map(is_cjk, pair))}


def _reopens(passage: Passage, terms: list[Span], answer: set[str]) -> bool:
    words = unquoted(passage.text, scan(passage.text, terms))
    said = cues_of(words)
    asks = (
        is_question(passage.text)
        or said & cues.ASK
        or cues_of(scan(passage.lead)) & cues.ASK
        and passage.kind != "prose"
    )
    places = [at for at, word in enumerate(words) if word.has(cues.TERM) and _is_head(words, at)]
    if not asks:
        return bool(places) and _leads_to_question(words, places[0], passage.following, answer)
    if _is_answered(passage, answer) or _is_reported(words):
        return False
    names_answer = bool(answer & _content(passage.text))
    return any(
        _asks_which(words, at)
        or _asks_preference(words, at)
        or _offers_choice(words, at, names_answer)
        for at in places
    )


def _is_head(words: list[Word], at: int) -> bool:
    """False in "the test runner config", where the alias only qualifies another noun."""
    rest = words[at + 1 : at + 3]
    if not rest:
        return True
    if rest[0].text == "的":
        return bool(cues_of(rest[1:]) & (cues.KIND | cues.CHOOSE)) or rest[-1].text == "部"
    if rest[0].has(cues.DETAIL):
        return False
    return (
        rest[0].is_chinese
        or rest[0].has(_ENDS_PHRASE | cues.CHOOSE | cues.HELP | cues.STAY | cues.ENDORSE)
        or rest[0].text in ("decision", "question")
    )


def _is_reported(words: list[Word]) -> bool:
    """ "You asked which..." repeats a question; it does not put one."""
    head = words[: first(words, cues.TERM)]
    return any(word.text in ("asked", "问的", "问到") for word in head) or (
        bool(cues_of(head) & cues.IF) and any(word.text == "ever" for word in head)
    )


def _is_answered(passage: Passage, answer: set[str]) -> bool:
    """A rhetorical question is followed at once by the ruling's own answer."""
    opening = scan(passage.following)[:2]
    if is_question(passage.following) or cues_of(scan(passage.following)) & (
        cues.OR | cues.AND | cues.MODAL
    ):
        return False
    addressed = cues_of(scan(passage.text)) & (cues.YOU | cues.MODAL | cues.FUTURE)
    return not addressed and any(word.text[:5] in answer for word in opening)


def _asks_which(words: list[Word], at: int) -> bool:
    """ "Which X should I use?", "What should the X be?", "X 要选哪一种？"."""
    before, after = words[:at], words[at + 1 :]
    if cues_of(before[-2:]) & cues.WHICH and not cues_of(before[-1:]) & (
        cues.DETAIL | cues.ARTICLE
    ):
        if _offers_details(after):
            return False
        return (
            bool(cues_of(words) & (cues.CHOOSE | cues.ENDORSE | cues.HELP | cues.OR))
            or not cues_of(after) & cues.VERB
            and not cues_of(after) & cues.PAST
        )
    for index, word in enumerate(words):
        if word.has(cues.WHICH) and _is_open_ended(words[index + 1 :]):
            between = words[index + 1 : at] if index < at else words[at + 1 : index]
            if (
                all(w.cues for w in between if not w.is_chinese)
                and not cues_of(between) & cues.DETAIL
            ):
                chooses = cues_of(between + words[index + 1 :]) & (cues.CHOOSE | cues.PREFERENCE)
                if chooses or cues_of(after[:1]) & cues.BE:
                    return True
    return False


def _is_open_ended(rest: list[Word]) -> bool:
    """True if "which" or "what" is not followed by a noun of its own."""
    ending = (
        cues.LINK
        | cues.PROPOSE
        | cues.HELPER
        | cues.KIND
        | cues.ASK
        | cues.ENDORSE
        | cues.VERB
        | cues.PERSON
    )
    return (
        not rest
        or (rest[0].has(ending) and not rest[0].has(cues.DETAIL))
        or rest[0].text in ("来", "比")
    )


def _offers_details(words: list[Word]) -> bool:
    return bool(cues_of(words) & cues.DETAIL) and (
        bool(cues_of(words) & cues.OR)
        and bool(cues_of(words[max(first(words, cues.OR) - 2, 0) :]) & cues.DETAIL)
        or bool(cues_of(words) & (cues.HANDLE | cues.INSPECT) and not cues_of(words) & cues.CHOOSE)
    )


def _asks_preference(words: list[Word], at: int) -> bool:
    """ "Do you have a preferred X?", "Have you decided on an X?", "Should we revisit the X?"."""
    before = [word for word in words[:at] if not word.has(cues.ARTICLE)]
    after = words[at + 1 :]
    if cues_of(after[:1]) & cues.PREFERENCE or cues_of(after) & cues.UNDECIDED:
        return True
    if after and after[0].is_chinese:
        clause = after[: first(after, cues.DETAIL)]
        if len(clause) == len(after) and cues_of(clause) & (cues.PREFERENCE | cues.RECONSIDER):
            return True
    if not before:
        return False
    nearest = before[-1]
    if nearest.has(cues.PREPOSITION) and len(before) > 1:
        return before[-2].has(cues.PREFERENCE) or before[-2].text in ("decision", "call")
    if nearest.has(cues.RECONSIDER):
        return not cues_of(after) & cues.DETAIL
    picks = nearest.has(cues.CHOOSE) and not nearest.text.startswith(
        ("us", "want", "set_", "like", "用", "使用", "target", "go")
    )
    return picks or nearest.has(cues.PREFERENCE | cues.UNDECIDED) or nearest.text == "confirm"


def _offers_choice(words: list[Word], at: int, names_answer: bool) -> bool:
    """ "For the X, A or B?", "Is A still the X you want?"."""
    said = cues_of(words)
    before = [word for word in after_last(words[:at], cues.LINK) if not word.has(cues.ARTICLE)]
    after = words[at + 1 :]
    if said & cues.DETAIL and not (names_answer and said & cues.OR and not _offers_details(words)):
        return False
    as_role = bool(before) and before[-1].text in ("as", "for", "关于")
    as_topic = bool(after) and (
        after[0].has(cues.PAUSE | cues.BE | cues.STAY)
        and not before
        or after[0].text in ("be", "stay")
        or after[0].is_chinese
    )
    if said & cues.OR and (as_role or as_topic):
        return names_answer or bool(said & cues.CHOOSE) or not said & cues.VERB
    still = any(word.text in ("still", "sure", "确定", "还") for word in words)
    is_equated = as_role or as_topic or bool(cues_of(before) & cues.BE)
    return names_answer and is_equated and bool(still or said & (_DEPARTURE | cues.CHOOSE))


def _leads_to_question(words: list[Word], at: int, following: str, answer: set[str]) -> bool:
    """ "We still need to pick an X. Which do you prefer?"."""
    sequel = scan(following)
    said = cues_of(sequel)
    if not (is_question(following) or said & cues.ASK) or said & cues.DETAIL:
        return False
    if cues_of(words) & cues.UNDECIDED:
        return True
    which = first(sequel, cues.WHICH)
    open_ended = which < len(sequel) and _is_open_ended(sequel[which + 1 :]) and said & cues.CHOOSE
    either = said & cues.OR and answer & _content(following)
    is_topic = len(words) - at <= 2 and not cues_of(words[:at]) & cues.PAST
    return is_topic and bool(open_ended or either or said & cues.PREFERENCE)
