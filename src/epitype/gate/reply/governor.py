"""Finding the word that governs a mention, by walking left from it through its clause."""

from epitype.gate.reply import cues, findings
from epitype.gate.reply.findings import Finding
from epitype.gate.reply.words import Word, cues_of

# A verb this many words away has another noun for its object.
_REACH = 6
_USING = cues.ADOPT | cues.HANDLE | cues.ADVISE | cues.STAY
_ACTOR = cues.PERSON | cues.PROPOSE


def governor(words: list[Word], at: int) -> int | Finding | None:
    """The index of the word that takes `words[at]` into use.

    A finding instead, if the grammar already settles the matter; None if nothing governs the
    mention, which makes it the subject or topic of the clause.
    """
    for index in range(at - 1, -1, -1):
        word = words[index]
        if word.has(cues.FRONTED):
            return None
        if word.has(cues.PROPOSE):
            return index
        if settled := _ruled_out_by(word):
            return settled
        if _is_verb(words, index):
            return _as_object(words, index, at)
        if word.has(cues.PREPOSITION):
            return _through_preposition(words, index, at)
        if word.has(cues.NOT):
            return findings.NEGATED
        if word.has(cues.LEFTOVER):
            return findings.HISTORY
        if word.has(cues.BE) and cues_of(words[:index]) & (cues.ENDORSE | cues.PROPOSE | cues.NOW):
            return index
    return None


def _ruled_out_by(word: Word) -> Finding | None:
    if word.has(cues.EXCLUDE | cues.FROM):
        return findings.PASSED_OVER
    return findings.DISCUSSED if word.has(cues.ABOUT) else None


def _is_verb(words: list[Word], index: int) -> bool:
    """Many verbs are also nouns or adjectives: "a signed token", "the build"."""
    word = words[index]
    if not word.has(cues.VERB):
        return False
    if word.is_chinese or index == 0:
        return True
    before = words[index - 1]
    return not before.has(cues.ARTICLE) or before.has(cues.PRONOUN) or word.has(cues.DROP)


def _as_object(words: list[Word], verb: int, at: int) -> int | Finding | None:
    word = words[verb]
    if word.has(cues.DROP):
        return findings.REMOVED
    if word.has(_USING):
        return verb if at - verb <= _REACH * (1 + word.is_chinese) else None
    if word.has(cues.CHANGE):
        return findings.PASSED_OVER
    if word.has(cues.SAY):
        return findings.ATTRIBUTED
    return findings.DISCUSSED if word.has(cues.INSPECT) else None


def _through_preposition(words: list[Word], link: int, at: int) -> int | Finding | None:
    preposition = words[link]
    if at - link > _REACH:
        return None
    if preposition.is_chinese and preposition.has(cues.BY_MEANS):
        return link
    verbs = [index for index in range(link) if _is_verb(words, index)]
    if preposition.text == "over" and cues_of(words[:link]) & cues.CHOOSE:
        return findings.PASSED_OVER
    for verb in reversed(verbs):
        outcome = _with_preposition(words, verb, preposition)
        if outcome is not None:
            return outcome
    bare = not cues_of(words[link:at]) & cues.ARTICLE
    if preposition.has(cues.BY_MEANS) or (bare and not preposition.has(cues.FOR)):
        return link if cues_of(words[:link]) & (_ACTOR | cues.NOW | cues.FUTURE) else None
    return None


def _with_preposition(words: list[Word], verb: int, preposition: Word) -> int | Finding | None:
    word = words[verb]
    if word.has(cues.CHANGE):
        exchanges = word.text.startswith(("swap", "trad", "exchang", "switch"))
        return verb if exchanges or not preposition.has(cues.FOR) else findings.MENTIONED
    if word.has(cues.DROP):
        # "Dropped X in favour of Y" is an exchange, and so is "reverted to Y".
        exchanged = preposition.text.startswith("in_favo") or preposition is words[verb + 1]
        return verb if exchanged and preposition.has(cues.TO) else findings.REMOVED
    if word.has(_USING):
        return None if preposition.has(cues.FOR) else verb
    return findings.DISCUSSED if word.has(cues.INSPECT | cues.SAY) else None
