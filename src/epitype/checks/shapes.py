"""The shapes that entries take, each shared by several kinds of rule."""

from __future__ import annotations

from epitype.base import globs
from epitype.base.startup import Iterator
from epitype.base.text import Span
from epitype.checks.check import Check, Judgement
from epitype.language import keywords, patterns, terms
from epitype.rules.model import Rule
from epitype.shell import command_patterns


class Globs(Check):
    fix = "write a glob from the checkout's root, such as src/**/*.ts"

    def problem(self, entry: str) -> str | None:
        return globs.problem(entry)


class Texts(Check):
    """Plain words and punctuation match in any letter case; anything else is a regex."""

    fix = "correct the regex, escaping literal punctuation with a backslash"

    def problem(self, entry: str) -> str | None:
        return patterns.problem(_as_pattern(entry))

    def needles(self, entry: str) -> list[str]:
        found = keywords.of_entry(_as_pattern(entry))
        return [max(needle.split("'"), key=len) for needle in found]

    def label(self, entry: str) -> str:
        return patterns.label(entry)

    def find(self, entry: str, text: str) -> list[Span]:
        return terms.Term(_as_pattern(entry)).find(text.replace("’", "'") if "'" in entry else text)


def _as_pattern(entry: str) -> str:
    return patterns.from_literal(entry) if patterns.is_literal(entry) else entry


def line_at(text: str, position: int) -> str:
    start = text.rfind("\n", max(position - 200, 0), position) + 1
    return text[max(start, position - 200) : position + 200].partition("\n")[0]


class Commands(Check):
    fix = "give the leading words of one command, with * for anything"
    example = "run {}"

    def problem(self, entry: str) -> str | None:
        return command_patterns.problem(entry)

    def needles(self, entry: str) -> list[str]:
        return [command_patterns.keyword(entry)]


class NativeCommands(Commands):
    """Epitype never stops a command. These become the hosts' own rules, which do."""

    is_native = True
    heeds_paths = False
    why: str

    def judge_command(self, rule: Rule, entries: list[str], script: str) -> Iterator[Judgement]:
        for entry in entries:
            if command_patterns.occurs_in(entry, script):
                yield Judgement(self.why.format(entry), entry)
