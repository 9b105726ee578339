"""`deny_commands`: commands that the hosts' own rules refuse."""

from __future__ import annotations

from epitype.checks.check import Option
from epitype.checks.shapes import NativeCommands
from epitype.language import patterns, stance, terms
from epitype.rules.model import Rule
from epitype.vault.card import Card


class DenyCommands(NativeCommands):
    field = "deny_commands"
    follows_ruling = True
    why = "runs `{}`"
    options = (
        Option("--deny-command", "PATTERN", field, "a command for the hosts' own rules to refuse"),
    )

    def suits(self, card: Card) -> bool:
        return card.kind == "scar"

    def carried(self, old: list[str], ruling: str, allow: list[str]) -> list[str]:
        """A command is let in with the option that it names, once a ruling chooses that."""

        def is_let_in(name: str) -> bool:
            spans = terms.Term(patterns.from_literal(name)).find(ruling)
            return name.lower() in map(str.lower, allow) or stance.chooses(ruling, spans)

        return [entry for entry in old if not is_let_in(entry)]

    def describe(self, rule: Rule, named: str) -> str:
        return f"running {named}"


CHECK = DenyCommands()
