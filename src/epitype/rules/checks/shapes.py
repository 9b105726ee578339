"""The shapes that entries take, each shared by several kinds of rule."""

from __future__ import annotations

from epitype.base import globs
from epitype.rules.checks.check import Check


class Globs(Check):
    fix = "write a glob from the checkout's root, such as src/**/*.ts"

    def problem(self, entry: str) -> str | None:
        return globs.problem(entry)


class Commands(Check):
    fix = "give the leading words of one command, with * for anything"

    def problem(self, entry: str) -> str | None:
        from epitype.code import command_patterns

        return command_patterns.problem(entry)

    def needles(self, entry: str) -> list[str]:
        from epitype.code import command_patterns

        return [command_patterns.needle(entry)]

    def run_by(self, script: str, entries: list[str]) -> list[str]:
        from epitype.code import command_patterns

        return [entry for entry in entries if command_patterns.occurs_in(entry, script)]
