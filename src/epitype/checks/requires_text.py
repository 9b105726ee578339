"""`requires_text`: texts that each new file must hold, such as a licence header."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries
from epitype.fields.texts import RequiredTexts, text_or_regex
from epitype.turns.actions import FileChanged

if TYPE_CHECKING:
    from epitype.turns.change import Change
    from epitype.turns.world import World

_HELP = "text or a regex that each new file must hold"


class RequiresText(RequiredTexts, Check[Entries]):
    name = "requires_text"
    options = (Option("--require-text", "TEXT", name, _HELP, text_or_regex),)

    def describe(self, named: str) -> str:
        return f"creating a file without {named}"

    def judge_write(self, value: Entries, change: Change, world: World) -> Iterator[Evidence]:
        if change.is_renamed or not change.may_be_new():
            return
        text = change.texts()[1]  # an empty or a binary file has no place for any
        if not (text and (lacking := self.lacking(value, text)) and world.is_new(change)):
            return
        if not world.ignored([FileChanged(change.write, change.checkout, change.rel)]):
            yield Evidence(f"is a new file without {lacking}", lacking, remedy=f"add {lacking}")


CHECK = RequiresText()
