"""Deciding whether a prompt holds something worth keeping, and which words."""

from __future__ import annotations

from epitype.base import secret_scan
from epitype.base.text import Span
from epitype.capture import cues, shapes
from epitype.capture.shapes import CORRECTION, GRANT, PROPOSAL, RULING, Sentence
from epitype.language import prose
from epitype.language.own_words import is_output, mask_borrowed
from epitype.language.prose import BORROWED

_MAX_READ = 4000  # characters of the person's own; nobody types more, so the rest was pasted
_MAX_LINES = 5000
_MAX_TEXT = 600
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
        sentences = shapes.sentences_of(_mask_inline(self.text.replace("\n", " ")))
        return self.kind != GRANT and any(map(shapes.is_standing, sentences))

    def __repr__(self) -> str:
        return f"Capture({self.kind!r}, {self.text!r})"


class _PromptLine:
    """A line of the prompt that holds some of the person's own words; the rest is masked."""

    __slots__ = ("end", "sentences", "start", "text")

    def __init__(self, text: str, start: int) -> None:
        self.text = _mask_inline(text)
        self.start = start
        self.end = start + len(text)
        self.sentences = shapes.sentences_of(self.text, start)


def classify(prompt: str) -> Capture | None:
    """The weightiest thing that the person rules in `prompt`, in their own words."""
    masked = mask_borrowed(prompt)
    lines = _without_pastes(_own_lines(masked), masked)
    sentences = [sentence for line in lines for sentence in line.sentences]
    if any(cues.RETRACTIONS.occur_in(sentence.form) for sentence in sentences):
        return None
    found = [
        find for line in lines if (find := _arrow_reply(prompt, masked, line) or _statement(line))
    ]
    if not found or _holds_secret(prompt):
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


def _holds_secret(prompt: str) -> bool:
    return secret_scan.may_hold_secret(prompt)


def _own_lines(masked: str) -> list[_PromptLine]:
    lines, position, budget = [], 0, _MAX_READ
    for text in masked.split("\n", _MAX_LINES)[:_MAX_LINES]:
        if text.count(BORROWED) < len(text) and text.strip() and not is_output(text):
            budget -= len(text)
            if budget < 0:
                break
            lines.append(_PromptLine(text.rstrip(), position))
        position += len(text) + 1
    return lines


def _without_pastes(lines: list[_PromptLine], masked: str) -> list[_PromptLine]:
    """Drop what follows a lead-in such as "the vendor sent this:", unless its end is plain."""
    for number, line in enumerate(lines):
        gap = masked[line.end : lines[number + 1].start] if number + 1 < len(lines) else ""
        is_delimited = BORROWED in gap or (gap.strip() and gap.replace("\r", "").endswith("\n\n"))
        for index, sentence in enumerate(line.sentences):
            is_set_apart = is_delimited and sentence.end == line.end
            if not is_set_apart and shapes.introduces_paste(sentence):
                line.sentences, line.text, line.end = line.sentences[:index], "", sentence.start
                return lines[: number + 1]
    return lines


def _mask_inline(line: str) -> str:
    """Code and short quotations are names, and never cues."""
    spaced = f" {line} ".replace(" '", " “").replace("' ", "” ")[1:-1]
    return prose.mask(line, [*prose.inline_code(line), *prose.quotations(spaced)])


def _arrow_reply(prompt: str, masked: str, line: _PromptLine) -> tuple[str, int, int] | None:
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


def _statement(line: _PromptLine) -> tuple[str, int, int] | None:
    found = []
    for index, sentence in enumerate(line.sentences):
        if cues.HYPOTHETICALS.occur_in(sentence.form):
            break
        if kind := _kind_of(line.sentences, index):
            found.append((_PRECEDENCE.index(kind), index))
    if not found:
        return None
    rank, index = min(found)
    if line.end - line.start <= _MAX_TEXT // 2:
        return _PRECEDENCE[rank], line.start, line.end
    context = line.sentences[index : index + 2]
    return _PRECEDENCE[rank], context[0].start, context[-1].end


def _kind_of(sentences: list[Sentence], index: int) -> str | None:
    sentence = sentences[index]
    if sentence.is_question:
        is_request = cues.REQUESTS.open(sentence.form) and cues.STANDING.occur_in(sentence.form)
        return PROPOSAL if is_request else None
    answers_itself = index > 0 and sentences[index - 1].is_question
    if not answers_itself and shapes.is_correction(sentence, sentences[index + 1 :]):
        return CORRECTION
    if cues.HEARSAY.occur_in(sentence.form):
        return None
    if shapes.is_grant(sentence):
        return GRANT
    return PROPOSAL if shapes.is_standing(sentence) else None


def _end_of_list(prompt: str, end: int) -> int:
    """A rule that ends in a colon goes on to the end of the paragraph below it."""
    if not prompt.endswith((":", "："), 0, end):
        return end
    below = prompt[end : end + _MAX_TEXT]
    return end + len(below) - len(below.lstrip()) + len(below.lstrip().partition("\n\n")[0])
