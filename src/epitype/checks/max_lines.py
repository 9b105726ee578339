"""`max_lines`: no change grows a file past this length. One that is longer may be edited."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.scalars import Limit

if TYPE_CHECKING:
    from epitype.turns.change import Change
    from epitype.turns.world import World


class MaxLines(Limit, Check[int]):
    name = "max_lines"
    options = (Option("--max-lines", "N", name, "the number of lines that no file may grow past"),)

    def describe(self, named: str) -> str:
        return f"growing a file past {named} lines"

    def judge_write(self, value: int, change: Change, world: World) -> Iterator[Evidence]:
        before, after = map(_length, change.whole_texts())
        if before <= value < after:
            why = f"grows to {after:,} lines, past the limit of {value:,}"
            yield Evidence(why, f"{after} lines", remedy="move a part of it into another file")


def _length(text: str | None) -> int:
    return text.removesuffix("\n").count("\n") + 1 if text else 0


CHECK = MaxLines()
