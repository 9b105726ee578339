"""Cutting Markdown into passages: sentences of prose, table rows and lines of fenced text."""

from epitype.base.text import Span, is_cjk

PROSE = "prose"
ITEM = "list item"
HEADING = "heading"
ROW = "table row"
QUOTE = "block quote"
FENCED = "fenced"

# No real sentence exceeds these. They keep the work on each passage constant.
MOST_MENTIONS = 12
_LONGEST_PASSAGE = 500
_ABBREVIATIONS = ("e.g.", "i.e.", "vs.", "etc.", "cf.", "approx.")
_CLOSERS = "\"'”’」』)）*_`"
_QUOTE_PAIRS = {'"': '"', "“": "”", "「": "」", "『": "』", "`": "`", "‘": "’"}


class Passage:
    """A stretch of text that is read as one, and what the page around it says."""

    __slots__ = (
        "following",
        "header",
        "kind",
        "language",
        "lead",
        "opening",
        "preceding",
        "start",
        "text",
    )

    def __init__(self, text: str, start: int, kind: str, lead: str, language: str) -> None:
        self.text = text
        self.start = start
        self.kind = kind
        self.lead = lead  # the sentence or heading that introduces its list, table or fence
        self.language = language
        self.header = ""  # the first row of its table
        self.opening = ""  # the first sentence of the text, which tends to sum it up
        self.preceding = ""
        self.following = ""


def passages(text: str) -> list[Passage]:
    found: list[Passage] = []
    lead = fence = language = ""
    offset = 0
    for line in text.splitlines(keepends=True):
        start, offset = offset + len(line) - len(line.lstrip()), offset + len(line)
        line = line.strip()
        if fence and line.startswith(fence) and not line.strip(fence[0]):
            fence = language = ""
        elif not fence and (fence := _opening_fence(line)):
            language = line[len(fence) :].strip().lower().partition(" ")[0]
            if found and found[-1].kind == ITEM:
                lead = found[-1].text
        elif line:
            kind, marker = (FENCED, 0) if fence else _kind_of(line)
            for begin, end in _cut(line, marker, by_sentence=kind not in (FENCED, ROW)):
                found.append(Passage(line[begin:end], start + begin, kind, lead, language))
            if found and (kind in (PROSE, HEADING) or (kind == ITEM and line[-1] in ":：")):
                lead = found[-1].text
    _link_neighbours(found)
    return found


def locate(text: str, spans: list[Span]) -> list[tuple[Passage, list[Span]]]:
    """The sorted `spans`, grouped by the passage in which they start and made relative to it."""
    found = passages(text) or [Passage("", 0, PROSE, "", "")]
    groups: list[tuple[Passage, list[Span]]] = []
    at = 0
    for start, end in spans:
        while at + 1 < len(found) and found[at].start + len(found[at].text) <= start:
            at += 1
        passage = found[at]
        if not groups or groups[-1][0] is not passage:
            groups.append((passage, []))
        groups[-1][1].append((start - passage.start, end - passage.start))
    return groups


def quotations(sentence: str) -> list[Span]:
    """The outermost stretches in quotation marks or backticks, marks included."""
    found = []
    at = 0
    while at < len(sentence):
        end = _end_of_quotation(sentence, at)
        if end:
            found.append((at, end))
        at = end or at + 1
    return found


def is_question(sentence: str) -> bool:
    return sentence.rstrip(_CLOSERS + "!！ ").endswith(("?", "？"))


def _end_of_quotation(text: str, at: int) -> int:
    """Where the quotation that opens at `at` ends; 0 if none does."""
    closer = _QUOTE_PAIRS.get(text[at])
    return text.find(closer, at + 1, at + _LONGEST_PASSAGE) + 1 if closer else 0


def _opening_fence(line: str) -> str:
    if not line.startswith(("```", "~~~")):
        return ""
    info = line.lstrip(line[0])
    return "" if "```" in info else line[: len(line) - len(info)]


def _kind_of(line: str) -> tuple[str, int]:
    """What sort of line this is, and the width of the marker that says so."""
    if line[0] in ">|":
        return (QUOTE if line[0] == ">" else ROW), 1
    if (
        line.startswith("**")
        and line.find("**", 2) == len(line) - 2
        and line[-3] not in ".?!。？！"
    ):
        return HEADING, 0
    marker = line[:8].partition(" ")[0]
    if not marker.strip("#"):
        return HEADING, len(marker)
    if marker in ("-", "*", "+", "•") or (marker[:-1].isdigit() and marker[-1] in ".)、"):
        return ITEM, len(marker)
    return PROSE, 0


def _cut(line: str, start: int, by_sentence: bool) -> list[Span]:
    pieces = []
    while start < len(line):
        if line[start].isspace():
            start += 1
            continue
        limit = min(start + _LONGEST_PASSAGE, len(line))
        end = _end_of_sentence(line, start, limit) if by_sentence else limit
        pieces.append((start, end))
        start = end
    return pieces


def _end_of_sentence(line: str, at: int, limit: int) -> int:
    while at < limit:
        if line[at] in _QUOTE_PAIRS and (end := _end_of_quotation(line, at)):
            at = end
            if line[end - 2] in ".?!" and line[end : end + 2].istitle():
                return end
            continue
        at += 1
        if line[at - 1] in ".?!。？！":
            mark = line[at - 1]
            while at < limit and line[at] in "*_)）":
                at += 1
            following = line[at : at + 1]
            spaced = not following.strip() or is_cjk(following)
            if not mark.isascii() or (spaced and not line.endswith(_ABBREVIATIONS, 0, at)):
                return at
    return at


def _link_neighbours(found: list[Passage]) -> None:
    opening = next((passage for passage in found if passage.kind == PROSE), None)
    for before, after in zip(found, found[1:], strict=False):  # noqa: RUF007 - spares an import
        after.opening = opening.text if opening and opening.start < after.start else ""
        if before.kind == after.kind == ROW:
            after.header = before.header or before.text
        adjacent = after.start - before.start - len(before.text) <= 1
        if after.kind == PROSE or (after.kind == before.kind == ITEM and adjacent):
            before.following = after.text
            after.preceding = before.text
