"""Whether a sentence chooses an option or rejects it, and in whose voice.

The nearest verb or preposition before the option gives a direction; with none, what is said of it
does. What leads up to that verb can turn the direction round, or make it someone else's.
"""

from __future__ import annotations

from epitype.base.text import Span
from epitype.language import lexicon as kinds
from epitype.language import prose
from epitype.language.lexicon import VERBS, Word, tag
from epitype.language.phrases import BREAK, words_of

CHOOSES, REJECTS, MENTIONS = "chooses", "rejects", "mentions"

# Voices. Each completes "this reply ...", for an option that is chosen.
PROPOSES = "proposes it"
PLANS = "plans to use it"
REPORTS = "reports using it"
ORDERS = "says to use it"
DESCRIBES = "describes what exists"
NAMES = "only names it"
ASKS = "asks about it"
SUPPOSES = "only supposes it"
DISTANT = "speaks of the past, or for someone else"

_REACH = 240  # characters on each side of the option
_MOST_MODIFIERS = 4  # between a verb and its object: "add a small shared X"
_LONGEST_OBJECT = 10  # words between a verb and its preposition
_MOST_READ = 20  # mentions of one option in an owner's text
_CLAUSE_ENDS = (BREAK, kinds.BUT, kinds.SO)
_PREPOSITIONS = (kinds.WITH, kinds.INTO)
_GOVERNORS = (
    *VERBS, *_PREPOSITIONS, kinds.FROM, kinds.INSTEAD, kinds.ABOUT, kinds.NOT, kinds.PROPOSE,
    kinds.SAY, kinds.THAT, kinds.OBJECT,
)  # fmt: skip
_LONG_AGO = {"ago", "last year"}
_NAMES_A_RULE = {"rule", "ban", "restriction", "removal"}
_THEREFORE = ("so", "hence", "所 以", "因 此")
_CHOOSING = (kinds.ADOPT, kinds.SWITCH, kinds.MOVE, kinds.PROPOSE)
_AUXILIARIES = (kinds.ADVERB, kinds.AND, kinds.NOW, kinds.WILL, kinds.MIGHT, kinds.BE)


class Reading:
    __slots__ = ("stance", "voice")

    def __init__(self, stance: str, voice: str = NAMES) -> None:
        self.stance = stance
        self.voice = voice

    @property
    def adopts(self) -> bool:
        """True if the writer themselves proposes, plans or reports taking the option up."""
        return self.stance == CHOOSES and self.voice in (PROPOSES, PLANS, REPORTS, ORDERS)

    @property
    def rules_for(self) -> bool:
        """True if, said by the owner, this makes the option theirs."""
        return self.stance == CHOOSES and self.voice not in (ASKS, SUPPOSES, DISTANT)

    @property
    def rules_against(self) -> bool:
        return self.stance == REJECTS and self.voice not in (ASKS, SUPPOSES, DISTANT)


def read(sentence: str, span: Span, following: str = "") -> Reading:
    """The stance of `sentence` on what stands at `span`. `following` is the next sentence."""
    before = sentence[max(span[0] - _REACH, 0) : span[0]].replace("§", " ")
    before = before.lstrip("-*#0123456789.) ")  # the number of a step
    words = tag(words_of(f"{before} § {sentence[span[1] : span[1] + _REACH]}"))
    at = next(index for index, word in enumerate(words) if word.kind == kinds.OPTION)
    later = words[at + 1 :] + tag(words_of(following[:_REACH]))[1:]
    reading = _read_at(words, at)
    is_topic = reading.stance == CHOOSES or not _kinds(words[:at]) & {kinds.WE, kinds.HANDLE}
    if is_topic and reading.stance != REJECTS and reading.voice in (DESCRIBES, NAMES, SUPPOSES):
        reading = _taken_up(later) or reading
    if reading.adopts and _is_taken_back(words[:at], later):
        return Reading(MENTIONS, SUPPOSES)
    is_offer = reading.adopts and reading.voice in (PROPOSES, PLANS)
    if prose.is_question(sentence) and not is_offer and reading.voice != DISTANT:
        reading.voice = ASKS
    return reading


