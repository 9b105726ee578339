"""Deciding whether a prompt holds something worth keeping, and which words."""

from __future__ import annotations

from epitype.capture import shapes
from epitype.capture.own_words import BORROWED, is_machine_message, mask_borrowed
from epitype.capture.sentences import Sentence, is_output, mask_inline, sentences_of
from epitype.capture.shapes import CORRECTION, GRANT, PROPOSAL, RULING

_MAX_READ = 4000  # characters of the person's own; nobody types more, so the rest was pasted
_MAX_TEXT = 600
_PRECEDENCE = (RULING, GRANT, CORRECTION, PROPOSAL)


class Capture:
    """`kind` is ruling, correction, grant or proposal. `text` is a substring of the prompt."""

    __slots__ = ("kind", "text")

    def __init__(self, kind: str, text: str) -> None:
        self.kind = kind
        self.text = text

    def __repr__(self) -> str:
        return f"Capture({self.kind!r}, {self.text!r})"


class _Line:
    """A line of the prompt that holds some of the person's own words; the rest is masked."""

    __slots__ = ("end", "opens_paragraph", "sentences", "start", "text")

    def __init__(self, text: str, start: int, opens_paragraph: bool) -> None:
        self.text = mask_inline(text)
        self.start = start
        self.end = start + len(text)
        self.opens_paragraph = opens_paragraph
        self.sentences = sentences_of(self.text, start)


def classify(prompt: str) -> Capture | None:
    if is_machine_message(prompt):
        return None
    masked = mask_borrowed(prompt)
    lines = _without_pastes(_own_lines(masked))
    sentences = [sentence for line in lines for sentence in line.sentences]
    if any(sentence.words.RETRACTIONS.occur_in(sentence.form) for sentence in sentences):
        return None
    is_about_a_task = _is_about_a_task(sentences)
    found = [
        find
        for line in lines
        if (find := _arrow_reply(prompt, masked, line) or _statement(line, is_about_a_task))
    ]
    if not found or _holds_secret(prompt):
        return None
    kind = min((kind for kind, _, _ in found), key=_PRECEDENCE.index)
    spans = [(start, end) for other, start, end in found if other == kind]
    start = spans[0][0]
    end = max(spans[0][1], *(end if end - start <= _MAX_TEXT else 0 for _, end in spans))
    return Capture(kind, prompt[start : _end_of_list(prompt, end)].strip())


def _holds_secret(prompt: str) -> bool:
    from epitype.secret_scan import may_hold_secret  # most prompts never get this far

    return may_hold_secret(prompt)


def _own_lines(masked: str) -> list[_Line]:
    lines, position, budget, after_gap = [], 0, _MAX_READ, True
    for text in masked.split("\n"):
        size = len(text) - text.count(BORROWED)
        budget -= size
        if budget < 0:
            break
        if len(text) > _MAX_READ:  # a long paste within the line: keep what comes after it
            cut = text.rfind(BORROWED)
            position, text = position + cut, text[cut:]
        is_blank = not text.strip(BORROWED + " \t\r")
        if not (is_blank or is_output(text)):
            lines.append(_Line(text.rstrip(), position, after_gap))
        position, after_gap = position + len(text) + 1, is_blank
    return lines


def _without_pastes(lines: list[_Line]) -> list[_Line]:
    """Drop what follows a lead-in such as "the vendor sent this:"."""
    for number, line in enumerate(lines):
        for index, sentence in enumerate(line.sentences):
            if not shapes.introduces_paste(sentence):
                continue
            later = lines[number + 1 :]
            # If the paste was fenced or recognised as output, the person's words resume after it.
            is_marked = later and sentence.end == line.end and later[0].start > line.end + 8
            if not is_marked:
                line.sentences, line.text = line.sentences[:index], ""
                return lines[: number + 1]
    return lines


def _is_about_a_task(sentences: list[Sentence]) -> bool:
    return any(sentence.words.TASKS.open(sentence.form) for sentence in sentences[:1]) or any(
        sentence.is_question or sentence.words.SYMPTOMS.occur_in(sentence.form)
        for sentence in sentences
    )


def _arrow_reply(prompt: str, masked: str, line: _Line) -> tuple[str, int, int] | None:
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


def _statement(line: _Line, is_about_a_task: bool) -> tuple[str, int, int] | None:
    found = []
    for index, sentence in enumerate(line.sentences):
        if sentence.words.HYPOTHETICALS.occur_in(sentence.form):
            break
        if kind := _kind_of(line.sentences, index, is_about_a_task):
            found.append((_PRECEDENCE.index(kind), index))
    if not found:
        return None
    rank, index = min(found)
    if line.end - line.start <= _MAX_TEXT // 2 and line.text:
        return _PRECEDENCE[rank], line.start, line.end
    context = line.sentences[index : index + 2]
    return _PRECEDENCE[rank], context[0].start, context[-1].end


def _kind_of(sentences: list[Sentence], index: int, is_about_a_task: bool) -> str | None:
    sentence = sentences[index]
    words = sentence.words
    if sentence.is_question:
        is_request = words.REQUESTS.open(sentence.form) and words.STANDING.occur_in(sentence.form)
        return PROPOSAL if is_request else None
    answers_itself = index > 0 and sentences[index - 1].is_question
    if not answers_itself and shapes.is_correction(sentence, sentences[index + 1 :]):
        return CORRECTION
    if shapes.is_someone_elses(sentence):
        return None
    if shapes.is_grant(sentence):
        return GRANT
    return PROPOSAL if shapes.is_standing(sentence, is_about_a_task) else None


def _end_of_list(prompt: str, end: int) -> int:
    """A rule that ends in a colon goes on to the end of the paragraph below it."""
    if not prompt.endswith((":", "："), 0, end):
        return end
    below = prompt[end : end + _MAX_TEXT]
    return end + len(below) - len(below.lstrip()) + len(below.lstrip().partition("\n\n")[0])
