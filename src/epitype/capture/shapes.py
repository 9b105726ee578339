"""The shapes that a ruling takes: an arrow reply, a correction, a grant, a standing rule."""

from __future__ import annotations

from epitype.adopt import known_tools
from epitype.capture import cues
from epitype.language import prose, stance, terms, voice
from epitype.language.phrases import form_of

RULING, CORRECTION, GRANT, PROPOSAL = "ruling", "correction", "grant", "proposal"

_ARROWS = ("-->", "<--", "==>", "->", "<-", "=>", "<=", "→", "←", "⇒", "⟶", "➜", "➡", "－＞")
_SHORT_ANSWER = 3  # words
_SHORT_ORDER = 12


class Sentence:
    """`form` is what phrases are sought in; it lacks the fillers that `whole_form` opens with."""

    __slots__ = ("end", "form", "raw", "start", "whole_form")

    def __init__(self, raw: str, start: int = 0) -> None:
        self.raw = raw
        self.start = start
        self.end = start + len(raw)
        marker, _, rest = raw.partition(" ")
        is_item = marker in ("-", "*", "•") or (marker[:-1].isdigit() and marker[-1] in ".)")
        self.whole_form = form_of(rest if is_item and rest else raw)
        self.form = cues.FILLERS.skip(self.whole_form)

    @property
    def is_question(self) -> bool:
        is_stated = self.raw.endswith((".", "!"))
        return (
            prose.is_question(self.raw)
            or cues.QUESTION_MARKERS.occur_in(self.form)
            or (not is_stated and cues.QUESTION_OPENERS.open(self.form))
        )


def sentences_of(line: str, offset: int = 0) -> list[Sentence]:
    return [Sentence(line[start:end], offset + start) for start, end in prose.sentences(line)]


def _length(form: str) -> float:
    """In words, of which a Chinese character is half."""
    return sum(1 if word.isascii() else 0.5 for word in form.replace("|", " ").split())


def _first_clause(form: str) -> str:
    return "|".join(form.split("|")[:2]) + "| "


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
    asked = sentences_of(question.strip().strip('>"“”「」『』 ')[-400:])
    replies = sentences_of(answer)
    if not (asked and replies) or _is_chain(answer):
        return None
    questions = [sentence for sentence in asked if sentence.is_question]
    # The last reply counts too, as in a checklist that ends in "so why does it fail?".
    inquiries = questions[-1:] + [each for each in replies[-1:] if each.is_question]
    reply, opening = replies[0], _first_clause(replies[0].whole_form)
    if any(cues.INQUIRIES.open(each.form) for each in inquiries) or cues.HEDGES.occur_in(opening):
        return None
    if cues.ANSWERS.open(reply.whole_form):
        is_offer = any(cues.OFFERS.open(sentence.form) for sentence in asked)
        return RULING if questions or is_offer or is_quoted else None
    is_news = reply.is_question or cues.SYMPTOMS.occur_in(reply.form)
    if is_news or not any(mark in question for mark in "?？"):
        return None
    # Any short phrase can answer "which" or "A or B", but not a yes-or-no question.
    is_open = any(cues.ALTERNATIVES.occur_in(sentence.form) for sentence in questions)
    return RULING if is_open and _length(opening) <= _SHORT_ANSWER else PROPOSAL


def _is_chain(answer: str) -> bool:
    """True for a flow such as "logged in? -> yes -> dashboard"."""
    halves = split_at_arrow(answer.partition("?")[0].partition("？")[0])
    return halves is not None and len(halves[0].split()) <= 2


def is_correction(sentence: Sentence, rest: list[Sentence]) -> bool:
    """`rest` is what follows on the same line, since "No." may be a sentence of its own."""
    denied, contradicted = (
        cues.DENIALS.after(sentence.form),
        cues.CONTRADICTIONS.after(sentence.form),
    )
    corrected = cues.CORRECTIONS.after(cues.FILLERS.skip(denied or contradicted or sentence.form))
    claim = corrected or denied or contradicted
    if claim and _length(claim) < 2:
        claim = "".join(other.form for other in rest[:1] if not other.is_question)
    if _length(claim) < 2 or cues.SYMPTOMS.occur_in(claim):
        return False
    if corrected:
        return True
    if cues.HEDGES.occur_in(claim) or cues.ONE_OFFS.occur_in(claim):
        return False
    opening = _first_clause(claim)
    is_fact = cues.FACTS.occur_in(opening) and " not " not in opening and _length(opening) >= 3
    gives_value = cues.CHOICES.open(claim) or (is_fact and not cues.NEWS_OPENERS.open(claim))
    return cues.CONTRASTS.occur_in(claim[2:]) or (bool(denied) and gives_value)


def is_grant(sentence: Sentence) -> bool:
    # "..., so I authorize you" opens a clause as much as a comma does.
    form = cues.CONJUNCTIONS.erase(sentence.form).replace("_", "|")
    return (
        cues.GRANTS.occur_in(form)
        and _length(cues.GRANTS.erase(form)) >= 3
        and not cues.WITHHOLDING.occur_in(form)
    )


def is_standing(sentence: Sentence) -> bool:
    """True if the sentence, by itself, names something to avoid or always to do."""
    form = cues.IDIOMS.erase(sentence.form)
    if _length(form) < 2 or cues.HEDGES.occur_in(form):
        return False
    if cues.STANDING.occur_in(form):
        return True
    if cues.ONE_OFFS.occur_in(form) or cues.SYMPTOMS.occur_in(form):
        return False
    is_short = _length(form) <= _SHORT_ORDER
    return (
        cues.HABITUAL.occur_in(form)
        or (cues.UNIVERSALS.occur_in(form) and cues.OBLIGATIONS.occur_in(form))
        or (
            is_short
            and cues.CHOICES.open(form)
            and (" not " in form or cues.CONTRASTS.occur_in(form))
        )
        or (is_short and _orders_a_tool(sentence))
    )


def _orders_a_tool(sentence: Sentence) -> bool:
    """True for "use uv" and "get rid of selenium"."""
    *_, tool = ["", *sentence.form.replace("|", " ").split()]
    if tool not in known_tools.FAMILIES:
        return False
    readings = stance.read_all(sentence.raw, terms.find_words(tool, sentence.raw))
    is_ordered = any(each.turns_down and each.voice == voice.ORDERS for _, each in readings)
    return is_ordered or (cues.CHOICES.open(sentence.form) and _length(sentence.form) <= 4)


def introduces_paste(sentence: Sentence) -> bool:
    """True for "the vendor sent this:", after which the words are no longer the person's."""
    head, colon, tail = sentence.raw.replace("：", ": ").partition(":")
    if not colon or tail[:1].strip() or tail.strip().startswith(prose.BORROWED):
        return False
    form = Sentence(head).form
    return cues.PASTE_LEAD_INS.occur_in(form) and not (
        cues.STANDING.occur_in(form) or cues.CORRECTIONS.open(form)
    )
