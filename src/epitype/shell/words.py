"""The words of a command that stand for more than their text."""

from __future__ import annotations


class Unresolved(str):
    """Holds a variable or a substitution, whose value only the shell knew."""


class Wildcard(str):
    """Holds a glob or braces outside quotes."""


def tail_of(word: str, start: int) -> str:
    return type(word)(word[start:])


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.removesuffix("+").isidentifier()
