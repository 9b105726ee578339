"""`requires_change`: files that must change along with others, such as tests or a changelog."""

from __future__ import annotations

from epitype.base import globs
from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries, Globs

if TYPE_CHECKING:
    from epitype.turns.actions import Due
    from epitype.turns.world import World


class RequiresChange(Globs, Check[Entries]):
    name = "requires_change"
    options = (
        Option("--require-change", "GLOB", name, "a glob of files, one of which must change too"),
    )
    example = "write {path} then write {}"

    def loosens(self, old: Entries, new: Entries) -> bool:
        """Any one of its globs will do, so a further one asks for less."""
        return bool(old) and not (new and set(new) <= set(old))

    def describe(self, named: str) -> str:
        return f"without changing {named} too"

    def judge_due(self, value: Entries, due: Due, world: World) -> Iterator[Evidence]:
        is_made = any(globs.matches_any(value, rel) for rel in due.changed)
        if not (is_made or world.generated(value, due.checkout)):
            wanted = " or ".join(value)
            remedy = f"make the matching change in {wanted}, or say why none is needed"
            yield Evidence(f"{due.cause}, but nothing in {wanted}", wanted, remedy=remedy)


CHECK = RequiresChange()
