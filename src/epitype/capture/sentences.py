"""A person's own lines as sentences, each in the plain form that phrase lists match."""

from __future__ import annotations

from epitype.base.text import is_cjk
from epitype.capture import english
from epitype.capture.phrases import Language
from epitype.language.prose import BORROWED

_INLINE_MARKS = (("`", "`"), ('"', '"'), ("“", "”"), ("「", "」"), ("『", "』"), ("‘", "’"))
_LOG_OPENERS = ("//", "/*", "# ", "$ ", "@@", "at ", "npm WARN", "npm ERR", "hint:", "remote:")
_LOG_LEVELS = (
    "ERROR",
    "WARN",
    "INFO",
    "DEBUG",
    "FATAL",
    "Error:",
    "error:",
    "warning:",
    "Warning:",
)


class Sentence:
    """`words` is the module of phrase lists for the sentence's language."""

    __slots__ = ("end", "form", "raw", "start", "whole_form", "words")

    def __init__(self, raw: str, start: int = 0) -> None:
        self.raw = raw
        self.start = start
        self.end = start + len(raw)
        self.words: Language = english
        if not raw.isascii() and sum(map(is_cjk, raw)) >= len(raw.split()) / 2:
            from epitype.capture import chinese

            self.words = chinese
        self.whole_form = self.words.plain_form(_unlisted(raw).replace(BORROWED, "x"))
        self.form = self.words.FILLERS.skip(self.whole_form)

    @property
    def is_question(self) -> bool:
        if self.raw.rstrip("!！)） ").endswith(("?", "？")):
            return True
        is_stated = self.raw.endswith((".", "。", "!")) and self.raw.isascii()
        return self.words.QUESTION_MARKERS.occur_in(self.form) or (
            not is_stated and self.words.QUESTION_OPENERS.open(self.form)
        )


def sentences_of(line: str, offset: int) -> list[Sentence]:
    marked = line
    for stop in ".!?":
        marked = marked.replace(stop + " ", stop + "\n")
    for stop in "。！？":
        marked = marked.replace(stop, "\n")
    marked = marked.replace("e.g.\n", "e.g. ").replace("i.e.\n", "i.e. ").replace("..\n", ".. ")
    sentences, start = [], 0
    for piece in marked.split("\n"):
        end = start + len(piece) + 1
        raw = line[start:end]
        if raw.strip():
            sentences.append(Sentence(raw.strip(), offset + start + len(raw) - len(raw.lstrip())))
        start = end
    return sentences


def mask_inline(line: str) -> str:
    """`line` with inline code and short quotations hidden: a name is never a cue."""
    for opener, closer in _INLINE_MARKS:
        start = line.find(opener)
        while start >= 0 and (end := line.find(closer, start + 1) + 1):
            line = line[:start] + BORROWED * (end - start) + line[end:]
            start = line.find(opener, end)
    start = (" " + line).find(" '")
    while start >= 0 and (end := _end_of_single_quote(line, start)):
        line = line[:start] + BORROWED * (end - start) + line[end:]
        start = (" " + line).find(" '", end)
    return line


def _end_of_single_quote(line: str, start: int) -> int:
    end = line.find("'", start + 1) + 1
    while end and line[end : end + 1].isalpha():  # an apostrophe
        end = line.find("'", end) + 1
    return end


def is_output(line: str) -> bool:
    """True for a line of code or of a log that was pasted without a fence."""
    bare = line.strip()
    has_timestamp = bare[:1] in "[0123456789" and sum(map(str.isdigit, bare[:12])) >= 6
    return (
        has_timestamp
        or bare.lstrip("[").startswith(_LOG_OPENERS + _LOG_LEVELS)
        or bare.endswith(("{", "}", ");"))
        or (line.startswith(("    ", "\t")) and not bare.startswith(("- ", "* ")))
    )


def _unlisted(raw: str) -> str:
    marker, _, rest = raw.partition(" ")
    is_marker = marker in ("-", "*", "•") or (marker[:-1].isdigit() and marker[-1] in ".)")
    return rest if is_marker and rest else raw
