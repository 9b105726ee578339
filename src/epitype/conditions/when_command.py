"""`when_command`: the command at which a required step is due, or a reminder is given."""

from __future__ import annotations

from epitype.conditions.condition import Condition, Place
from epitype.fields.field import Option
from epitype.fields.lists import Commands, Entries
from epitype.turns.moments import DUE
from epitype.vault.card import Card


class WhenCommand(Condition, Commands):
    name = "when_command"
    options = (
        Option("--when-command", "PATTERN", name, "a command at which the required steps are due"),
    )
    limits = (DUE,)

    def suits(self, card: Card) -> bool:
        return card.kind != "scar"

    def holds(self, entries: Entries, place: Place) -> bool:
        return True  # it chooses the cause of a step, which `gates/due.py` finds

    def describe(self, named: str) -> str:
        return ""  # that cause opens the phrase

    def merged(self, old: Entries, given: Entries, ruling: str, allow: list[str]) -> Entries:
        return Commands.merged(self, old, given, ruling, allow)


CONDITION = WhenCommand()
