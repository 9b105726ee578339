"""The syntax of a `forbidden` entry: a plain term, an escaped literal or a regex."""

from __future__ import annotations

from epitype.base.text import is_word_char, lower

MAX_PATTERN_CHARS = 1024

_PLAIN_PUNCTUATION = str.maketrans("", "", " -_./@")
_SPECIAL = frozenset("\\.^$*+?{}[]|()")
_ANY_CASE = "(?i)"
_WORD_START = "(?<![A-Za-z0-9])"
_WORD_END = "(?![A-Za-z0-9])"


def is_plain(entry: str) -> bool:
    return entry.translate(_PLAIN_PUNCTUATION).isalnum()


def from_literal(literal: str) -> str:
    """The entry that matches `literal` as whole words, in any letter case."""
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


def needle(entry: str) -> str:
    """Lower-case text that every match contains, so that most regexes are never compiled."""
    if is_plain(entry):
        return max(lower(entry).split(), key=len)
    if label(entry) != entry:
        return lower(label(entry))
    return regex_needle(entry)


def regex_needle(pattern: str) -> str:
    return lower(max(_required_runs(pattern), key=len))


def _required_runs(pattern: str) -> list[str]:
    """Runs of literal characters outside every group, class and repeat."""
    pattern = pattern.removeprefix(_ANY_CASE)
    if pattern.startswith("(?") and pattern[2:3].isalpha() and pattern[2] != "P":
        return [""]  # other flags may change what a literal means
    runs, depth, position = [""], 0, 0
    while position < len(pattern):
        char, literal = pattern[position], ""
        position += 1
        if char == "\\":
            escaped = pattern[position : position + 1]
            position += 1
            if escaped.isalnum() and escaped not in "bBsSwWdDAZnt":
                return [""]
            literal = "" if escaped.isalnum() else escaped
        elif char == "[":
            position = _end_of_class(pattern, position)
        elif char in "()":
            depth += 1 if char == "(" else -1
        elif char == "|" and depth == 0:
            return [""]
        elif char in "*?{":
            runs[-1] = runs[-1][:-1]
            if char == "{":
                while pattern[position : position + 1] in tuple("0123456789,}"):
                    position += 1
        elif char not in _SPECIAL:
            literal = char
        if literal and depth == 0:
            runs[-1] += literal
        else:
            runs.append("")
    return runs


def _end_of_class(pattern: str, position: int) -> int:
    position += pattern.startswith("^", position)
    position += pattern.startswith("]", position)
    while position < len(pattern) and pattern[position] != "]":
        position += 2 if pattern[position] == "\\" else 1
    return position + 1