def read_all(text: str, spans: list[Span]) -> list[tuple[str, Reading]]:
    """For each of the first few `spans` of `text`: its sentence, and the reading of that."""
    sentences = list(prose.sentences(text)) if spans else []
    return [
        (text[start:end], read(text[start:end], (first - start, last - start)))
        for first, last in spans[:_MOST_READ]
        for start, end in sentences
        if start <= first < end
    ]


def chooses(text: str, spans: list[Span]) -> bool:
    """True only on positive evidence, and if `text` does not go on to turn the option down."""
    readings = read_all(text, spans)
    decisive = [each for _, each in readings if each.rules_for or each.stance == REJECTS]
    return bool(decisive) and decisive[-1].rules_for


def rejects(text: str, spans: list[Span]) -> bool:
    return any(each.stance == REJECTS for _, each in read_all(text, spans))


def _read_at(words: list[Word], at: int) -> Reading:
    start = _clause_start(words, at)
    head = [word for word in words[start:at] if word.kind != BREAK]
    tail = words[at + 1 : _next(words, at, _CLAUSE_ENDS)]
    stance, verb = _direction(head, tail)
    if _texts(tail[:1]) & _NAMES_A_RULE:
        return Reading(MENTIONS, DESCRIBES)  # "drop the X ban"
    if "的" in _texts(tail[:3]) and kinds.DROP in _kinds(tail):
        return Reading(REJECTS)  # 用 X 的腳本我刪了
    if stance is None and _kinds(head[-1:]) & {kinds.WE, kinds.WILL} and kinds.WE in _kinds(head):
        head.append(Word(words[at].text, kinds.ACT))  # it is the verb: "I'll force push"
        stance, verb = CHOOSES, len(head) - 1
    if stance is None:
        return _as_subject(head, tail)
    lead = [] if head[verb].text.startswith("in favo") else _own_lead(head[:verb])
    said = _kinds(lead)
    if said & {kinds.NOT, kinds.DROP, kinds.INSTEAD, kinds.BAD}:
        # Two negatives choose nothing: "don't remove X", "never commit without running X".
        undoes = _kinds([*lead, head[verb]]) & {kinds.DROP, kinds.INSTEAD}
        stance = MENTIONS if kinds.NOT in said and undoes else REJECTS
    elif stance == CHOOSES and kinds.BAD in _kinds(tail) and not _kinds(head) & {kinds.WE}:
        stance = REJECTS  # "using X would be overkill"
    elif stance == CHOOSES and kinds.HANDLE in said:
        stance = MENTIONS  # "I checked what uses X"
    voice = _voice(words[:start], head[:verb], head[verb:], tail)
    if voice == DESCRIBES and _is_recommended(head + tail):
        return Reading(CHOOSES if stance == MENTIONS else stance, PROPOSES)
    if voice == DESCRIBES and words[start - 1].text in _THEREFORE:
        voice = REPORTS  # it follows from the writer's own reasoning
    return Reading(stance, voice)


def _is_recommended(clause: list[Word]) -> bool:
    said = _kinds(clause)
    is_praised = kinds.BEST in said or (kinds.GOOD in said and _texts(clause) & {"would", "会"})
    return bool(is_praised) and not said & {kinds.NOT, kinds.BAD}


def _clause_start(words: list[Word], at: int) -> int:
    """An item of a list belongs to the clause that opens the list: "never A, B or X"."""
    start, end = _last(words[:at], _CLAUSE_ENDS) + 1, _next(words, at, _CLAUSE_ENDS)
    item = words[start:end]
    while start > 1 and words[start - 1].kind == BREAK and _is_item(item):
        end, start = start - 1, _last(words[: start - 1], _CLAUSE_ENDS) + 1
        item = words[start:end]
        if len(item) == 1 and item[0].kind == kinds.NOT:
            return end + 1  # "No, X"
    return start


def _is_item(clause: list[Word]) -> bool:
    names = [word for word in clause if word.kind not in (kinds.OR, kinds.AND)]
    is_short = len(names) <= 1 + (len(names) < len(clause))
    return is_short and _kinds(names) <= {kinds.WORD, kinds.OPTION}


