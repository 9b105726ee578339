"""What is wrong with a card as a file. FAIL: it does not do what it says. WARN: it might not."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from epitype.base import files
from epitype.vault.card import MAX_CARD_BYTES, Card

FAIL, WARN = "FAIL", "WARN"

_SYNTAX = {
    "unclosed-frontmatter": (
        "the frontmatter is never closed",
        "add a line of `---` after its last field",
    ),
    "not-frontmatter": (
        "the opening block has no fields and is read as text",
        "add `name:` and `description:`",
    ),
    "unreadable-line": (
        "this line is not `key: value` and is ignored",
        "give it a key, or indent it",
    ),
    "repeated-key": ("`{}` is given twice", "keep one"),
    "unclosed-list": ("the list in `{}` is never closed", "add the `]`"),
    "loose-quotes": (
        "`{}` has unescaped quotes, which other readers reject",
        "escape the inner quotes",
    ),
}


class Finding(NamedTuple):
    level: str
    code: str
    path: str
    line: int
    message: str
    fix: str

    def __str__(self) -> str:
        return (
            f"{self.path}:{self.line}: {self.level} {self.code}: {self.message}. Fix: {self.fix}."
        )


def finding(card: Card, level: str, code: str, key: str, message: str, fix: str) -> Finding:
    return Finding(level, code, card.path, card.line_of(key), message, fix)


def of_file(card: Card) -> Iterator[Finding]:
    if len(card.text) >= MAX_CARD_BYTES // 4 and files.size_of(card.path) > MAX_CARD_BYTES:
        yield finding(card, WARN, "too-large", "", "only the first 1 MiB is read", "split the file")
    elif card.is_binary:
        level = FAIL if "decision_key" in card.text else WARN
        message = "this is not UTF-8 text and is ignored"
        yield finding(card, level, "binary-file", "", message, "save it as UTF-8, or remove it")
    elif card.has_stray_bytes:
        level = FAIL if "\ufffd" in card.get("forbidden") + card.get("paths") else WARN
        line = card.text.count("\n", 0, max(card.text.find("\ufffd"), 0)) + 1
        message = "the file is not UTF-8 text, and its stray bytes match nothing"
        yield Finding(level, "not-utf-8", card.path, line, message, "save it as UTF-8")


def of_syntax(card: Card) -> Iterator[Finding]:
    unread_key = card.frontmatter.closing < 0 and any(
        line.strip().lower().startswith("decision_key:")
        for line in card.text[:2000].split("```")[0].splitlines()
    )
    governs = card.kind in ("decision", "scar") or unread_key
    for line, code, subject in card.frontmatter.problems:
        message, fix = _SYNTAX[code]
        level = FAIL if governs and code != "loose-quotes" else WARN
        yield Finding(level, code, card.path, line + 1, message.format(subject), fix)
    if unread_key and not card.frontmatter.problems:
        message = "`decision_key` stands outside any frontmatter, so this rule is not in force"
        yield finding(
            card, WARN, "no-frontmatter", "", message, "start the file with a line of `---`"
        )
