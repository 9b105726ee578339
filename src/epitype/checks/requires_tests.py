"""`requires_tests`: any of the project's tests must pass after the last change to code."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.checks import runs
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.scalars import Switch
from epitype.runners import project

if TYPE_CHECKING:
    from epitype.turns.actions import Due
    from epitype.turns.world import World


class RequiresTests(Switch, Check[bool]):
    name = "requires_tests"
    options = (Option("--require-tests", "", name, "the tests must pass after a change to code"),)
    label = "tests"
    example = "write {path} then run {}"

    def describe(self, named: str) -> str:
        return "without the tests passing"

    def is_due_after(self, value: bool, rel: str) -> bool:
        return project.is_code(rel)

    def judge_due(self, value: bool, due: Due, world: World) -> Iterator[Evidence]:
        if ended := runs.latest_tests(due.ran, world):
            yield from runs.judged([ended], due, self.label)
        else:
            command = project.test_command(due.checkout)
            remedy = f"run `{command}`, or the part of it that covers the change"
            why = f"{due.cause}, and no test has run since the last change"
            yield Evidence(why, self.label, remedy=remedy if command else "run the tests")


CHECK = RequiresTests()
