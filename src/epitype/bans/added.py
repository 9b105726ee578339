"""The uses of a rejected option that one write adds to a file."""

from __future__ import annotations

from epitype.bans import names, places, regions, wording
from epitype.bans.names import Ban, Match
from epitype.bans.site import Site
from epitype.bans.syntax import (
    INERT,
    MARKDOWN,
    UNKNOWN,
    Syntax,
    is_lock_file,
    is_manifest,
    syntax_of,
)
from epitype.base.startup import Iterator
from epitype.base.text import Span, end_of_line
from epitype.language.terms import Term

MAX_JUDGED = 3000  # matches in one write, outside comments and prose; any after them pass
_MAX_COMPARED = 50  # removed lines among which the original of an edited line is sought
_TOOL_FILES = ("lock", "config", "toml", "rc", "file")  # `poetry.lock`, `next.config.js`

_Found = tuple[Match, str, Span]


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
    syntax, ban = syntax_of(path), Ban(term)
    if syntax is INERT:
        return []
    named = _uses_in_name(path, ban) if before is None and syntax is not MARKDOWN else []
    fresh, gone = _changed_lines(path, before or "", after, ban)
    return named + _without_edited(_uses_among(fresh, path), _uses_among(gone, path))


def is_too_much(path: str, text: str, term: Term, before: str | None = None) -> bool:
    """Whether `added_uses` leaves matches unread when `text` takes the place of `before`."""
    if len(text) <= MAX_JUDGED:
        return False
    fresh, _ = _changed_lines(path, before or "", text, Ban(term))
    return len(_live_matches(fresh)) > MAX_JUDGED


def mentions_in(path: str, text: str, term: Term) -> Iterator[tuple[Use, str]]:
    """The first mention on each line of a whole file, and why the line has no use, or else ""."""
    syntax, ban = syntax_of(path), Ban(term)
    unread = "prose or data" if syntax is INERT else "a lock file" if is_lock_file(path) else ""
    text = text.replace("\r\n", "\n")
    for line in _lines(text, ban.find(text)[:MAX_JUDGED], UNKNOWN if unread else syntax):
        matched, whys = zip(*(line.judge(each, path) for each in line.matches), strict=True)
        yield Use(line.number, line.text, matched[0]), unread or (whys[0] if all(whys) else "")


def _changed_lines(path: str, old: str, new: str, ban: Ban) -> tuple[list[_Line], list[_Line]]:
    """The lines with a match outside comments that only the new text has, and only the old."""
    syntax = syntax_of(path)
    if syntax is INERT or is_lock_file(path):
        return [], []
    old, new = old.replace("\r\n", "\n"), new.replace("\r\n", "\n")
    # A pattern can reach into the lines that stayed; a name is sought only where they differ.
    head, tail = (0, 0) if ban.name.kind == names.REGEX else _shared_ends(old, new)
    lines = _live_lines(new, _find_between(ban, new, head, tail), syntax)
    if not lines:
        return [], []
    return _without_shared(lines, _live_lines(old, _find_between(ban, old, head, tail), syntax))


def _shared_ends(old: str, new: str) -> tuple[int, int]:
    """How many characters of whole lines the texts share at their start, and at their end."""
    head = new.rfind("\n", 0, _shared_length(old, new)) + 1
    shared = _shared_length(old[head:][::-1], new[head:][::-1])
    return head, len(new) - end_of_line(new, len(new) - shared)


def _shared_length(left: str, right: str) -> int:
    length, most = 0, min(len(left), len(right))
    for step in (4096, 64, 1):
        while length + step <= most and left.startswith(right[length : length + step], length):
            length += step
    return length


def _find_between(ban: Ban, text: str, head: int, tail: int) -> list[Match]:
    found = ban.find(text[head : len(text) - tail])
    return [(head + start, head + end, name) for start, end, name in found]


