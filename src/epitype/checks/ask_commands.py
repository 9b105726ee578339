"""`ask_commands`: commands before which the hosts' own rules ask the owner."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Commands, Entries
from epitype.shell import command_patterns


class AskCommands(Commands, Check[Entries]):
    name = "ask_commands"
    options = (
        Option("--ask-command", "PATTERN", name, "a command for the hosts to ask about first"),
    )
    example = "run {}"
    asks_first = True

    def describe(self, named: str) -> str:
        return f"running {named} without asking"

    def judge_command(self, value: Entries, script: str) -> Iterator[Evidence]:
        for entry in value:
            if command_patterns.occurs_in(entry, script):
                yield Evidence(f"runs `{entry}`, which needs the owner's word first", entry)


CHECK = AskCommands()
