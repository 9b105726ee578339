"""The layout of a message: sentences, code and quotations. Every scan is linear."""

from __future__ import annotations

from epitype.base.startup import Iterable, Iterator
from epitype.base.text import Span

BORROWED = "\0"  # stands for a character that is code, or someone else's

_CUT = "\x1e"
_STOPS = [
    *(f"{stop}{closer} " for stop in ".!?" for closer in ("", '"', "”", ")", "**")),
    *"\n。！？",
]
_ABBREVIATIONS = ("e.g. ", "i.e. ", "vs. ", "etc. ", ".. ")
_QUOTE_MARKS = (('"', '"'), ("“", "”"), ("「", "」"), ("『", "』"))


class Fence:
    """A block of fenced code. `span` takes in its marks, and `body` does not."""

    def __init__(self, label: str, span: Span, body: Span) -> None:
        self.label = label
        self.span = span
        self.body = body


def lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line, after the offset at which it starts."""
    start = 0
    for line in text.split("\n"):
        yield start, line
        start += len(line) + 1


def sentences(text: str) -> Iterator[Span]:
    """Each sentence, without the space around it. A line break always ends one."""
    marked = text.replace(_CUT, " ")
    for stop in _STOPS:
        marked = marked.replace(stop, stop + _CUT)
    start = end = 0
    for piece in marked.split(_CUT):
        end += len(piece)
        is_list_number = piece.strip("#*. \t").isdigit() and piece.endswith(" ")
        if end == len(text) or not (is_list_number or piece.endswith(_ABBREVIATIONS)):
            whole = text[start:end]
            if whole.strip():
                yield end - len(whole.lstrip()), start + len(whole.rstrip())
            start = end


def fences(text: str) -> Iterator[Fence]:
    """As in Markdown, but a mark may also end a line of text, as people type it in a chat.

    A fence that is left open runs to the end.
    """
    mark, label, opening, body = "", "", 0, 0
    for start, line in lines(text) if "```" in text or "~~~" in text else ():
        bare = line.strip()
        if mark:
            code = line.rstrip().rstrip(mark[0])
            if bare.endswith(mark) and mark not in code:
                end = start + len(code) if code.strip() else start
                yield Fence(label, (opening, start + len(line)), (body, end))
                mark = ""
        elif "```" in bare or bare.startswith("~~~"):
            char = "~" if bare.startswith("~~~") else "`"
            lead, _, rest = line.partition(char * 3)
            info = rest.lstrip(char).strip()
            if "`" not in lead + info and not (lead.strip() and " " in info):
                mark = char * (3 + len(rest) - len(rest.lstrip(char)))
                label = info.strip("{.}").partition(" ")[0]
                opening, body = start + len(lead), min(start + len(line) + 1, len(text))
    if mark:
        yield Fence(label, (opening, len(text)), (body, len(text)))


def inline_code(text: str) -> Iterator[Span]:
    """Each span of code within a line, with its backticks. Mask the fences first."""
    for offset, line in lines(text) if "`" in text else ():
        end = 0
        while (start := line.find("`", end)) >= 0:
            opening = line[start : start + 3]
            mark = opening[: len(opening) - len(opening.lstrip("`"))]
            if (end := line.find(mark, start + len(mark))) < 0:
                break
            end += len(mark)
            yield offset + start, offset + end


def block_quotes(text: str) -> Iterator[Span]:
    for start, line in lines(text):
        if line.lstrip().startswith((">", "＞")):
            yield start, start + len(line)


def quotations(text: str) -> Iterator[Span]:
    """What stands in quotation marks, with them. One that is left open is no quotation."""
    for opener, closer in _QUOTE_MARKS:
        end = 0
        while (start := text.find(opener, end)) >= 0:
            if opener == '"' and text[start - 1 : start].isdigit():  # inches
                end = start + 1
            elif end := text.find(closer, start + 1) + 1:
                yield start, end
            else:
                break


def mask(text: str, spans: Iterable[Span]) -> str:
    """`text` with `BORROWED` all over `spans`, which may overlap."""
    pieces, position = [], 0
    for start, end in sorted(spans):
        if end > position:
            pieces += [text[position:start], BORROWED * (end - max(start, position))]
            position = end
    return "".join([*pieces, text[position:]])


def mask_code(text: str) -> str:
    text = mask(text, (fence.span for fence in fences(text)))
    return mask(text, inline_code(text))


def own_prose(reply: str) -> str:
    """`reply` with one `…` for each stretch of code, block quote or quotation."""
    text = mask_code(reply)
    text = mask(text, block_quotes(text))
    text = mask(text, quotations(text))
    return "…".join(filter(None, text.split(BORROWED))).strip()


def is_question(sentence: str) -> bool:
    return sentence.rstrip("!！*_)） ").endswith(("?", "？"))