def _uses_in_name(path: str, ban: Ban) -> list[Use]:
    if ban.name.word in names.REGISTRIES:
        return []  # pnpm reads `.npmrc` too
    # `.yarnrc` and `helmfile.yaml` are named after their tool.
    spaced = (path + ".").replace("rc.", " rc.").replace("file.", " file.")
    for text in (path, spaced) if ban.name.term.is_plain else (path,):
        for start, end, name in ban.find(text):
            head, tail = text[:start].rpartition("/")[2], text[end:]
            is_tools = not head.strip(".") and tail[1:].partition(".")[0] in _TOOL_FILES
            if is_tools if name.kind == names.WORD else not wording.name_rejects(head, tail):
                return [Use(0, path, text[start:end])]
    return []


class _Line:
    """A line's matches, each with the kind and span of the region that it lies in."""

    __slots__ = ("matches", "number", "source", "syntax", "text")

    def __init__(self, source: str, number: int, text: str, syntax: Syntax) -> None:
        self.source = source
        self.number = number
        self.text = text
        self.syntax = syntax
        self.matches: list[_Found] = []

    def judge(self, found: _Found, path: str) -> tuple[str, str]:
        """The text of one match, and why it is no use; "" if it is one."""
        (start, end, name), kind, region = found
        if kind == regions.COMMENT:
            why = "prose" if self.syntax is MARKDOWN else "a comment"
        else:
            string = region if kind == regions.STRING else None
            site = Site(self.source, (start, end), self.syntax, string, is_manifest(path))
            why = places.why_no_use(site, name)
        return self.source[start:end], why


def _lines(source: str, matches: list[Match], syntax: Syntax) -> list[_Line]:
    lines: list[_Line] = []
    # A pattern may begin with the white space before what it is about.
    starts = [min(end - len(source[start:end].lstrip()), end - 1) for start, end, _ in matches]
    upcoming = regions.regions(source, syntax, starts)
    region_start, region_end, kind = 0, 0, regions.CODE
    number, line_end = 1, -1
    for start, (_, end, name) in zip(starts, matches, strict=True):
        while region_end <= start:
            region_start, (region_end, kind, syntax) = region_end, next(upcoming)
        if start > line_end:
            number += source.count("\n", max(line_end, 0), start)
            line_start = source.rfind("\n", 0, start) + 1
            line_end = end_of_line(source, start)
            lines.append(_Line(source, number, source[line_start:line_end], syntax))
        lines[-1].matches.append(((start, end, name), kind, (region_start, region_end)))
    return lines


def _live_lines(source: str, matches: list[Match], syntax: Syntax) -> list[_Line]:
    lines = _lines(source, matches, syntax)
    return [line for line in lines if any(kind != regions.COMMENT for _, kind, _ in line.matches)]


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


def _uses_among(lines: list[_Line], path: str) -> list[Use]:
    """One for each match, so that a line may be split without seeming to gain a use."""
    judged = ((line, line.judge(found, path)) for line, found in _live_matches(lines)[:MAX_JUDGED])
    return [Use(line.number, line.text, matched) for line, (matched, why) in judged if not why]


def _live_matches(lines: list[_Line]) -> list[tuple[_Line, _Found]]:
    return [(line, each) for line in lines for each in line.matches if each[1] != regions.COMMENT]


def _without_edited(fresh: list[Use], gone: list[Use]) -> list[Use]:
    """The first use on each line that is not a reworded form of a line that went."""
    by_line: dict[int, Use] = {}
    for use in fresh:
        by_line.setdefault(use.line, use)
    originals: dict[str, list[set[str]]] = {}
    for use in reversed(gone):
        originals.setdefault(use.matched.lower(), []).append(_vocabulary(use))
    return [u for u in by_line.values() if not _claim(u, originals.get(u.matched.lower(), []))]


def _claim(use: Use, originals: list[set[str]]) -> bool:
    """Remove the original of `use` from `originals`, if one shares enough of its words."""
    words = _vocabulary(use) if originals else set()
    for index in reversed(range(len(originals))[-_MAX_COMPARED:]):
        original = originals[index]
        if 3 * len(words & original) >= min(len(words), len(original)):
            del originals[index]
            return True
    return False


def _vocabulary(use: Use) -> set[str]:
    words = set(wording.words_of(use.text[:300])) - set(wording.words_of(use.matched))
    return {word for word in words if word.isalpha()}
