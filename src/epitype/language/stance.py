"""Whether a sentence chooses an option or rejects it: the one reading that everything shares.

The option's own clause gives a `direction` and a `voice`. What follows can still take the option
up ("..., so I added it") or take it back ("..., but it is ruled out").
"""

from __future__ import annotations

from epitype.base.text import Span
from epitype.language import direction, prose, voice
from epitype.language import lexicon as kinds
from epitype.language.clause import CLAUSE_ENDS, Clause, WordRun
from epitype.language.direction import CHOOSES, MENTIONS, REJECTS
from epitype.language.lexicon import Word, tag
from epitype.language.phrases import BREAK, words_of

_REACH = 180  # characters on each side of the option
_LONGEST_SEQUEL = 40  # words in which a pronoun may stand for the option
_MOST_READ = 20  # mentions of one option in an owner's text
_THEREFORE = ("so", "hence", "所 以", "因 此")
_HEDGES = ("maybe", "perhaps", "could", "consider", "也 许", "可 以 考 虑")
_NO_RULING = (*voice.UNCOMMITTED, voice.RECOUNTS, voice.OFFERS, voice.NAMES)
_PICKING = (kinds.ADOPT, kinds.SWITCH, kinds.MOVE, kinds.PROPOSE)


class Reading:
    def __init__(self, way: str, said_as: str) -> None:
        self.direction = way
        self.voice = said_as

    @property
    def turns_down(self) -> bool:
        return self.direction == REJECTS

    @property
    def adopts(self) -> bool:
        """True if the writer themselves proposes, plans or reports taking the option up."""
        return self.direction == CHOOSES and self.voice in voice.OWN

    @property
    def rules_for(self) -> bool:
        """True if, said by the owner, this makes the option theirs."""
        return self.direction == CHOOSES and self.voice not in _NO_RULING


def read(sentence: str, span: Span, following: str = "") -> Reading:
    """What `sentence` does with the option at `span`. `following` is the next sentence."""
    before = sentence[max(span[0] - _REACH, 0) : span[0]].lstrip("-*#0123456789.) ")
    if before.endswith("~~"):
        return Reading(REJECTS, voice.DESCRIBES)
    marked = f"{before.replace('§', ' ')} § {sentence[span[1] : span[1] + _REACH]}"
    words = WordRun(tag(words_of(marked) + words_of(following[:_REACH])[1:]))
    clause = Clause(words, words.first(kinds.OPTION))
    reading = _read_clause(clause)
    if not reading.adopts and _is_left_open(clause, reading) and _is_taken_up(clause.later):
        reading = Reading(CHOOSES, voice.PLANS)
    if (reading.adopts or (reading.rules_for and clause.head)) and _is_taken_back(clause):
        return Reading(MENTIONS, voice.SUPPOSES)
    is_offer = reading.adopts and reading.voice in (voice.PROPOSES, voice.PLANS, voice.OFFERS)
    if prose.is_question(sentence) and reading.voice != voice.DISTANT:
        reading.voice = voice.OFFERS if is_offer else voice.ASKS
    elif reading.rules_for and clause.head.says(*_HEDGES):
        reading.voice = voice.OFFERS if reading.adopts else voice.NAMES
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
    decisive = [each for _, each in read_all(text, spans) if each.rules_for or each.turns_down]
    return bool(decisive) and decisive[-1].rules_for


def rejects(text: str, spans: list[Span]) -> bool:
    return any(each.turns_down for _, each in read_all(text, spans))


def _read_clause(clause: Clause) -> Reading:
    head, tail = clause.head, clause.tail
    if tail[:1].has(kinds.TOPIC) or tail[:1].says("ban", "ignore"):  # "drop the X ban"
        return Reading(MENTIONS, voice.DESCRIBES)
    if not direction.is_subject(clause):
        way, verb = direction.of_object(clause)
        said_as = voice.voice_of(
            clause.earlier, head[:verb], head.at(verb), head[verb + 1 :] + tail
        )
        if said_as == voice.DESCRIBES and clause.earlier[-1:].says(*_THEREFORE):
            said_as = voice.REPORTS  # it follows from the writer's own reasoning
        elif said_as == voice.DESCRIBES and clause.earlier[-1:].says("though", "although"):
            said_as = voice.NAMES
        elif said_as == voice.REPORTS and _is_an_aside(clause):
            said_as = voice.DESCRIBES
    elif head.has(kinds.WE) and head[-1:].has(kinds.WE, kinds.WILL):  # "I'll force push"
        way, said_as = CHOOSES, voice.voice_of(clause.earlier, head, Word("", kinds.ACT), tail)
    else:
        way = direction.of_subject(clause)
        said_as = voice.voice_of(WordRun(), head, Word("", kinds.WORD), tail)
        is_news = tail.says("了", "successfully") or tail[:1].has(kinds.MOVE)
        said_as = voice.REPORTS if is_news and said_as == voice.DESCRIBES else said_as
    if way != REJECTS and said_as not in voice.UNCOMMITTED and _is_recommended(clause):
        return Reading(CHOOSES, voice.PROPOSES)
    return Reading(way, said_as)


