"""Telling what a person wrote from what they pasted or quoted."""

from __future__ import annotations

from epitype.base.text import Span
from epitype.language import prose
from epitype.language.prose import BORROWED

_LOG_OPENERS = (
    "//", "/*", "# ", "$ ", "@@", "==>", "<==", "at ", "npm WARN", "npm ERR", "npm error",
    "ERROR", "WARN", "INFO", "DEBUG", "FATAL", "Error:", "error:", "warning:", "Warning:",
    "hint:", "remote:",
)  # fmt: skip
_LOG_MARKS = ("Error: ", "Warning: ", " INFO ", " WARN ", " ERROR ", " DEBUG ")
_LONGEST_NAME = 4  # words; a Chinese word is taken to be two characters


def own_words(prompt: str) -> str:
    """`prompt` without code fences, `>` quotes and long quotations."""
    pieces, position = [], 0
    for start, end in _borrowed_spans(prompt):
        # A line break, so that the words on either side never read as one clause.
        pieces += [prompt[position:start], "\n"]
        position = end
    return "".join([*pieces, prompt[position:]]).strip()


def mask_borrowed(prompt: str) -> str:
    """`prompt` with what `own_words` drops replaced by `BORROWED`, and no offset moved.

    A fence becomes a line of its own; a quotation stays part of its sentence.
    """
    pieces, position = [], 0
    for start, end in _borrowed_spans(prompt):
        mask = BORROWED * (end - start)
        if prompt.startswith(("```", "~~~"), start):
            mask = f"\n{mask[2:]}\n"
        pieces += [prompt[position:start], mask]
        position = end
    return "".join([*pieces, prompt[position:]])


def _borrowed_spans(prompt: str) -> list[Span]:
    spans: list[Span] = []
    for find in (_fences, prose.block_quotes, _quotations):
        found = list(find(prompt))
        prompt = prose.mask(prompt, found)
        spans += found
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start, last_end = merged.pop()
            end = max(end, last_end)
        merged.append((start, end))
    return merged


def _fences(text: str) -> list[Span]:
    spans = [fence.span for fence in prose.fences(text)]
    inline = prose.inline_code(prose.mask(text, spans))
    return spans + [span for span in inline if text.startswith("```", span[0])]


def _quotations(text: str) -> list[Span]:
    spans = prose.quotations(text)
    return [(start, end) for start, end in spans if _is_passage(text[start + 1 : end - 1][:200])]


def _is_passage(quoted: str) -> bool:
    wide = 0 if quoted.isascii() else sum(char >= "\u3000" for char in quoted)
    return len(quoted.split()) > _LONGEST_NAME or wide > 2 * _LONGEST_NAME


def is_output(line: str) -> bool:
    """True for a line of code or of a log that was pasted without a fence."""
    bare = line.strip()
    has_timestamp = bare[:1] in "[0123456789" and sum(map(str.isdigit, bare[:12])) >= 6
    has_clock = (
        bare.count(":", 0, 24) > 1 and bare[bare.find(":") - 2 :][:8].replace(":", "").isdigit()
    )
    is_tagged = bare.startswith("[") and bare.partition(" ")[0].endswith(("]", "]:"))  # [worker]
    return (
        has_timestamp
        or has_clock
        or is_tagged
        or bare.lstrip("[").startswith(_LOG_OPENERS)
        or any(map(bare.__contains__, _LOG_MARKS))
        or bare.endswith(("{", "}", ");", "not found"))
        or (line.startswith(("    ", "\t")) and not bare.startswith(("- ", "* ")))
    )
