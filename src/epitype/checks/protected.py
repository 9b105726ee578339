"""`protected`: files that an agent must not create, edit, move or delete."""

from __future__ import annotations

from epitype.base import globs
from epitype.base.startup import Iterator
from epitype.checks.check import Judgement, Option
from epitype.checks.shapes import Globs
from epitype.rules.change import Change
from epitype.rules.model import Rule


class Protected(Globs):
    field = "protected"
    shows_in = "files"
    options = (Option("--protect", "GLOB", field, "a glob of files that the agent must not touch"),)
    example = "write {}"
    fails_without_author = False  # a person, or a generator, may change them

    def describe(self, rule: Rule, named: str) -> str:
        return f"creating, editing, moving or deleting {named}"

    def watches(self, entries: list[str], rel: str, by_hand: bool) -> bool:
        return by_hand and globs.matches_any(entries, rel)

    def judge_change(self, rule: Rule, entries: list[str], change: Change) -> Iterator[Judgement]:
        for glob in entries:
            if globs.matches_any([glob], change.rel):
                remedy = "leave it as it is; if it is generated, run its generator"
                yield Judgement(f"is protected by `{glob}`", glob, remedy=remedy)


CHECK = Protected()
