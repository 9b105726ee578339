"""`requires_run`: commands that must run, without failing, after the last change."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.checks.check import Judgement, Option
from epitype.checks.owed import Owed, is_change
from epitype.checks.shapes import Commands
from epitype.rules.model import Rule
from epitype.rules.turn import Deed


class RequiresRun(Owed, Commands):
    field = "requires_run"
    options = (
        Option("--require-run", "PATTERN", field, "a command that must pass after a change"),
    )
    example = "write {path} then run {}"

    def needles(self, entry: str) -> list[str]:
        return [""]  # it is set off by what does not name the command

    def describe(self, rule: Rule, named: str) -> str:
        return f"{self.occasion(rule)} until {named} has passed"

    def unpaid(
        self, rule: Rule, entries: list[str], cause: str, before: list[Deed], after: list[Deed]
    ) -> Iterator[Judgement]:
        last_change = max(
            (at for at, deed in enumerate(before) if is_change(rule, deed)), default=0
        )
        ran = [(deed.run, deed.failed) for deed in before[last_change:] + after if deed.run]
        for entry in entries:
            runs = [
                run.succeeded(not failed) is False for run, failed in ran if run.amounts_to(entry)
            ]
            command = " ".join(entry.replace("*", " ").split())
            if not runs:
                why = f"{cause}, and `{command}` has not run since the last change"
                yield Judgement(why, entry, remedy=f"run `{command}`")
            elif all(runs):
                remedy = f"mend the cause and run `{command}` again, or say that it fails"
                yield Judgement(f"{cause}, and `{command}` failed", entry, remedy=remedy)


CHECK = RequiresRun()
