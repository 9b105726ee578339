"""`when_command`: the command at which a required step is due, or a reminder is given."""

from __future__ import annotations

from epitype.checks.check import Option
from epitype.checks.shapes import Commands
from epitype.rules.model import Rule
from epitype.vault.card import Card


class WhenCommand(Commands):
    field = "when_command"
    options = (
        Option("--when-command", "PATTERN", field, "a command at which the required steps are due"),
    )

    def suits(self, card: Card) -> bool:
        return card.kind != "scar"

    def loosens(self, old: list[str], new: list[str]) -> bool:
        """A first command narrows the turns in which a step is due; a further one widens them."""
        return super().loosens(old, new) if old else bool(new)

    def describe(self, rule: Rule, named: str) -> str:
        return ""


CHECK = WhenCommand()
