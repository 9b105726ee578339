"""Command patterns: the leading words of one simple command, where `*` stands for anything."""

from __future__ import annotations

from epitype.base import globs
from epitype.code.commands import Command, program_name, simple_commands

_SHELL_SYNTAX = frozenset("();&|<>`$\\\n")


def problem(pattern: str) -> str | None:
    if not pattern.isprintable() or not _SHELL_SYNTAX.isdisjoint(pattern):
        return "a pattern is the words of one command, without shell syntax"
    if pattern.count('"') % 2 or pattern.count("'") % 2 or not all(words_of(pattern) or [""]):
        return "its quotes are not closed, or hold nothing"
    if not pattern.strip("* "):
        return "it would match every command"
    return None


def words_of(pattern: str) -> list[str]:
    return next((command.words for command in simple_commands(pattern)), [])


def needle(pattern: str) -> str:
    return program_name(words_of(pattern)[0]).lower().partition("*")[0]


def matches(pattern: str, command: Command) -> bool:
    wanted = _line(words_of(pattern))
    return any(
        globs.fits(wanted, line) or globs.fits(wanted + " *", line)
        for words in filter(None, command.stages())
        for line in (_line(words), _line([program_name(words[0]), *words[1:]]))
    )


def occurs_in(pattern: str, script: str) -> bool:
    return any(matches(pattern, command) for command in simple_commands(script))


def _line(words: list[str]) -> str:
    """A space inside a quoted word does not end it."""
    return " ".join(word.replace(" ", "\0") for word in words).removeprefix("./")
