"""`forbidden_new_files`: files that may be edited, but not created."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries, NamedFiles

if TYPE_CHECKING:
    from epitype.turns.change import Change
    from epitype.turns.world import World

_HELP = "a glob of files that may be edited, but not created"


class ForbiddenNewFiles(NamedFiles, Check[Entries]):
    name = "forbidden_new_files"
    options = (Option("--forbid-new", "GLOB", name, _HELP),)
    example = "write {}"
    reads_text = False

    def describe(self, named: str) -> str:
        return f"creating {named}"

    def judge_write(self, value: Entries, change: Change, world: World) -> Iterator[Evidence]:
        if not (glob := self.matching(value, change.rel)):
            return
        old_name = world.place_of(change.write.source)[1] if change.is_renamed else ""
        if world.is_new(change) and not (old_name and self.matching(value, old_name)):
            yield Evidence(f"is a new `{glob}` file", glob, remedy="do without that file")


CHECK = ForbiddenNewFiles()
