"""Entries that are text, which matches in any letter case, or else a regex."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.base.text import Span
from epitype.fields.lists import Entries, ListField
from epitype.language import keywords, patterns, terms
from epitype.vault.card import Card

# What nobody types but for a regex: an escape, a choice, a flag, an anchor, a repeat, and a set
# that is negated, has a range, holds no ASCII letter or digit, or stands inside a word.
_MEANT_AS_REGEX = (
    r"\\|\||\(\?|^\^|\$$|[^+(][*+?](?!\+)|\{\d*,?\d+,?\}"
    r"|\[\^|\[[^]]*\w-\w[^]]*\]|\[[^]A-Za-z0-9]+\]|\[\w\w+\]\w"
)
_SET_OR_INDEX = r"\w\[\w\w+\]"  # `v[12]`, `data[key]`


class Texts(ListField):
    fix = "correct the regex, or put a backslash before each bracket that is meant as text"
    ignores_case = True

    def problem(self, entry: str) -> str | None:
        return patterns.problem(_as_pattern(entry))

    def doubts(self, card: Card) -> Iterator[tuple[str, str, str]]:
        yield from super().doubts(card)
        for entry in filter(_looks_like_text, self.read(card)):
            message = f"`{entry}` is read as a regex, not as that text"
            yield "unescaped-literal", message, f"for the text, write '{_escaped(entry)}'"

    def keywords(self, entry: str) -> list[str]:
        found = keywords.of_entry(_as_pattern(entry))
        return [max(keyword.split("'"), key=len) for keyword in found]

    def label(self, entry: str) -> str:
        return patterns.label(entry)

    def quoted(self, entry: str, if_long: str = "what the rule's pattern matches") -> str:
        """For a message. A long regex says less than the ruling beside it."""
        label = self.label(entry)
        return f"`{label}`" if len(label) <= 80 else if_long

    def find(self, entry: str, text: str) -> list[Span]:
        return terms.Term(_as_pattern(entry)).find(text.replace("’", "'") if "'" in entry else text)


class RequiredTexts(Texts):
    def keywords(self, entry: str) -> list[str]:
        return [""]  # it is the text without them that has to be judged

    def lacking(self, value: Entries, text: str) -> str:
        """The entries that `text` does not hold, as a phrase."""
        absent = (each for each in value if not self.find(each, text))
        return " and ".join(self.quoted(each, "the form that the rule asks for") for each in absent)


def text_or_regex(typed: str) -> str:
    """The entry for what a person typed: `[WIP]` and `console.log(x)` mean that text."""
    import re

    if not _looks_like_text(typed := typed.strip()):
        return typed
    if re.search(_SET_OR_INDEX, typed):
        ways = f"Write '{_escaped(typed)}' for the text, or '(?:{typed})' for the regex"
        raise ValueError(typed, f"it could be text or a regex. {ways}")
    return patterns.from_literal(typed)


def _looks_like_text(entry: str) -> bool:
    import re

    return not (patterns.is_literal(entry) or re.search(_MEANT_AS_REGEX, entry))


def _escaped(text: str) -> str:
    return "".join("\\" + char if char in ".^$*+?{}[]()" else char for char in text)


def _as_pattern(entry: str) -> str:
    return patterns.from_literal(entry) if patterns.is_literal(entry) else entry


def line_at(text: str, position: int) -> str:
    start = text.rfind("\n", max(position - 200, 0), position) + 1
    return text[max(start, position - 200) : position + 200].partition("\n")[0]
