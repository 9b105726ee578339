"""`forbidden_text`: text that must not be added to a file, be it code, comment or prose."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.base.text import Span, clip
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries
from epitype.fields.texts import Texts, line_at, text_or_regex

if TYPE_CHECKING:
    from epitype.turns.change import Change
    from epitype.turns.world import World

_HELP = "text or a regex that no file may gain, comments too"
_COMMENT_MARKS = ("# ", "#\\s", "// ", "//\\s", "/* ", "<!--", "-- ")
_DIRECTIVES = tuple(
    """@ts- ts-ignore ts-nocheck ts-expect-error eslint-disable biome-ignore prettier-ignore noqa
    nolint nosec pragma: pylint: pyright: rubocop: swiftlint: TODO FIXME""".split()
)
_MOST_LINES = 100


class ForbiddenText(Texts, Check[Entries]):
    name = "forbidden_text"
    options = (Option("--forbid-text", "TEXT", name, _HELP, text_or_regex),)

    def takes_over(self, name: str, entry: str) -> bool:
        """`forbidden` reads code, so it would never see what stands only in comments or prose."""
        text = self.label(entry).removeprefix("(?i)").removeprefix("\\b")
        is_symbol = not any(char.isalnum() or char.isascii() for char in text)
        is_directive = text.lstrip("#/").startswith((*_DIRECTIVES, "type: ignore"))
        return name == "forbidden" and (
            is_symbol or is_directive or text.startswith(_COMMENT_MARKS)
        )

    def describe(self, named: str) -> str:
        return f"adding {named} to a file"

    def judge_write(self, value: Entries, change: Change, world: World) -> Iterator[Evidence]:
        before, after = (text or "" for text in change.texts())
        for entry in value:
            for start, end in self._added(entry, before, after)[:_MOST_LINES]:
                line, matched = line_at(after, start), after[start:end]
                number = after.count("\n", 0, start) + 1
                yield Evidence(f'adds "{clip(matched, 60)}"', matched, line, line=number)

    def _added(self, entry: str, before: str, after: str) -> list[Span]:
        """Rewording a line that has the text already adds none."""
        new = self.find(entry, after)
        old = self.find(entry, before) if new else []
        if len(new) <= len(old):
            return []
        kept = {line_at(before, start).strip() for start, _ in old}
        fresh = [span for span in new if line_at(after, span[0]).strip() not in kept]
        return fresh or new[len(old) :]


CHECK = ForbiddenText()
