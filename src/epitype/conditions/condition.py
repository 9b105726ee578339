"""What a condition provides. The judge applies it, and no check ever sees it."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING
from epitype.fields.lists import Entries, ListField

if TYPE_CHECKING:
    from epitype.hosts.steps import Step
    from epitype.turns.world import World


class Place:
    """Where something is judged. `rel` is "" for what belongs to no file."""

    def __init__(
        self, world: World, step: Step, checkout: str, rel: str = "", branch: str | None = None
    ) -> None:
        self.world = world
        self.step = step
        self.checkout = checkout
        self.rel = rel
        self._branch = branch

    def branch(self) -> str:
        return self.world.branch(self.step, self.checkout) if self._branch is None else self._branch


class Condition(ListField):
    """The rule holds where one entry matches. New entries take the place of the old ones."""

    limits: tuple[str, ...]  # the moments that it has a say in
    example = ""  # a step that makes it hold, for an example that has none; {} is an entry

    def holds(self, entries: Entries, place: Place) -> bool:
        raise NotImplementedError

    def describe(self, named: str) -> str:
        """As a phrase after what the rule stops."""
        raise NotImplementedError

    def merged(self, old: Entries, given: Entries, ruling: str, allow: list[str]) -> Entries:
        return list(dict.fromkeys(given or self.carried(old, ruling, allow)))

    def loosens(self, old: Entries, new: Entries) -> bool:
        """A first entry narrows where the rule holds; a further one widens it."""
        return bool(new) and not (old and set(old) <= set(new))
