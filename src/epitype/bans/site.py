"""One match in a file, and what stands around it."""

from __future__ import annotations

from epitype.bans.syntax import Syntax
from epitype.bans.wording import words_of
from epitype.base.text import Span

_LINE_REACH = 200  # of a minified line, only this much on either side of a match is read
_BLOCK_REACH = 3000
_COMMAND_BREAKS = ("&&", "||", "| ", ";", "$(", "-exec ")
_LIST_MARKS = str.maketrans("\"'`,[]\\", " " * 7)
STATEMENTS = frozenset(
    "def class function func fn async if elif else for while try catch except switch".split()
)


class Site:
    """`head` and `tail` are the rest of the line; `string` is the span of the one it is in."""

    def __init__(
        self, text: str, span: Span, syntax: Syntax, string: Span | None, in_manifest: bool = False
    ) -> None:
        start, end = span
        self.text = text
        self.span = span
        self.syntax = syntax
        self.in_string = string is not None
        self.in_manifest = in_manifest
        self.head = text[max(start - _LINE_REACH, 0) : start].rpartition("\n")[2]
        self.tail = text[end : end + _LINE_REACH].partition("\n")[0]
        self.matched = text[start:end]
        self._string = string or (0, len(text))
        self._start, self._end = start - len(self.head), end + len(self.tail)

    @property
    def line(self) -> str:
        return self.head + self.matched + self.tail

    @property
    def is_data(self) -> bool:
        """False for an identifier in a program."""
        return self.in_string or self.syntax.family != "code"

    def within_string(self) -> tuple[str, str]:
        """As much of `head` and of `tail` as lies inside the string, with its quote marks."""
        opening, closing = self._string
        return self.head[max(opening - self._start, 0) :], self.tail[: closing - self.span[1]]

    def touching(self, punctuation: str) -> tuple[str, str]:
        """The letters, digits and `punctuation` that adjoin the match, before and after it."""
        return _run(self.head[::-1], punctuation)[::-1], _run(self.tail, punctuation)

    def command_words(self) -> list[str]:
        """The words before the match, from the start of the simple command that it would be in."""
        command = self.head
        for line in self.lines_above() if self.syntax.family == "script" else ():
            if not line.endswith("\\"):
                break
            command = line + command
        for separator in _COMMAND_BREAKS:
            command = command.rpartition(separator)[2]
        return command.lstrip(" \t@-(").translate(_LIST_MARKS).split()

    def lines_above(self, reach: int = _BLOCK_REACH) -> list[str]:
        """Nearest first."""
        return self.text[max(self._start - reach, 0) : self._start].split("\n")[-2::-1]

    def lines_below(self) -> list[str]:
        return self.text[self._end : self._end + 600].split("\n")[1:]

    def headings(self) -> list[str]:
        """The lines that open the lists, maps and section around the match, innermost first."""
        headings: list[str] = []
        depth = indent_of(self.line)
        is_item = self.line.lstrip().startswith("- ")
        for line in self.lines_above():
            bare = line.strip()
            if line.startswith("[") and bare.endswith("]"):
                return [*headings, bare]
            if not bare or bare.startswith(("#", "//")):
                continue
            # YAML lets a list stand at the same depth as its key.
            indent = indent_of(line)
            if indent < depth or (indent == depth and is_item and not bare.startswith("- ")):
                if not STATEMENTS.isdisjoint(words_of(bare)[:2]) and self.syntax.family == "code":
                    break
                headings.append(bare)
                depth, is_item = indent, bare.startswith("- ")
                if depth == 0 and self.syntax.family == "code":
                    break
        return headings


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _run(text: str, punctuation: str) -> str:
    stops = (i for i, char in enumerate(text) if not (char.isalnum() or char in punctuation))
    return text[: next(stops, len(text))]
