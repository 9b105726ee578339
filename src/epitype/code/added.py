"""The uses of a rejected option that one write adds to a file."""

from __future__ import annotations

from epitype.base.text import Span
from epitype.code import regions, wording
from epitype.code.mentions import Site, is_mention
from epitype.code.syntax import INERT, MARKDOWN, Syntax, is_lock_file, syntax_of
from epitype.language.terms import Term

_MAX_JUDGED = 2000  # past so many uses in one write, only comments are still told apart
_MAX_COMPARED = 50  # removed lines among which the original of an edited line is sought


class Use:
    """`line` counts from 1 in the new text; 0 means the file's name, which is then `text`."""

    __slots__ = ("line", "matched", "text")

    def __init__(self, line: int, text: str, matched: str) -> None:
        self.line = line
        self.text = text
        self.matched = matched

    def __repr__(self) -> str:
        return f"Use({self.line}, {self.text!r}, {self.matched!r})"


def added_uses(path: str, before: str | None, after: str, term: Term) -> list[Use]:
    """At most one use for each line. `before` is None for a new file."""
    syntax = syntax_of(path)
    if syntax is INERT:
        return []
    named = _uses_in_name(path, term) if before is None and syntax is not MARKDOWN else []
    if is_lock_file(path):
        return named
    old, new = (before or "").replace("\r\n", "\n"), after.replace("\r\n", "\n")
    # A pattern can reach into the lines that stayed; a plain term is sought only where they differ.
    head, tail = _shared_ends(old, new) if term.is_plain else (0, 0)
    matches = _find_between(term, new, head, tail)
    if not matches:
        return named
    earlier = _live_lines(old, _find_between(term, old, head, tail), syntax)
    fresh, gone = _without_shared(_live_lines(new, matches, syntax), earlier)
    return named + _without_edited(_uses_among(fresh), _uses_among(gone))


def _shared_ends(old: str, new: str) -> tuple[int, int]:
    """How many characters of whole lines the texts share at their start, and at their end."""
    head = new.rfind("\n", 0, _shared_length(old, new)) + 1
    shared = _shared_length(old[head:][::-1], new[head:][::-1])
    return head, len(new) - regions.end_of_line(new, len(new) - shared)


def _shared_length(left: str, right: str) -> int:
    length, most = 0, min(len(left), len(right))
    for step in (4096, 64, 1):
        while length + step <= most and left.startswith(right[length : length + step], length):
            length += step
    return length


def _find_between(term: Term, text: str, head: int, tail: int) -> list[Span]:
    return [(head + start, head + end) for start, end in term.find(text[head : len(text) - tail])]


def _uses_in_name(path: str, term: Term) -> list[Use]:
    # `.yarnrc` and `helmfile.yaml` are named after their tool.
    spaced = (path + ".").replace("rc.", " rc.").replace("file.", " file.")
    for name in (path, spaced) if term.is_plain else (path,):
        for start, end in term.find(name):
            if not wording.name_rejects(name[:start].rpartition("/")[2], name[end:]):
                return [Use(0, path, name[start:end])]
    return []


class _Line:
    """A line with matches outside comments: the span of each, and whether it is in a string."""

    __slots__ = ("matches", "number", "source", "syntax", "text")

    def __init__(self, source: str, number: int, text: str, syntax: Syntax) -> None:
        self.source = source
        self.number = number
        self.text = text
        self.syntax = syntax
        self.matches: list[tuple[int, int, bool]] = []


def _live_lines(source: str, matches: list[Span], syntax: Syntax) -> list[_Line]:
    lines: list[_Line] = []
    upcoming = regions.regions(source, syntax)
    region_end, kind = 0, regions.CODE
    number, line_end = 1, -1
    for start, end in matches:
        # A pattern may begin with the white space before what it is about.
        start = min(end - len(source[start:end].lstrip()), end - 1)
        while region_end <= start:
            region_end, kind, syntax = next(upcoming)
        if kind == regions.COMMENT:
            continue
        if start > line_end:
            number += source.count("\n", max(line_end, 0), start)
            line_start = source.rfind("\n", 0, start) + 1
            line_end = regions.end_of_line(source, start)
            lines.append(_Line(source, number, source[line_start:line_end], syntax))
        lines[-1].matches.append((start, end, kind == regions.STRING))
    return lines


def _without_shared(new: list[_Line], old: list[_Line]) -> tuple[list[_Line], list[_Line]]:
    """The lines that only one side has, wherever they stand and however they are spaced."""
    unclaimed: dict[str, list[_Line]] = {}
    for line in reversed(old):
        unclaimed.setdefault("".join(line.text.split()), []).append(line)
    fresh = []
    for line in new:
        if twins := unclaimed.get("".join(line.text.split())):
            twins.pop()
        else:
            fresh.append(line)
    return fresh, [line for twins in unclaimed.values() for line in twins]


def _uses_among(lines: list[_Line]) -> list[Use]:
    """One for each match, so that a line may be split without seeming to gain a use."""
    uses: list[Use] = []
    for line in lines:
        for start, end, in_string in line.matches:
            if len(uses) >= _MAX_JUDGED or not is_mention(
                Site(line.source, start, end, line.syntax, in_string)
            ):
                uses.append(Use(line.number, line.text, line.source[start:end]))
    return uses


def _without_edited(fresh: list[Use], gone: list[Use]) -> list[Use]:
    """The first use on each line that is not a reworded form of a line that went."""
    by_line: dict[int, Use] = {}
    for use in fresh:
        by_line.setdefault(use.line, use)
    originals = [_vocabulary(use) for use in reversed(gone)]
    return [use for use in by_line.values() if not (originals and _claim(use, originals))]


def _claim(use: Use, originals: list[set[str]]) -> bool:
    """Remove the original of `use` from `originals`, if one shares enough of its words."""
    words = _vocabulary(use)
    for index in reversed(range(len(originals))[-_MAX_COMPARED:]):
        original = originals[index]
        if 3 * len(words & original) >= min(len(words), len(original)):
            del originals[index]
            return True
    return False


def _vocabulary(use: Use) -> set[str]:
    words = set(wording.words_of(use.text[:300])) - set(wording.words_of(use.matched))
    return {word for word in words if word.isalpha()}
