"""What the type of a field owns: parsing, lint, its flag, its schema, merging and loosening."""

from __future__ import annotations

from epitype.base.jsonio import Json
from epitype.base.startup import Any, Callable, Generic, Iterable, TypeVar
from epitype.vault.card import Card

Value = TypeVar("Value")


class Option:
    """One way to give a field: a flag of `decide`, and an argument of `record_decision`.

    `entry` turns what was typed into what is stored, or raises `ValueError`.
    """

    def __init__(
        self,
        flag: str,
        metavar: str,
        argument: str,
        help: str,
        entry: Callable[[str], str] = str.strip,
    ) -> None:
        self.flag = flag
        self.metavar = metavar
        self.argument = argument
        self.help = help
        self.entry = entry


class Field(Generic[Value]):
    """A value that is false, such as no entries or 0, stands for a field that is not set."""

    name: str
    options: tuple[Option, ...]
    schema: Json  # of its argument, for MCP and the command line
    unset: Value
    fix = "correct it"  # what to do about a value that cannot work
    follows_ruling = False  # true if it is about the choice itself, and may go when that changes

    def read(self, card: Card) -> Value:
        """As much of the card's value as can work."""
        raise NotImplementedError

    def problems(self, card: Card) -> Iterable[tuple[str, str]]:
        """The rest of it: each text, and why it cannot work."""
        raise NotImplementedError

    def doubts(self, card: Card) -> Iterable[tuple[str, str, str]]:
        """Lint's warnings: a code, a message and a fix."""
        return ()

    def suits(self, card: Card) -> bool:
        """Whether the field means something on this card, which is no decision."""
        return False

    def typed(self, option: Option, given: Any) -> Value:
        """The value of an argument. Raises `ValueError` with the text and why it cannot work."""
        raise NotImplementedError

    def flags(self, value: Value) -> list[str]:
        """The arguments of `decide` that give this value."""
        raise NotImplementedError

    def labels(self, value: Value) -> list[str]:
        """Its parts, as a person would say them."""
        raise NotImplementedError

    def as_json(self, value: Value) -> object:
        return value

    def cached(self, value: Value) -> object:
        """The value as the rule cache holds it."""
        return value

    def merged(self, old: Value, given: Value, ruling: str, allow: list[str]) -> Value:
        """For a rule's next version. `ruling` is "" if it stays; `allow` names what to lift."""
        is_lifted = not set(self.labels(old)).isdisjoint(allow)
        return given or (self.unset if is_lifted else old)

    def joined(self, one: Value, other: Value) -> Value:
        """What two rival versions of a rule hold between them."""
        return one or other

    def lifted(self, old: Value, new: Value) -> list[str]:
        """The labels of what has gone."""
        return [] if new else self.labels(old)

    def loosens(self, old: Value, new: Value) -> bool:
        """Whether `new` lets something through that `old` stops."""
        return bool(old) and not new
