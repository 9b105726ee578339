"""`deny_commands`: commands that the hosts' own rules refuse."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Commands, Entries
from epitype.language import patterns, stance, terms
from epitype.shell import command_patterns
from epitype.vault.card import Card


class DenyCommands(Commands, Check[Entries]):
    name = "deny_commands"
    options = (
        Option("--deny-command", "PATTERN", name, "a command for the hosts' own rules to refuse"),
    )
    example = "run {}"
    follows_ruling = True

    def suits(self, card: Card) -> bool:
        return card.kind == "scar"

    def carried(self, old: Entries, ruling: str, allow: list[str]) -> Entries:
        """A command is let in with the option that it names, once a ruling chooses that."""

        def is_let_in(name: str) -> bool:
            spans = terms.Term(patterns.from_literal(name)).find(ruling)
            return name.lower() in map(str.lower, allow) or stance.chooses(ruling, spans)

        return [entry for entry in old if not is_let_in(entry)]

    def describe(self, named: str) -> str:
        return f"running {named}"

    def judge_command(self, value: Entries, script: str) -> Iterator[Evidence]:
        for entry in value:
            if command_patterns.occurs_in(entry, script):
                yield Evidence(f"runs `{entry}`", entry)


CHECK = DenyCommands()
