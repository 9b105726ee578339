"""Deciding whether a prompt holds something worth keeping, and which words."""

from __future__ import annotations

from epitype.base import secret_scan
from epitype.base.text import Span
from epitype.capture import cues, shapes
from epitype.capture.shapes import CORRECTION, GRANT, PROPOSAL, RULING
from epitype.language import asserted
from epitype.language.asserted import OwnLine, Sentence
from epitype.language.own_words import mask_borrowed
from epitype.language.prose import BORROWED

_MAX_TEXT = 600
_BRIEF = 1500  # characters of the person's own, from which a prompt sets out a task
_PRECEDENCE = (RULING, GRANT, CORRECTION, PROPOSAL)


class Capture:
    """`kind` is ruling, correction, grant or proposal. `text` is a substring of the prompt."""

    __slots__ = ("kind", "text")

    def __init__(self, kind: str, text: str) -> None:
        self.kind = kind
        self.text = text

    @property
    def states_a_rule(self) -> bool:
        """False for an answer, a grant or a corrected fact."""
        sentences = OwnLine(self.text.replace("\n", " ")).sentences
        return self.kind != GRANT and any(map(shapes.is_standing, sentences))

    def __repr__(self) -> str:
        return f"Capture({self.kind!r}, {self.text!r})"


def classify(prompt: str) -> Capture | None:
    """The weightiest thing that the person rules in `prompt`, in their own words."""
    masked = mask_borrowed(prompt)
    lines = asserted.lines(masked)
    is_brief = sum(len(line.text) for line in lines) > _BRIEF
    found = [
        find
        for line in lines
        if (find := _arrow_reply(prompt, masked, line) or _statement(line, is_brief))
    ]
    if not found or secret_scan.may_hold_secret(prompt):
        return None
    kind = min((kind for kind, _, _ in found), key=_PRECEDENCE.index)
    start, end = _joined([(start, end) for other, start, end in found if other == kind], masked)
    return Capture(kind, prompt[start : _end_of_list(prompt, end)].strip())


def _joined(spans: list[Span], masked: str) -> Span:
    """The first span, and as many more as fit without taking in someone else's words."""
    start, end = spans[0]
    for next_start, next_end in spans[1:]:
        if next_end - start > _MAX_TEXT or BORROWED in masked[end:next_start]:
            break
        end = next_end
    return start, end


def _arrow_reply(prompt: str, masked: str, line: OwnLine) -> tuple[str, int, int] | None:
    halves = shapes.split_at_arrow(line.text)
    if halves is None:
        return None
    start, end = line.start, line.start + len(halves[0])
    if not halves[0].strip():  # the question is on the line above
        above = prompt[max(start - _MAX_TEXT, 0) : start]
        end = start - len(above) + len(above.rstrip())
        start = end - len(above.rstrip().rpartition("\n")[2])
    is_quoted = end > start and not masked[start:end].strip(BORROWED + " ")
    kind = shapes.arrow_kind(prompt[start:end], halves[1], is_quoted)
    return (kind, start, line.end) if kind else None


def _statement(line: OwnLine, is_brief: bool) -> tuple[str, int, int] | None:
    found = []
    for index, sentence in enumerate(line.sentences):
        if sentence.is_supposed:
            break
        if kind := _kind_of(line.sentences, index, is_brief):
            found.append((_PRECEDENCE.index(kind), index))
    if not found:
        return None
    rank, index = min(found)
    if line.end - line.start <= _MAX_TEXT // 2:
        return _PRECEDENCE[rank], line.start, line.end
    context = line.sentences[index : index + 2]
    return _PRECEDENCE[rank], context[0].start, context[-1].end


def _kind_of(sentences: list[Sentence], index: int, is_brief: bool) -> str | None:
    sentence = sentences[index]
    if sentence.is_question:
        is_request = asserted.REQUESTS.open(sentence.form) and (
            cues.STANDING.occur_in(sentence.form) or cues.ALWAYS.occur_in(sentence.form)
        )
        return PROPOSAL if is_request else None
    answers_itself = index > 0 and sentences[index - 1].is_question
    if not answers_itself and shapes.is_correction(sentence, sentences[index + 1 :]):
        return CORRECTION
    if sentence.is_hearsay:
        return None
    if shapes.is_grant(sentence):
        return GRANT
    return PROPOSAL if shapes.is_standing(sentence, is_brief) else None


def _end_of_list(prompt: str, end: int) -> int:
    """A rule that ends in a colon goes on to the end of the paragraph below it."""
    if not prompt.endswith((":", "："), 0, end):
        return end
    below = prompt[end : end + _MAX_TEXT]
    return end + len(below) - len(below.lstrip()) + len(below.lstrip().partition("\n\n")[0])
