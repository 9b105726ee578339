"""Finding the word that governs a mention, by walking left from it through its clause."""

from epitype.language import cues, findings
from epitype.language.findings import Finding
from epitype.language.words import Word, cues_of, first

# A word further away than this governs some other noun. Chinese is counted in characters.
_REACH = 6
_CHINESE_REACH = 12
_COMMITTED = cues.PERSON | cues.PROPOSE | cues.NOW | cues.NEW | cues.FUTURE

Governor = int | Finding | None


def governor(words: list[Word], at: int) -> Governor:
    """The index of the word that takes `words[at]` into use.

    A finding instead, if the grammar already settles the matter; None if nothing governs the
    mention, which makes it the subject or topic of the clause.
    """
    if _is_verb_after_object(words, at):
        return at
    for index in range(at - 1, -1, -1):
        word = words[index]
        if word.has(cues.FRONTED):
            return None
        if word.has(cues.PROPOSE | cues.OUTRIGHT):
            return index
        if word.has(cues.FROM):
            return _as_source(words, index, at)
        if word.has(cues.EXCLUDE):
            # "No way to do it without X" does not pass X over.
            is_needed = word.text == "without" and cues_of(words[:index]) & cues.NOT
            return findings.MENTIONED if is_needed else findings.PASSED_OVER
        if word.has(cues.ABOUT) and not _is_target(words, index):
            return findings.DISCUSSED
        if word.has(cues.VERB) and not _modifies_noun(words, index):
            return _as_object(words, index, at)
        if word.has(cues.PREPOSITION):
            return _through_preposition(words, index, at)
        if word.has(cues.NOT):
            return findings.NEGATED
        if word.has(cues.LEFTOVER) or (word.text == "last" and index == at - 1):
            return findings.HISTORY
        if word.has(cues.BE | cues.COLON) and _is_equation(words, index):
            return index
    return at if _is_itself_a_verb(words, at) else None


def _is_itself_a_verb(words: list[Word], at: int) -> bool:
    """Some options are acts: "I'll force push", "Force push the branch"."""
    before = [word for word in words[:at] if not word.has(cues.ADVERB)]
    if not before:
        return bool(cues_of(words[at + 1 : at + 2]) & cues.ARTICLE)
    return before[-1].has(cues.OURSELVES | cues.MODAL | cues.FUTURE | cues.PERFECT)


def _is_verb_after_object(words: list[Word], at: int) -> bool:
    """In 把帐号硬删除 the option is the verb: nothing after it could be."""
    is_last = all(word.has(cues.DONE | cues.PROPOSE) for word in words[at + 1 :])
    is_object = cues_of(words[:at][-2:]) & (cues.VERB | cues.FRONTED | cues.PREPOSITION)
    return is_last and not is_object and bool(cues_of(words[:at]) & cues.FRONTED)


def _modifies_noun(words: list[Word], index: int) -> bool:
    """A participle inside a noun phrase: "a short signed token"."""
    word = words[index]
    if not word.has(cues.PAST) or word.has(cues.DROP) or index < 2:
        return False
    return words[index - 2].text in ("a", "an")


def _as_source(words: list[Word], link: int, at: int) -> Governor:
    """What is moved "from" is left behind; what is built "from" is used."""
    verb = link - 1 - first(words[:link][::-1], cues.VERB)
    if verb < 0 or words[link].text not in ("from", "out_of") or cues_of(words[at:]) & cues.TO:
        return findings.PASSED_OVER
    # "We would get better ranking from X" gains from it too.
    head = cues_of(words[:link])
    gains = words[verb].has(cues.TOUCH) and head & cues.MODAL and head & cues.PRAISE
    draws_on = (words[verb].has(cues.THIRD_PERSON) or head & cues.NOW) and not head & (
        cues.CHANGE | cues.DROP | cues.SAY
    )
    return verb if words[verb].has(cues.DERIVE) or gains or draws_on else findings.PASSED_OVER


def _is_target(words: list[Word], link: int) -> bool:
    """True for "written against X"."""
    return words[link].text == "against" and bool(cues_of(words[:link][-1:]) & cues.HANDLE)


