"""The world of a hook: the disk, git and this session. Each part is read when it is asked for."""

from __future__ import annotations

import os

from epitype.base import files, globs, head
from epitype.base.startup import TYPE_CHECKING
from epitype.hosts import history
from epitype.hosts.steps import Step, Words
from epitype.turns import doubts
from epitype.turns.world import World

if TYPE_CHECKING:
    from epitype.hosts.base import Event
    from epitype.rules.rulebook import Rulebook


class LiveWorld(World):
    """At a tool call, and for a reply. `known` holds the readings that were found before."""

    def __init__(self, book: Rulebook, event: Event, known: dict[str, int]) -> None:
        super().__init__(book.scope.project)
        self.book = book
        self.event = event
        self._known = known
        self._words: str | None = None

    def owners_words(self) -> str:
        """In case the prompt hook did not run, or could not save what the owner asked for."""
        if self._words is None:
            try:
                turn = next(history.turns(self.event), [])
            except OSError:
                turn = []
            self._words = "\n".join(step.text for step in turn if isinstance(step, Words))
        return self._words

    def has_read(self, glob: str, checkout: str, before: Step | None) -> bool:
        mark = f"read:{checkout}:{glob}"
        if mark in self._known or not globs.exists(glob, checkout):
            return True
        name = max(glob.rstrip("/*").rpartition("/")[2].split("*"), key=len)
        self.event.await_record()
        try:
            steps = history.reads_and_commands(self.event, name if name.isascii() else "")
            if was_read := self.reads(steps, glob):
                self._known[mark] = 0
        except OSError as error:
            raise doubts.Unreadable(f"the transcript cannot be read ({error})") from None
        return was_read

    def read(self, path: str) -> str | None:
        return files.read_text_if_any(path, 1 << 20)

    def had_folder(self, path: str) -> bool:
        return os.path.isdir(path)

    def branch_before(self, step: Step, checkout: str) -> str:
        return head.branch(checkout)
