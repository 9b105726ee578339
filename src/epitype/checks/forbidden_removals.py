"""`forbidden_removals`: texts whose count, over all the files that were changed, may not fall."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Iterator, Sequence
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries
from epitype.fields.texts import Texts, text_or_regex

if TYPE_CHECKING:
    from epitype.turns.actions import Recount

_HELP = "text or a regex of which a turn may not leave fewer than it found"
_REMEDY = "write back what you removed, or tell the owner why it has to go"
_MOST_FILES = 3


class ForbiddenRemovals(Texts, Check[Entries]):
    name = "forbidden_removals"
    options = (Option("--forbid-removal", "TEXT", name, _HELP, text_or_regex),)
    example = "given {path}: {} then write {path}"

    def describe(self, named: str) -> str:
        return f"removing {named}, unless it only moves"

    def count(self, entry: str, text: str) -> int:
        return len(self.find(entry, text))

    def judge_total(self, value: Entries, files: Sequence[Recount]) -> Iterator[Evidence]:
        for entry in value:
            if (lost := -sum(each.gained.get(entry, 0) for each in files)) > 0:
                rels = [each.rel for each in files if each.gained.get(entry, 0) < 0]
                named = ", ".join(rels[:_MOST_FILES]) + (" and more" if rels[_MOST_FILES:] else "")
                why = f"removes {lost:,} of {self.quoted(entry)} from {named}"
                yield Evidence(why, self.label(entry), remedy=_REMEDY)


CHECK = ForbiddenRemovals()
