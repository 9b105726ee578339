"""Dividing a file into code, strings, and text that nothing runs."""

from __future__ import annotations

from bisect import bisect_left

from epitype.bans import wording
from epitype.bans.syntax import INERT, MARKDOWN, UNKNOWN, Syntax, syntax_named
from epitype.base.startup import Iterator, Sequence
from epitype.language import prose

# Where the region ends, what it is, and its language. Each starts where the last one ended.
Region = tuple[int, str, Syntax]

CODE, STRING, COMMENT = "code", "string", "comment"

# Comments in form only: some tool acts on them.
_ACTED_ON = ("#!/", "#! /", "#[", "# syntax=", "//go:", "/// <reference")
# What opens a template or a heredoc, and then a regex literal.
_OTHER_OPENERS = {"js": "` /", "html": "`", "rb": "<<", "php": "<<", "tf": "<<"}
_LABEL_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"
_HAVE_DOCSTRINGS = ("py", "ex")
_TRANSCRIPT_FENCES = ("console", "shell-session", "terminal")


def regions(text: str, syntax: Syntax, offsets: Sequence[int]) -> Iterator[Region]:
    """The regions of `text` in order. Lines that hold none of `offsets` may be called code."""
    return _markdown(text) if syntax is MARKDOWN else _source(text, syntax, offsets)


def _source(text: str, syntax: Syntax, offsets: Sequence[int]) -> Iterator[Region]:
    scanner, size, goal = _Scanner(text, syntax), len(text), -1
    while scanner.position < size:
        if scanner.position > goal:
            index = bisect_left(offsets, scanner.position)
            goal = scanner.leap(offsets[index] if index < len(offsets) else size)
        start, kind = scanner.advance()
        if kind != CODE:
            yield start, CODE, syntax
            yield scanner.position, kind, syntax
    yield size, CODE, syntax


class _Scanner:
    """What is left open was no opening: it stays code, and hides nothing after it."""

    def __init__(self, text: str, syntax: Syntax) -> None:
        self.position = 0
        self._text = text
        self._syntax = syntax
        others = _OTHER_OPENERS.get(syntax.name, "").split()
        self._long = [*syntax.raw, *syntax.long_quotes, *syntax.blocks, *others[:1]]
        markers = [*self._long, *syntax.line_comments, *syntax.quotes, *others[1:]]
        # Longer markers come first, so that they win a tie with their own first character.
        self._markers = sorted(markers, key=len, reverse=True)
        self._found: dict[str, int] = {}
        self._braces: list[int] = []  # how many are open in each `${` that is open

    def leap(self, offset: int) -> int:
        """Skip to the line of `offset`, or of what may run into it. Returns that place."""
        goal = min([offset, *(self._next(marker, self.position) for marker in self._long)])
        if not self._braces:
            self.position = max(self.position, self._text.rfind("\n", self.position, goal))
        return goal

    def advance(self) -> tuple[int, str]:
        """Move past the next marker and what it opens. Returns its start and kind."""
        markers = [*self._markers, "{", "}"] if self._braces else self._markers
        starts = [self._next(marker, self.position) for marker in markers]
        start = min(starts)
        marker = markers[starts.index(start)]
        is_live = start < len(self._text) and self._text[start - 1 : start] != "\\"
        end, kind = self._read(start, marker) if is_live else (-1, CODE)
        self.position = end if end >= 0 else start + 1
        return start, kind if end >= 0 else CODE

    def _next(self, marker: str, position: int) -> int:
        """Where `marker` next stands, or the text's length. No stretch is searched twice."""
        if self._found.get(marker, -1) < position:
            self._found[marker] = self._text.find(marker, position) % (len(self._text) + 1)
        return self._found[marker]

    def _past(self, closer: str, position: int, escapes: bool = False) -> int:
        """The offset just past the next `closer`, or -1."""
        text = self._text
        while (found := self._next(closer, position)) < len(text):
            slashes = found
            while escapes and slashes > position and text[slashes - 1] == "\\":
                slashes -= 1
            if (found - slashes) % 2 == 0:
                return found + len(closer)
            position = found + 1
        return -1

    def _read(self, start: int, marker: str) -> tuple[int, str]:
        text, syntax, body = self._text, self._syntax, start + len(marker)
        previous = text[start - 1] if start else "\n"
        if marker in syntax.raw:
            closer = syntax.raw[marker]
            if marker == 'R"':  # C++ lets the writer choose: R"sql(...)sql"
                label, bracket, _ = text[body : body + 17].partition("(")
                closer = f'){label}"' if bracket else "\0"
            end = self._past(closer, body)
            while marker[0] == "@" and end >= 0 and text.startswith('"', end):  # C# doubles it
                end = self._past('"', end + 1)
            return end, STRING
        if marker in syntax.blocks:
            return self._past(syntax.blocks[marker], body), COMMENT
        if marker in syntax.line_comments:
            is_code = _is_inside_word(previous, marker, syntax) or text.startswith(_ACTED_ON, start)
            return (body, CODE) if is_code else (self._next("\n", start), COMMENT)
        if marker in syntax.long_quotes:
            is_doc = syntax.name in _HAVE_DOCSTRINGS and _is_docstring(text, start)
            return self._past(marker, body, escapes=True), COMMENT if is_doc else STRING
        if marker == "<<":
            return self._heredoc(body), STRING
        if marker in "`{}":
            return self._template(body, marker), STRING
        if not _opens_quote(text[max(start - 8, 0) : start], marker, syntax):
            return -1, CODE
        end = self._past(marker, body, escapes=True)
        is_doc = syntax.name in _HAVE_DOCSTRINGS and _is_summary(text, start, end)
        return end if end <= self._next("\n", start) else -1, COMMENT if is_doc else STRING

    def _heredoc(self, body: int) -> int:
        opening = self._text[body : body + 40].lstrip("<~-'\"")
        label = opening[: len(opening) - len(opening.lstrip(_LABEL_LETTERS))]
        return self._past(label, self._next("\n", body)) if label[:1].isalpha() else -1

    def _template(self, body: int, marker: str) -> int:
        """The end of a stretch of a JavaScript template: its last mark, or the next `${`."""
        if marker != "`":
            self._braces[-1] += 1 if marker == "{" else -1
            if self._braces[-1]:
                return -1
            self._braces.pop()
        end, hole = self._past("`", body, escapes=True), self._past("${", body, escapes=True)
        if 0 <= hole < end:
            self._braces.append(1)
            return hole
        return end