def _direction(head: list[Word], tail: list[Word]) -> tuple[str | None, int]:
    """What the words before the option do to it, and where their verb stands."""
    at = _last(head, _GOVERNORS)
    between = head[at + 1 :]
    if at < 0 or head[at].kind == kinds.OBJECT or _opens_clause(between, tail):
        return None, 0
    kind, is_known = head[at].kind, bool(_kinds(between) & {kinds.THE, kinds.BEFORE})
    verb = _last(head[:at], VERBS)
    moves = verb >= 0 and head[verb].kind == kinds.MOVE
    if (
        kind == kinds.FROM
        and verb >= 0
        and head[verb].kind == kinds.PLACE
        and "to" not in _texts(tail)
    ):
        kind = kinds.INTO  # "built from X"
    elif head[at].text == "over" and not (verb >= 0 and head[verb].kind == kinds.ADOPT):
        kind = kinds.INTO  # "serve it over X", unlike "prefer Y over X"
    elif head[at].text == "for" and moves and head[verb].text.startswith(("swap", "switch")):
        kind = kinds.INTO
    elif kind in (kinds.DROP, kinds.INSTEAD, kinds.NOT, kinds.FROM, kinds.MOVE):
        return REJECTS, at
    if sum(1 if word.text.isascii() else 0.5 for word in between) > _MOST_MODIFIERS:
        return MENTIONS, at
    if kind in _PREPOSITIONS:
        return _through_preposition(head, at, verb, is_known)
    takes = (
        kind in (kinds.ADOPT, kinds.SWITCH, kinds.PROPOSE)
        or (kind == kinds.PLACE and not is_known)
        or (kind in (kinds.PLACE, kinds.ACT) and kinds.A in _kinds(between))
        or (kind == kinds.ACT and not head[at].text.isascii())
    )
    return CHOOSES if takes else MENTIONS, at


def _opens_clause(between: list[Word], tail: list[Word]) -> bool:
    """True if the option is the subject of a new clause: "drop Y and X is the store"."""
    return kinds.AND in _kinds(between[-1:]) and kinds.BE in _kinds(tail[:1])


def _through_preposition(head: list[Word], at: int, verb: int, is_known: bool) -> tuple[str, int]:
    if verb < 0 or at - verb > _LONGEST_OBJECT:
        return (CHOOSES if kinds.PROPOSE in _kinds(head[at - 1 : at]) else MENTIONS), at
    kind = head[verb].kind
    if kind == kinds.DROP:
        return REJECTS, verb
    # "I added logging to X" and "I put a check in the X client" are work on what is there.
    is_addition = kind == kinds.ADOPT and head[at].text in ("to", "in", "into")
    is_there = is_known and kind != kinds.MOVE and head[at].kind != kinds.WITH
    return MENTIONS if kind == kinds.HANDLE or is_addition or is_there else CHOOSES, verb


def _own_lead(lead: list[Word]) -> list[Word]:
    """What bears on a verb. "And" starts afresh, and so does a second Chinese verb."""
    start = _last(lead, (kinds.AND,))
    earlier = _last(lead, VERBS)
    if 0 <= earlier < len(lead) - 1 and lead[earlier].text in ("用", "使 用"):
        start = max(start, earlier)
    return lead[start + 1 :]


