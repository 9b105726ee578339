"""The shapes that a ruling takes: an arrow reply, a correction, a grant, a standing rule."""

from __future__ import annotations

from epitype.adopt import known_tools, suggest
from epitype.capture import cues
from epitype.language import stance, terms, voice
from epitype.language.asserted import FILLERS, HEDGES, Sentence, sentences_of

RULING, CORRECTION, GRANT, PROPOSAL = "ruling", "correction", "grant", "proposal"

_ARROWS = ("-->", "<--", "==>", "->", "<-", "=>", "<=", "→", "←", "⇒", "⟶", "➜", "➡", "－＞")
_SHORT_ANSWER = 3  # words
_SHORT_ORDER = 12
_LONGEST_HABIT = 30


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
    if not (asked and _length(asked[0].form) and replies) or _is_chain(answer):
        return None
    questions = [sentence for sentence in asked if sentence.is_question]
    # The last reply counts too, as in a checklist that ends in "so why does it fail?".
    inquiries = questions[-1:] + [each for each in replies[-1:] if each.is_question]
    reply, opening = replies[0], _first_clause(replies[0].whole_form)
    if any(cues.INQUIRIES.open(each.form) for each in inquiries) or HEDGES.occur_in(opening):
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
    corrected = cues.CORRECTIONS.after(FILLERS.skip(denied or contradicted or sentence.form))
    claim = corrected or denied or contradicted
    if claim and _length(claim) < 2:
        claim = "".join(other.form for other in rest[:1] if not other.is_question)
    if _length(claim) < 2 or cues.SYMPTOMS.occur_in(claim):
        return False
    if corrected:
        return True
    if HEDGES.occur_in(claim) or cues.ONE_OFFS.occur_in(claim):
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


def is_standing(sentence: Sentence, is_in_a_brief: bool = False) -> bool:
    """True if the sentence, by itself, names something to avoid or always to do.

    A long brief is full of orders for its own task, so there it must say that it is to last.
    """
    form = cues.IDIOMS.erase(sentence.form)
    length = _length(form)
    if length < 2 or HEDGES.occur_in(form) or cues.EXAMPLES.occur_in(form):
        return False
    if cues.STANDING.occur_in(form):
        return True
    if cues.ALWAYS.occur_in(form):
        return not is_in_a_brief or (cues.ALWAYS.open(form) and not sentence.is_item)
    if is_in_a_brief or length > _LONGEST_HABIT:
        return False
    if cues.ONE_OFFS.occur_in(form) or cues.SYMPTOMS.occur_in(form):
        return False
    is_habit = (
        cues.HABITUAL.occur_in(form)
        or (cues.UNIVERSALS.occur_in(form) and cues.OBLIGATIONS.occur_in(form))
        or (cues.OCCASIONS.open(form) and cues.ORDERS.occur_in(form))
        or (cues.CHOICES.open(form) and (" not " in form or cues.CONTRASTS.occur_in(form)))
        or _is_in_general(cues.PREFERENCES.after(form))
    )
    return is_habit or (
        length <= _SHORT_ORDER and (_orders_a_tool(sentence) or _is_checkable(sentence))
    )


def _is_in_general(wish: str) -> bool:
    """True for the rest of "don't add comments"; not for "don't add that" or "don't worry"."""
    clause = _first_clause(wish)
    return _length(clause) > 0 and not (
        cues.PARTICULARS.occur_in(clause) or cues.ASIDES.open(clause)
    )


def _is_checkable(sentence: Sentence) -> bool:
    """By the reader that `adopt` uses. It is slow to load, so it gets only likely sentences."""
    form, rest = sentence.form, sentence.typed.partition(" ")[2]
    is_a_ban = form.startswith(" | no ") and form.count("|") == 2 and _length(form) <= 4
    if is_a_ban and rest.strip(".!`").lower() in known_tools.FAMILIES:
        return True
    has_a_name = is_a_ban and (rest != rest.lower() or "`" in rest)
    is_likely = (
        has_a_name
        or (cues.STEPS.open(form) and (" before " in form or " after " in form))
        or cues.PROHIBITIONS.open(form)
    )
    return is_likely and bool(suggest.findings_in(sentence.typed))


def _orders_a_tool(sentence: Sentence) -> bool:
    """True for "use uv" and "get rid of selenium"."""
    *_, tool = ["", *sentence.form.replace("|", " ").split()]
    if not cues.TOOL_ORDERS.occur_in(sentence.form) or tool not in known_tools.FAMILIES:
        return False
    readings = stance.read_all(sentence.raw, terms.find_words(tool, sentence.raw))
    is_ordered = any(each.turns_down and each.voice == voice.ORDERS for _, each in readings)
    return is_ordered or (cues.CHOICES.open(sentence.form) and _length(sentence.form) <= 4)
