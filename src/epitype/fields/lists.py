"""Fields that list entries, which carry over to a rule's next version."""

from __future__ import annotations

import os

from epitype.base import globs
from epitype.base.jsonio import Json
from epitype.base.startup import Iterable, Iterator, Sequence
from epitype.fields.field import Field, Option
from epitype.language import keywords, patterns
from epitype.shell import command_patterns
from epitype.vault.card import Card

Entries = Sequence[str]


class ListField(Field[Entries]):
    schema: Json = {"type": "array", "items": {"type": "string"}}  # noqa: RUF012
    unset = ()
    ignores_case = False  # in an entry that is no regex

    # What a subclass says of one entry.

    def problem(self, entry: str) -> str | None:
        return None

    def keywords(self, entry: str) -> list[str]:
        """The judge asks about the entry only for text that holds one of these."""
        return [""]

    def label(self, entry: str) -> str:
        return entry

    def takes_over(self, name: str, entry: str) -> bool:
        """Whether an entry that could never fire in the field `name` belongs in this one."""
        return False

    def written_in(self, card: Card) -> list[str]:
        return card.items(self.name)

    def carried(self, old: Entries, ruling: str, allow: list[str]) -> Entries:
        return [entry for entry in old if not {entry, self.label(entry)} & set(allow)]

    # What follows from that.

    def read(self, card: Card) -> Entries:
        return [entry for entry in self.written_in(card) if not self.problem(entry)]

    def problems(self, card: Card) -> Iterator[tuple[str, str]]:
        return ((entry, why) for entry in self.written_in(card) if (why := self.problem(entry)))

    def doubts(self, card: Card) -> Iterator[tuple[str, str, str]]:
        written = card.frontmatter.fields[self.name].value
        is_one = isinstance(written, str) and len(self.written_in(card)) == 1
        if is_one and any(map(written.__contains__, (", ", "; ", "，", "、"))):
            message = f"`{self.name}` is read as one entry, commas and all"
            yield "not-a-list", message, f"write `{self.name}: [a, b]`"

    def typed(self, option: Option, given: list[str]) -> Entries:
        entries = list(map(option.entry, given))
        for text, entry in zip(given, entries, strict=True):
            if why := self.problem(entry):
                raise ValueError(text, why)
        return entries

    def flags(self, value: Entries) -> list[str]:
        return [f"{self.options[0].flag}={entry}" for entry in value]

    def labels(self, value: Entries) -> list[str]:
        return list(map(self.label, value))

    def as_json(self, value: Entries) -> list[str]:
        return self.labels(value)

    def cached(self, value: Entries) -> dict[str, list[str]]:
        return {entry: self.keywords(entry) for entry in value}

    def merged(self, old: Entries, given: Entries, ruling: str, allow: list[str]) -> Entries:
        return self._unique([*given, *self.carried(old, ruling, allow)])

    def joined(self, one: Entries, other: Entries) -> Entries:
        return self._unique([*one, *other])

    def lifted(self, old: Entries, new: Entries) -> list[str]:
        return self.labels(self._unique([*new, *old])[len(new) :])

    def loosens(self, old: Entries, new: Entries) -> bool:
        return not set(old) <= set(new)

    def _unique(self, entries: Iterable[str]) -> list[str]:
        first: dict[str, str] = {}
        for entry in entries:
            is_any_case = self.ignores_case and patterns.is_literal(entry)
            first.setdefault(entry.lower() if is_any_case else entry, entry)
        return list(first.values())


class Globs(ListField):
    fix = "write a glob from the checkout's root, such as src/**/*.ts"

    def problem(self, entry: str) -> str | None:
        return globs.problem(entry)

    def caveats(self, value: Entries, ruling: str, checkout: str) -> Iterator[str]:
        for entry in (each for each in value if each[:1] == "/" and "/" in each.strip("/")):
            top = f"/{entry.split('/')[1]}"
            if os.path.isdir(top) and not os.path.exists(checkout + top):
                yield f"`{entry}` stops nothing: paths start at {checkout}, even with a `/`."


class NamedFiles(Globs):
    """Globs that the judge asks about only where a step names such a file."""

    def keywords(self, entry: str) -> list[str]:
        return [keywords.haystack(each).rpartition(" ")[2] for each in globs.pieces_of(entry)]

    def matching(self, value: Entries, rel: str) -> str:
        return next((glob for glob in value if globs.matches_any([glob], rel)), "")


class Commands(ListField):
    fix = "give the leading words of one command, with * for anything"

    def problem(self, entry: str) -> str | None:
        return command_patterns.problem(entry)

    def keywords(self, entry: str) -> list[str]:
        return [command_patterns.keyword(entry)]
