"""Dividing a file into code, strings, and text that nothing runs."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.code import wording
from epitype.code.syntax import INERT, MARKDOWN, UNKNOWN, Syntax, syntax_named
from epitype.language import prose

# Where the region ends, what it is, and its language. Each starts where the last one ended.
Region = tuple[int, str, Syntax]

CODE, STRING, COMMENT = "code", "string", "comment"

# Comments in form only: some tool acts on them.
_DIRECTIVES = ("#!/", "#! /", "# syntax=", "//go:", "/// <reference")
_TRANSCRIPT_FENCES = ("console", "shell-session", "terminal")


def regions(text: str, syntax: Syntax) -> Iterator[Region]:
    """The regions of `text` in order, found only as far as the caller reads."""
    return _markdown(text) if syntax is MARKDOWN else _source(text, syntax)


def end_of_line(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _source(text: str, syntax: Syntax) -> Iterator[Region]:
    # Longer markers come first, so that they win a tie with their own first character.
    markers = [*syntax.long_quotes, *syntax.blocks, *syntax.line_comments, *syntax.quotes]
    size = len(text)
    upcoming = [text.find(marker) % (size + 1) for marker in markers]  # `size` if there is none
    position = 0
    while (start := min(upcoming, default=size)) < size:
        index = upcoming.index(start)
        marker = markers[index]
        if start >= position:
            end, kind = _region_at(text, start, marker, syntax)
            if kind != CODE:
                yield start, CODE, syntax
                yield end, kind, syntax
            position = end
        upcoming[index] = text.find(marker, position) % (size + 1)
    yield size, CODE, syntax


def _region_at(text: str, start: int, marker: str, syntax: Syntax) -> tuple[int, str]:
    body = start + len(marker)
    previous = text[start - 1] if start else "\n"
    if previous == "\\":
        return start + 1, CODE
    if marker in syntax.quotes:
        is_apostrophe = marker == "'" and syntax.family == "script" and previous.isalnum()
        end = -1 if is_apostrophe else _closing_quote(text, body, marker)
        if end < 0 or text.find("\n", body, end) >= 0:
            return body, CODE
        return end, COMMENT if syntax.has_docstrings and _is_summary(text, start, end) else STRING
    if marker in syntax.long_quotes:
        end = _closing_quote(text, body, marker) % (len(text) + 1)
        return end, COMMENT if syntax.has_docstrings and _is_docstring(text, start) else STRING
    if marker in syntax.blocks:
        end = text.find(syntax.blocks[marker], body)
        return (len(text) if end < 0 else end + len(syntax.blocks[marker])), COMMENT
    if _is_inside_word(previous, marker, syntax) or text.startswith(_DIRECTIVES, start):
        return body, CODE
    return end_of_line(text, start), COMMENT


def _is_inside_word(previous: str, marker: str, syntax: Syntax) -> bool:
    """`$#`, `page#top` and `https://` open no comment."""
    if syntax.family == "script":
        return not previous.isspace() and previous not in "\ufeff,{"
    return marker == "//" and previous == ":"


def _closing_quote(text: str, position: int, quote: str) -> int:
    """The offset just past the next `quote` that is not escaped, or -1."""
    while (found := text.find(quote, position)) >= 0:
        escapes = found
        while escapes > position and text[escapes - 1] == "\\":
            escapes -= 1
        if (found - escapes) % 2 == 0:
            return found + len(quote)
        position = found + 1
    return -1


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
        yield from _source(body, syntax)
