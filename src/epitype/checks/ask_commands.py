"""`ask_commands`: commands before which the hosts' own rules ask the owner."""

from epitype.checks.check import Option
from epitype.checks.shapes import NativeCommands
from epitype.rules.model import Rule


class AskCommands(NativeCommands):
    field = "ask_commands"
    options = (
        Option("--ask-command", "PATTERN", field, "a command for the hosts to ask about first"),
    )
    why = "runs `{}`, which needs the owner's word first"

    def describe(self, rule: Rule, named: str) -> str:
        return f"running {named} without asking"


CHECK = AskCommands()