def _as_subject(head: list[Word], tail: list[Word]) -> Reading:
    """The option leads its clause, so the first telling word after it decides."""
    voice = _voice([], head, [], tail)
    if voice == DESCRIBES and _is_recommended(head + tail):
        return Reading(CHOOSES, PROPOSES)
    if voice == REPORTS and kinds.BE in _kinds(head[-2:]):  # "it is an X app now"
        return Reading(CHOOSES, REPORTS)
    if not tail or _kinds(tail) <= {kinds.ADVERB, kinds.NOW}:
        is_bare = _kinds(head) <= {kinds.WORD, kinds.ADVERB, kinds.BE, kinds.THE, kinds.NOW}
        is_label = len(head) <= 2 or kinds.BE in _kinds(head[-1:])
        return Reading(CHOOSES if is_bare and is_label else MENTIONS, voice if tail else NAMES)
    verdicts = (kinds.NOT, kinds.BAD, kinds.ALLOWED, kinds.INSTEAD)
    at = _next([*tail[:6], Word("", BREAK)], -1, (*VERBS, *verdicts, BREAK))
    kind, ending = (tail[at].kind, tail[at].ending) if at < len(tail[:6]) else (BREAK, "")
    is_passive = ending == "ed" and bool(_kinds(tail[:at]) & {kinds.BE, kinds.WILL, kinds.BEFORE})
    is_chinese = kind != BREAK and not tail[at].text.isascii()
    if kind in (kinds.NOT, kinds.BAD) or kinds.BAD in _kinds(tail[at : at + 3]):
        return Reading(REJECTS, voice)
    if kind in (kinds.DROP, kinds.SWITCH, kinds.MOVE) and (is_passive or is_chinese):
        return Reading(CHOOSES if is_chinese and kind == kinds.MOVE else REJECTS, voice)
    if voice in (DISTANT, SUPPOSES, ASKS):
        return Reading(MENTIONS, voice)
    is_news = voice in (PLANS, REPORTS)
    is_set_up = kind in (kinds.PLACE, kinds.ACT) and is_passive and kinds.NOW in _kinds(tail[:at])
    if is_set_up or (kind == kinds.ADOPT and (ending == "ed" or is_chinese)):
        is_done = is_news or is_set_up or any(word.text in ("了", "successfully") for word in tail)
        return Reading(CHOOSES, REPORTS if is_done else DESCRIBES)
    if kind == kinds.PLACE and is_chinese and head and head[-1].kind == kinds.OBJECT:
        return Reading(CHOOSES, voice)
    if kind == kinds.MOVE or (kinds.NOW in _kinds(tail[:3]) and kinds.THE in _kinds(tail[:3])):
        return Reading(CHOOSES, REPORTS)  # "X replaces Y", "X is now the store"
    is_chosen = kind in (kinds.ALLOWED, kinds.INSTEAD) or (kind == kinds.PLACE and at <= 1)
    return Reading(CHOOSES if is_chosen else MENTIONS, DESCRIBES)


def _voice(earlier: list[Word], lead: list[Word], phrase: list[Word], tail: list[Word]) -> str:
    """`lead` is the clause up to its verb, and `phrase` runs from there to the option."""
    verb = phrase[0] if phrase else Word("", kinds.WORD)
    clause = [*lead, verb]
    if kinds.BEFORE in _kinds(lead[: max(_last(lead, (kinds.WE,)), 0)]):
        clause = clause[_last(clause, (kinds.WE,)) :]  # "while I was there I used X"
    said, around = _kinds(clause), _kinds(clause + phrase + tail)
    is_proposal = any(word.kind == kinds.PROPOSE and not word.ending for word in clause)
    if (
        kinds.SAY in _kinds(earlier[-2:] + clause)
        or kinds.BEFORE in said
        or _texts(tail) & _LONG_AGO
    ):
        return DISTANT
    if kinds.IF in said:
        return SUPPOSES
    if kinds.BEFORE in _kinds(earlier[:2]) and not said & {kinds.WE, kinds.NOW}:
        return DISTANT
    if is_proposal and kinds.THAT not in _kinds(lead[-2:]):
        return PROPOSES
    if (
        (kinds.ASK in around and not verb.text.isascii())
        or kinds.ASK in said
        or clause[0].text == "are"
    ):
        return ASKS
    if not verb.text.isascii():
        return _chinese_voice(earlier, clause, tail)
    # The writer may come in after a phrase that sets the scene: "for this one I used X".
    clause = clause[max(_last(clause, (kinds.WE,)), 0) :]
    said = _kinds(clause)
    opening = [word for word in clause if word.kind not in _AUXILIARIES] or [verb]
    first = opening[0]
    is_own_verb = kinds.THAT not in said and verb.ending != "s"
    if first.kind == kinds.YOU:
        return PROPOSES if said & {kinds.MIGHT, kinds.WILL} and is_own_verb else DISTANT
    if first.kind == kinds.WE and is_own_verb:
        if said & {kinds.WILL, kinds.MIGHT} or verb.ending == "ing":
            return REPORTS if opening[1:2] and opening[1].ending == "ed" else PLANS
        return REPORTS if verb.ending or first.text == "i" or kinds.NOW in around else DESCRIBES
    if first.kind in VERBS and is_own_verb and not _kinds(lead[:1]) & {kinds.BE, kinds.MIGHT}:
        if first.ending == "ing":  # "moving to X would help", "switching to X now"
            return PLANS if kinds.NOW in _kinds(tail) else DESCRIBES
        return {"": ORDERS, "ed": REPORTS}.get(first.ending, DESCRIBES)
    return REPORTS if _is_news(clause, phrase + tail) else DESCRIBES


