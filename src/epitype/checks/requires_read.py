"""`requires_read`: files that an agent must have read in this session before it writes."""

from __future__ import annotations

from epitype.base import globs
from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries, Globs
from epitype.turns.change import BY_TOOL, Change

if TYPE_CHECKING:
    from epitype.turns.actions import Due
    from epitype.turns.world import World


class RequiresRead(Globs, Check[Entries]):
    name = "requires_read"
    options = (Option("--require-read", "PATH", name, "a file to read before the first write"),)
    example = "read {} then write {path}"
    blames = (BY_TOOL,)
    reads_text = False

    def describe(self, named: str) -> str:
        return f"without reading {named} first"

    def caveats(self, value: Entries, ruling: str, checkout: str) -> Iterator[str]:
        for entry in value:
            if not globs.exists(entry, checkout):
                yield f"`{entry}` does not exist, so nobody is asked to read it yet."

    def judge_write(self, value: Entries, change: Change, world: World) -> Iterator[Evidence]:
        if globs.matches_any(value, change.rel):
            return
        unread = (each for each in value if not world.has_read(each, change.checkout, change.write))
        if named := " and ".join(unread):
            remedy = f"read {named}, then write again"
            yield Evidence(f"is written before {named} was read", named, remedy=remedy)

    def judge_due(self, value: Entries, due: Due, world: World) -> Iterator[Evidence]:
        unread = (each for each in value if not world.has_read(each, due.checkout, None))
        if named := " and ".join(unread):
            remedy = f"read {named}, and see that your work follows it"
            yield Evidence(f"{due.cause}, and {named} has not been read", named, remedy=remedy)


CHECK = RequiresRead()
