"""The shapes that a ruling takes: an arrow reply, a correction, a grant, a standing rule."""

from __future__ import annotations

from epitype.capture.phrases import Language
from epitype.capture.sentences import Sentence, sentences_of
from epitype.language.prose import BORROWED

RULING, CORRECTION, GRANT, PROPOSAL = "ruling", "correction", "grant", "proposal"

_ARROWS = ("-->", "<--", "==>", "->", "<-", "=>", "<=", "→", "←", "⇒", "⟶", "➜", "➡", "－＞")
_OPTION_LABELS = frozenset("abcde12345")
_SHORT_ANSWER = 3  # words
_SHORTEST_CLAIM = 4  # "no, the other one" means nothing when read cold


def split_at_arrow(line: str) -> tuple[str, str] | None:
    """What stands before and after the arrow of a reply: the first after a question, if any."""
    asked = max(line.find("?"), line.find("？"), 0)
    for start in (asked, 0):
        found = [(line.find(arrow, start), arrow) for arrow in _ARROWS if arrow in line[start:]]
        if found:
            position, arrow = min(found)
            return line[:position], line[position + len(arrow) :]
    return None


def arrow_kind(question: str, answer: str, is_quoted: bool) -> str | None:
    """`question` is as it was written; in `answer`, borrowed text is masked."""
    asked = sentences_of(question.strip().strip('>"“”「」『』 ')[-400:], 0)
    replies = sentences_of(answer, 0)
    if not (asked and replies) or _is_chain(answer):
        return None
    if replies[-1].is_question and replies[-1].words.INQUIRIES.open(replies[-1].form):
        return None  # a checklist that ends in "so why does it fail?"
    questions = [sentence for sentence in asked if sentence.is_question]
    is_offer = any(sentence.words.OFFERS.open(sentence.form) for sentence in asked)
    reply = replies[0]
    if any(sentence.words.INQUIRIES.open(sentence.form) for sentence in questions[-1:]):
        return None
    first_clause = "|".join(reply.whole_form.split("|")[:2]) + "| "
    if reply.words.HEDGES.occur_in(first_clause):
        return None
    if _opens_with_answer(reply):
        return RULING if questions or is_offer or is_quoted else None
    is_news = reply.is_question or reply.words.SYMPTOMS.occur_in(reply.form)
    if is_news or not any(mark in question for mark in "?？"):
        return None
    # Any short phrase can answer "which" or "A or B", but not a yes-or-no question.
    is_open = any(sentence.words.ALTERNATIVES.occur_in(sentence.form) for sentence in questions)
    is_short = reply.words.length(first_clause) <= _SHORT_ANSWER
    return RULING if is_open and is_short else PROPOSAL


def _is_chain(answer: str) -> bool:
    """True for a flow such as "logged in? -> yes -> dashboard"."""
    halves = split_at_arrow(answer.partition("?")[0].partition("？")[0])
    return halves is not None and len(halves[0].split()) <= 2


def _opens_with_answer(reply: Sentence) -> bool:
    label, following = reply.raw.lstrip("(#")[:1], reply.raw.lstrip("(#")[1:3]
    is_label = label.lower() in _OPTION_LABELS and (
        not following[:1].isascii() or following.rstrip() in ("", ",", ".", ")", ":")
    )
    is_capital = label in "BCDE" and following.startswith(" ")
    return is_label or is_capital or reply.words.ANSWERS.open(reply.whole_form)


def is_correction(sentence: Sentence, rest: list[Sentence]) -> bool:
    """`rest` is what follows on the same line, since "No." may be a sentence of its own."""
    words = sentence.words
    tail = "".join(other.whole_form for other in rest[:1] if not other.is_question)
    denied = words.DENIALS.opening(sentence.form)
    contradicted = words.CONTRADICTIONS.opening(sentence.form)
    claim = words.CORRECTIONS.opening(words.FILLERS.skip(denied or contradicted or sentence.form))
    if claim is not None:
        return _sets_right(words, claim + tail)
    if denied is not None:
        said = denied if words.length(denied) >= 2 else denied + tail
        is_pointed = words.CHOICES.open(said) or words.CONTRASTS.occur_in(said)
        if words.length(said) < _SHORTEST_CLAIM and not is_pointed:
            return False
    elif contradicted is not None and words.CONTRASTS.occur_in(contradicted.replace("|", "", 1)):
        if words.TASKS.open(contradicted):  # a change of mind
            return False
        said = contradicted
    else:
        return False
    is_tentative = words.HEDGES.occur_in(said) or words.ONE_OFFS.occur_in(said)
    return not (is_tentative or words.REPLIES.occur_in(said)) and _sets_right(words, said)


def _sets_right(words: Language, said: str) -> bool:
    """False for a bare "wrong", for thanks, and for news that something still fails."""
    if words.SMALL_TALK.occur_in(said) or words.SYMPTOMS.occur_in(said):
        return words.CONTRASTS.occur_in(said) and words.length(said) >= 8
    return words.length(said) >= 2


def is_grant(sentence: Sentence) -> bool:
    words = sentence.words
    # "..., so I authorize you" opens a clause as much as a comma does.
    form = words.CONJUNCTIONS.erase(sentence.form).replace("_", "|")
    if not words.GRANTS.occur_in(form):
        return False
    # "I approve the invoice and the page crashes" tells how to reproduce a bug.
    is_report = words.SYMPTOMS.occur_in(form) and not words.ADDRESSEES.occur_in(form)
    return (
        not is_report
        and words.length(words.GRANTS.erase(form)) >= 3
        and not words.WITHHOLDING.occur_in(form)
    )


def is_standing(sentence: Sentence, is_about_a_task: bool) -> bool:
    words = sentence.words
    form = words.IDIOMS.erase(sentence.whole_form) + words.IDIOMS.erase(sentence.form)
    if words.length(sentence.form) < 2 or words.HEDGES.occur_in(form):
        return False
    if words.STANDING.occur_in(form):
        return True
    if is_about_a_task or words.ONE_OFFS.occur_in(form):
        return False
    return (
        words.HABITUAL.occur_in(form)
        or (words.UNIVERSALS.open(sentence.form) and words.OBLIGATIONS.occur_in(form))
        or (words.CHOICES.open(sentence.form) and words.CONTRASTS.occur_in(form))
    )


def is_someone_elses(sentence: Sentence) -> bool:
    words = sentence.words
    return words.HEARSAY.occur_in(words.OWN_SPEECH.erase(sentence.form))


def introduces_paste(sentence: Sentence) -> bool:
    """True for "the vendor sent this:", after which the words are no longer the person's."""
    head, colon, tail = sentence.raw.replace("：", ": ").partition(":")
    if not colon or tail[:1].strip() or tail.strip().startswith(BORROWED):
        return False
    lead_in = Sentence(head)
    words = lead_in.words
    return (
        words.PASTE_LEAD_INS.occur_in(words.OWN_SPEECH.erase(lead_in.form))
        and not words.STANDING.occur_in(lead_in.form)
        and not words.CORRECTIONS.open(lead_in.form)
    )