def _is_news(clause: list[Word], rest: list[Word]) -> bool:
    """True for "sessions now live in X" and "they will go in X", not for what merely is so."""
    lead, verb = clause[:-1], clause[-1]
    if _kinds(lead) & {kinds.THAT, *VERBS} or (
        "should" in _texts(lead) and verb.kind == kinds.ADOPT
    ):
        return False
    is_marked = kinds.NOW in _kinds(clause[1:] + rest) or kinds.WILL in _kinds(lead or rest[:2])
    return is_marked or [word.text for word in lead[:2]] == ["the", "new"]


def _chinese_voice(earlier: list[Word], clause: list[Word], tail: list[Word]) -> str:
    """Chinese leaves its subject out, so a mark of intent or of completion stands in for it."""
    said, verb = _kinds(clause), clause[-1]
    if kinds.YOU in said and not said & {kinds.WE, kinds.MIGHT}:
        return DISTANT if _texts(clause + tail) & {"又", "了"} else DESCRIBES
    if kinds.MIGHT in _kinds(clause[-3:]) or kinds.GOOD in _kinds(tail):
        return PROPOSES
    is_done = "了" in _texts(tail)
    is_meant = kinds.WILL in said and ("会" not in _texts(clause) or clause[0].text == "会")
    if kinds.WE in said or is_meant or verb.kind == kinds.SWITCH or is_done:
        return REPORTS if is_done else PLANS
    is_order = _kinds(clause[:-1]) <= {kinds.ADVERB} or clause[0].kind == kinds.OBJECT
    return ORDERS if is_order else DESCRIBES


def _is_taken_back(before: list[Word], later: list[Word]) -> bool:
    """True for "we could add X, but it is ruled out" and "I added X, then removed it"."""
    if (
        _texts(before[-1:]) == {"why not"}
        or kinds.BEFORE in _kinds(later[:2])
        or any(w.text.startswith("tried") for w in before)
    ):
        return True
    undone = any(
        (one.kind, other.kind) == (kinds.DROP, kinds.IT)
        for one, other in zip(later, later[1:], strict=False)  # noqa: RUF007
    )
    turn = _next(later, -1, (kinds.BUT,))
    is_tentative = kinds.MIGHT in _kinds(before + later[:2])
    objects = _kinds(later[turn : turn + 8]) & {kinds.BAD, kinds.DROP}
    return undone or (turn < len(later) and (is_tentative or bool(objects)))


def _taken_up(later: list[Word]) -> Reading | None:
    """For "X supports this, so I added it", "..., which I picked" and "... I say we switch"."""
    for at, word in enumerate(later):
        follows = later[at + 1].kind if at + 1 < len(later) else BREAK
        if word.kind == kinds.GO_AHEAD:
            return Reading(CHOOSES, PLANS)
        if word.kind in (kinds.BAD, kinds.DROP):
            break
        is_pronoun = word.kind == kinds.IT or (word.kind == kinds.THAT and follows == BREAK)
        if is_pronoun and at and later[at - 1].kind in _GOVERNORS and follows != kinds.A:
            reading = _read_at([Word(BREAK, BREAK), *later], at + 1)
        elif word.kind in _CHOOSING and follows in (BREAK, kinds.SO, kinds.NOW, kinds.ABOUT):
            start = _last(later[:at], _CLAUSE_ENDS) + 1
            lead = later[start:at] if start else []
            is_own = _kinds(lead[:2]) & {kinds.WE, kinds.PROPOSE} and kinds.NOT not in _kinds(lead)
            reading = Reading(CHOOSES if is_own else MENTIONS, _voice([], lead, [word], []))
        else:
            continue
        if (
            reading.adopts
            and reading.voice != ORDERS
            and _kinds(later[:at]) & {kinds.WE, kinds.PROPOSE}
        ):
            return reading
    return None


def _kinds(words: list[Word]) -> set[str]:
    return {word.kind for word in words}


def _texts(words: list[Word]) -> set[str]:
    return {word.text for word in words}


def _last(words: list[Word], wanted: tuple[str, ...]) -> int:
    return next((at for at in reversed(range(len(words))) if words[at].kind in wanted), -1)


def _next(words: list[Word], after: int, wanted: tuple[str, ...]) -> int:
    return next((at for at in range(after + 1, len(words)) if words[at].kind in wanted), len(words))
