"""`protected`: files that an agent must not create, edit, move or delete."""

from __future__ import annotations

from epitype.base import globs
from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.checks.check import BROKEN, UNKNOWN, Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries, Globs
from epitype.turns.change import BY_ANYONE, BY_HAND, BY_TOOL, Change

if TYPE_CHECKING:
    from epitype.turns.world import World


class Protected(Globs, Check[Entries]):
    name = "protected"
    options = (Option("--protect", "GLOB", name, "a glob of files that the agent must not touch"),)
    example = "write {}"
    blames = (BY_TOOL, BY_HAND, BY_ANYONE)  # what a generator has written over since is mended
    reads_text = False

    def describe(self, named: str) -> str:
        return f"changing {named}"

    def judge_write(self, value: Entries, change: Change, world: World) -> Iterator[Evidence]:
        result = UNKNOWN if change.by == BY_ANYONE else BROKEN  # a person or a generator may
        for glob in value:
            if globs.matches_any([glob], change.rel):
                remedy = "leave it as it is; if it is generated, run its generator"
                yield Evidence(f"is protected by `{glob}`", glob, remedy=remedy, result=result)


CHECK = Protected()