def _is_an_aside(clause: Clause) -> bool:
    """True for "it is a form, built with X": the participle describes, and reports no act."""
    is_participle = clause.head.at(0).ending == "ed" and clause.earlier[-1:].has(BREAK)
    described = clause.earlier[:-1].after(*CLAUSE_ENDS)
    return is_participle and described.has(kinds.A) and not clause.earlier.has(kinds.WE)


def _is_recommended(clause: Clause) -> bool:
    words = clause.head + clause.tail
    is_praised = words.has(kinds.BEST) or (words.has(kinds.GOOD) and words.says("would", "会"))
    is_of_another = clause.is_modifier and clause.head[-2:].has(kinds.THE)  # "the X URL"
    return is_praised and not (is_of_another or words.has(kinds.NOT, kinds.BAD, kinds.IF))


def _is_left_open(clause: Clause, reading: Reading) -> bool:
    """True if the option is what the clause is about, and so what a later "it" stands for."""
    is_topic = reading.direction == CHOOSES or not clause.head.has(kinds.WE, kinds.HANDLE)
    is_topic = is_topic and not (clause.is_modifier and reading.direction == MENTIONS)
    is_topic = is_topic and not clause.head[:2].says("if", "如 果")
    return is_topic and not reading.turns_down and reading.voice not in (voice.DISTANT, voice.ASKS)


def _is_taken_up(later: WordRun) -> bool:
    """True for "..., so I added it", "..., which I picked" and "... I say we switch"."""
    later = later[: min(later.first(kinds.BAD, kinds.DROP), _LONGEST_SEQUEL)]
    for at, word in enumerate(later):
        follows = later.at(at + 1).kind
        is_pronoun = word.kind in (kinds.IT, kinds.THAT) and follows not in (kinds.A, kinds.WORD)
        lacks_object = word.kind in _PICKING and follows in (*CLAUSE_ENDS, kinds.NOW, kinds.ABOUT)
        lead = later[:at].after(*CLAUSE_ENDS) if is_pronoun or lacks_object else WordRun()
        is_own = lead.has(kinds.WE, kinds.PROPOSE) or (is_pronoun and later[:at].says(*_THEREFORE))
        if len(lead) == at or not is_own or lead.has(kinds.NOT):
            continue
        if lacks_object:
            return voice.voice_of(WordRun(), lead, word, WordRun()) in voice.OWN
        if lead[-1:].has(*direction.GOVERNORS):
            return _read_clause(Clause(later, at)).adopts
    return later.has(kinds.GO_AHEAD)


def _is_taken_back(clause: Clause) -> bool:
    """True for "we could add X, but it is ruled out" and "I added X, then removed it"."""
    head, later = clause.head, clause.later
    was_a_trial = head.says("tried") or head[-1:].says("why not") or later[:2].has(kinds.BEFORE)
    is_undone = later.at(later.first(kinds.DROP) + 1).kind == kinds.IT
    remark = later[len(clause.tail) :][:5]  # "..., which is banned"
    is_faulted = remark.at(1).kind == kinds.THAT and remark[2:3].has(kinds.BE, kinds.BEFORE)
    objection = later[later.first(kinds.BUT) :][:8]
    is_tentative = (head + later[:2]).has(kinds.MIGHT) or head.says("would be to")
    return (
        was_a_trial
        or is_undone
        or (is_faulted and remark.has(kinds.BAD, kinds.DROP))
        or (bool(objection) and (is_tentative or objection.has(kinds.BAD, kinds.DROP)))
    )
