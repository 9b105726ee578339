"""`requires_change`: files that must change along with others, such as tests or a changelog."""

from __future__ import annotations

from epitype.base import globs
from epitype.base.startup import Iterator
from epitype.checks.check import Judgement, Option
from epitype.checks.owed import Owed
from epitype.checks.shapes import Globs
from epitype.rules.model import Rule
from epitype.rules.turn import Deed, Turn


class RequiresChange(Owed, Globs):
    field = "requires_change"
    options = (
        Option("--require-change", "GLOB", field, "a glob of files, one of which must change too"),
    )
    example = "write {path} then write {}"
    judges_diffs = True
    pays_once = True

    def loosens(self, old: list[str], new: list[str]) -> bool:
        """Any one of its globs will do, so a further one asks for less."""
        return bool(old) and not (new and set(new) <= set(old))

    def describe(self, rule: Rule, named: str) -> str:
        return f"{self.occasion(rule)} without a change to {named}"

    def is_paid_unseen(self, entries: list[str], turn: Turn) -> bool:
        return turn.touched(entries)

    def unpaid(
        self, rule: Rule, entries: list[str], cause: str, before: list[Deed], after: list[Deed]
    ) -> Iterator[Judgement]:
        if not any(deed.rel and globs.matches_any(entries, deed.rel) for deed in before + after):
            wanted = " or ".join(entries)
            remedy = f"make the matching change in {wanted}, or say why none is needed"
            yield Judgement(f"{cause}, but nothing in {wanted}", wanted, remedy=remedy)


CHECK = RequiresChange()
