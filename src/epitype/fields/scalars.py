"""Fields with one value, which a new version replaces."""

from __future__ import annotations

from epitype.base.jsonio import Json
from epitype.base.startup import Iterator
from epitype.fields.field import Field, Option
from epitype.vault.card import Card

_NOT_A_LIMIT = "it is not a whole number above 0"
_ON, _OFF = ("true", "yes", "on"), ("false", "no", "off", "")


class Limit(Field[int]):
    schema: Json = {"type": "integer", "minimum": 1}  # noqa: RUF012
    unset = 0
    fix = "give one number, such as 400"

    def read(self, card: Card) -> int:
        digits = card.get(self.name)
        return int(digits) if digits.isdecimal() and len(digits) < 19 else 0

    def problems(self, card: Card) -> Iterator[tuple[str, str]]:
        if card.get(self.name) and not self.read(card):
            yield card.get(self.name), _NOT_A_LIMIT

    def typed(self, option: Option, given: int) -> int:
        if not 0 < given < 10**18:
            raise ValueError(str(given), _NOT_A_LIMIT)
        return given

    def flags(self, value: int) -> list[str]:
        return [f"{self.options[0].flag}={value}"]

    def labels(self, value: int) -> list[str]:
        return [str(value)] if value else []

    def as_json(self, value: int) -> int | None:
        return value or None

    def joined(self, one: int, other: int) -> int:
        return min(one or other, other or one)

    def loosens(self, old: int, new: int) -> bool:
        return bool(old) and not 0 < new <= old


class Switch(Field[bool]):
    schema: Json = {"type": "boolean"}  # noqa: RUF012
    unset = False
    fix = "write true, or leave it out"
    label: str  # of what it switches on

    def read(self, card: Card) -> bool:
        return card.word(self.name) in _ON

    def problems(self, card: Card) -> Iterator[tuple[str, str]]:
        if card.word(self.name) not in (*_ON, *_OFF):
            yield card.get(self.name), "it is neither true nor false"

    def typed(self, option: Option, given: bool) -> bool:
        return given

    def flags(self, value: bool) -> list[str]:
        return [self.options[0].flag]

    def labels(self, value: bool) -> list[str]:
        return [self.label] if value else []
