"""The syntax of a `forbidden` entry: a plain term, an escaped literal or a regex."""

from __future__ import annotations

from epitype.base.text import is_word_char
from epitype.language.script import fold

MAX_PATTERN_CHARS = 1024

_PLAIN_PUNCTUATION = str.maketrans("", "", " -_./@")
_SPECIAL = frozenset("\\.^$*+?{}[]|()")
_ANY_CASE = "(?i)"
_WORD_START = "(?<![A-Za-z0-9])"
_WORD_END = "(?![A-Za-z0-9])"
_PRODUCT_SUFFIXES = ("db", "sql", ".js", "js")
_SHORTEST_ROOT = 5


def is_plain(entry: str) -> bool:
    return entry.translate(_PLAIN_PUNCTUATION).isalnum()


def from_literal(literal: str) -> str:
    """The entry that matches `literal` as whole words, in any letter case."""
    literal = literal.strip()
    if is_plain(literal):
        return literal
    escaped = "".join("\\" + char if char in _SPECIAL else char for char in literal)
    start = _WORD_START if is_word_char(literal[0]) else ""
    end = _WORD_END if is_word_char(literal[-1]) else ""
    return _ANY_CASE + start + escaped + end


def from_regex(pattern: str) -> str:
    """The entry for `pattern`, grouped if it would otherwise be read as a plain term."""
    return f"(?:{pattern})" if is_plain(pattern) else pattern


def label(entry: str) -> str:
    """The literal that `entry` was made from, or else `entry` itself."""
    if not entry.startswith(_ANY_CASE):
        return entry
    inner = entry.removeprefix(_ANY_CASE).removeprefix(_WORD_START).removesuffix(_WORD_END)
    literal = "\\".join(part.replace("\\", "") for part in inner.split("\\\\"))
    return literal if literal and from_literal(literal) == entry else entry


def problem(entry: str) -> str | None:
    """Why `entry` cannot be used as a `forbidden` entry, if it cannot."""
    if is_plain(entry):
        return None
    error = regex_problem(entry)
    if error is None:
        import re

        if re.fullmatch(entry, ""):
            return "it matches empty text"
    return error


def regex_problem(pattern: str) -> str | None:
    import re
    import warnings

    if len(pattern) > MAX_PATTERN_CHARS:
        return f"it is longer than {MAX_PATTERN_CHARS} characters"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        return str(error)
    return None


def is_literal(entry: str) -> bool:
    """True if nothing in `entry` but a full stop could mean something in a regex."""
    return _SPECIAL.isdisjoint(entry.replace(".", ""))


def is_same_option(entry: str, other: str) -> bool:
    """True for "MongoDB" and "mongoose", or "PostgreSQL" and "postgres": a shared root."""
    names = fold(label(entry)), fold(label(other))
    roots = [
        name.removesuffix(suffix)
        for name in names
        for suffix in _PRODUCT_SUFFIXES
        if name.endswith(suffix) and len(name) - len(suffix) >= _SHORTEST_ROOT
    ]
    return names[0] == names[1] or any(
        all(name.startswith(root) for name in names) for root in roots
    )