def _opens_quote(before: str, mark: str, syntax: Syntax) -> bool:
    """False for an apostrophe, and for a slash that starts no regex."""
    if mark == "/":
        return before.rstrip(" ").endswith((*"(,=:[!&|?", "=>", "return"))
    return mark != "'" or syntax.name == "py" or not before[-1:].isalnum()


def _is_inside_word(previous: str, marker: str, syntax: Syntax) -> bool:
    """`$#`, `page#top` and `https://` open no comment."""
    if syntax.family == "script":
        return not previous.isspace() and previous not in "\ufeff,{"
    return marker == "//" and previous == ":"


def _is_docstring(text: str, start: int) -> bool:
    """True if the string that opens at `start` is a statement of its own."""
    earlier, _, indent = text[max(start - 200, 0) : start].rpartition("\n")
    if indent.strip() in ("@doc", "@moduledoc"):
        return True
    last_line = earlier.rstrip().rpartition("\n")[2].partition("#")[0].rstrip()
    return indent.strip(" \t\ufeff") in ("", "r", "u") and not last_line.endswith(tuple("([,=+\\%"))


def _is_summary(text: str, start: int, end: int) -> bool:
    """True for a docstring in single quote marks: alone on the line after a signature."""
    if not text.startswith("\n", end):
        return False
    return text[max(start - 40, 0) : start].rstrip(" ").endswith("):\n")


def _markdown(text: str) -> Iterator[Region]:
    prose_start = 0
    for fence in prose.fences(text):
        opening, (start, end) = fence.span[0], fence.body
        yield start, COMMENT, MARKDOWN
        is_warning = wording.introduces_bad_example(text[max(prose_start, opening - 300) : opening])
        if not is_warning:
            for stop, kind, syntax in _fenced(text[start:end], fence.label):
                yield start + stop, kind, syntax
        prose_start = end
    yield len(text), COMMENT, MARKDOWN


def _fenced(body: str, label: str) -> Iterator[Region]:
    syntax = syntax_named(label)
    if syntax in (INERT, MARKDOWN):
        yield len(body), COMMENT, syntax
    elif body.lstrip().startswith("$ ") or (label in _TRANSCRIPT_FENCES and "$ " in body):
        position = 0
        for line in body.splitlines(keepends=True):
            position += len(line)
            yield position, CODE if line.lstrip().startswith("$ ") else COMMENT, UNKNOWN
    else:
        yield from _source(body, syntax, range(len(body)))