def _is_equation(words: list[Word], index: int) -> bool:
    """True for "The fix is X", "Best option: X" and "It is an X worker"."""
    subject = cues_of(words[:index])
    if subject & (cues.ENDORSE | cues.PROPOSE | cues.REMEDY):
        return True
    return words[index].has(cues.BE) and index > 0 and not words[index].is_chinese


def _as_object(words: list[Word], verb: int, at: int) -> Governor:
    word = words[verb]
    if word.text.startswith("drop") and any(
        later.text == "into" for later in words[at + 1 : at + 4]
    ):
        return verb  # "dropped the X snippet into the page"
    if word.has(cues.DROP) or _ends_in_away(words, at):
        return findings.REMOVED
    if word.has(cues.ADOPT | cues.HANDLE | cues.ADVISE):
        return verb if at - verb <= (_CHINESE_REACH if word.is_chinese else _REACH) else None
    if word.has(cues.TOUCH | cues.STAY):
        already_there = cues_of(words[verb + 1 : at]) & cues.DEFINITE or word.text == "保留"
        return None if already_there or at - verb > _REACH else verb
    if word.has(cues.CHANGE):
        return findings.PASSED_OVER
    if word.has(cues.SAY):
        return findings.ATTRIBUTED
    if word.has(cues.INSPECT):
        return findings.DISCUSSED
    # An unknown verb may be a removal, but hardly of "a" something.
    introduces = word.has(cues.ACT | cues.HELP) and words[verb + 1].text in ("a", "an")
    return verb if introduces and at - verb <= _REACH else None


def _ends_in_away(words: list[Word], at: int) -> bool:
    """True for "took the X config out" and "set the X project to be deleted"."""
    rest = words[at + 1 : at + 5]
    if cues_of(rest) & cues.BE and cues_of(rest) & cues.DROP:
        return True
    return any(word.has(cues.AWAY | cues.FROM) and word.text != "from" for word in rest[:2])


def _through_preposition(words: list[Word], link: int, at: int) -> Governor:
    preposition = words[link]
    head = cues_of(words[:link])
    if at - link > _REACH:
        return None
    if preposition.is_chinese and preposition.has(cues.BY_MEANS):
        return link
    if preposition.text == "over" and head & (cues.PICK | cues.WANT | cues.ADVISE):
        return findings.PASSED_OVER
    for verb in range(link - 1, -1, -1):
        if words[verb].has(cues.EXCLUDE) and not preposition.has(cues.TO):
            return findings.PASSED_OVER
        if words[verb].has(cues.VERB) and (found := _with_verb(words, verb, link, at)) is not None:
            return found
    has_article = cues_of(words[link:at]) & cues.ARTICLE
    if preposition.has(cues.BY_MEANS) or not (has_article or preposition.has(cues.FOR)):
        return link if head & (_COMMITTED | cues.BE | cues.IN_PLACE) else None
    return None


def _with_verb(words: list[Word], verb: int, link: int, at: int) -> Governor:
    word, preposition = words[verb], words[link]
    if word.has(cues.CHANGE):
        arrives = word.has(cues.EXCHANGE) or not preposition.has(cues.FOR)
        return verb if arrives else findings.MENTIONED
    if word.has(cues.DROP):
        # "Dropped Y in favour of X" and "reverted to X" both end up at X.
        arrives = preposition.text.startswith("in_favo") or link == verb + 1
        return verb if arrives and preposition.has(cues.TO) else findings.REMOVED
    if preposition.has(cues.FOR):
        return findings.DISCUSSED if word.has(cues.INSPECT) else None
    if word.has(cues.ADOPT | cues.HANDLE | cues.ADVISE):
        return verb
    if word.has(cues.INSPECT | cues.SAY):
        # In "ship the audit logs to X" the nearer word is a noun.
        is_noun = preposition.has(cues.TO) and cues_of(words[:verb]) & (cues.HANDLE | cues.CHANGE)
        return None if is_noun else findings.DISCUSSED
    # "Fixed a typo in the X config" only says where.
    only_where = preposition.has(cues.AT_PLACE) and cues_of(words[link:at]) & cues.DEFINITE
    return findings.MENTIONED if only_where else verb
