"""`when_branch`: the branches on which a rule holds."""

from __future__ import annotations

from epitype.base import globs
from epitype.conditions.condition import Condition, Place
from epitype.fields.field import Option
from epitype.fields.lists import Entries
from epitype.turns.moments import COMMAND, DUE, EDIT, MESSAGE, READ, REPLY, TOTAL, WRITE

_NOT_IN_A_NAME = frozenset(" \t~^:\\")


class WhenBranch(Condition):
    name = "when_branch"
    options = (Option("--when-branch", "GLOB", name, "a glob of the branches on which it holds"),)
    fix = "give a branch's name, or a glob such as release/*"
    limits = (WRITE, TOTAL, COMMAND, READ, EDIT, REPLY, MESSAGE, DUE)
    example = "branch {}"

    def problem(self, entry: str) -> str | None:
        if entry.startswith(("!", "refs/", "/")) or not _NOT_IN_A_NAME.isdisjoint(entry):
            return "no branch is called that"
        return globs.problem(entry)

    def holds(self, entries: Entries, place: Place) -> bool:
        branch = place.branch()  # from its start, or `main` would match `docs/main`
        return bool(branch) and globs.matches_any([f"/{glob}" for glob in entries], branch)

    def describe(self, named: str) -> str:
        return f"on the branch {named}"


CONDITION = WhenBranch()
