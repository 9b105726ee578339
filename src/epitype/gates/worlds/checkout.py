"""The live world without an agent: `check` knows files and messages, and not who made them."""

from __future__ import annotations

import os
from collections.abc import Sequence

from epitype.base import files, head
from epitype.base.projects import Project
from epitype.gates.diff import WholeFiles
from epitype.hosts.steps import Step
from epitype.turns.actions import Message
from epitype.turns.change import Change
from epitype.turns.doubts import CannotKnow
from epitype.turns.world import World


class CheckoutWorld(World):
    shows_commands = False

    def __init__(
        self,
        project: Project,
        changed: WholeFiles | None = None,
        turn: Sequence[Step] = (),
        messages: Sequence[Message] = (),
    ) -> None:
        super().__init__(project, turn)
        self._changed = changed
        self._messages = messages

    def checkout_of(self, path: str) -> str:
        is_inside = files.relative_to(path, self.project.checkout) is not None
        return self.project.checkout if is_inside else Project(os.path.dirname(path)).checkout

    def messages(self) -> list[Message]:
        return list(self._messages)

    def is_new(self, change: Change) -> bool:
        is_old = self._changed and self._changed.had_file(change.checkout, change.rel)
        return change.may_be_new() and not is_old

    def has_read(self, glob: str, checkout: str, before: Step | None) -> bool:
        raise CannotKnow("nobody's reading is known")

    def had_folder(self, path: str) -> bool:
        return self._changed.had_folder(path) if self._changed else os.path.isdir(path)

    def branch_before(self, step: Step, checkout: str) -> str:
        return head.branch(checkout)
