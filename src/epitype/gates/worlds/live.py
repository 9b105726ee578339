"""The world of a hook: the disk, git and this session. Each part is read when it is asked for."""

from __future__ import annotations

import os

from epitype.base import files, git, globs, head
from epitype.base.projects import find_checkout
from epitype.base.startup import TYPE_CHECKING, Sequence
from epitype.hosts import history
from epitype.hosts.steps import Step, Words
from epitype.turns import doubts
from epitype.turns.change import BY_TOOL
from epitype.turns.world import World

if TYPE_CHECKING:
    from epitype.hosts.base import Event
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.actions import FileChanged
    from epitype.turns.change import Change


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

    def ignored(self, changes: Sequence[FileChanged]) -> set[FileChanged]:
        idle: set[str] = set()
        by_folder: dict[str, list[str]] = {}
        for each in changes:
            by_folder.setdefault(os.path.dirname(each.path), []).append(each.path)
        by_repository: dict[str | None, list[str]] = {}  # a submodule answers for its own files
        for folder, paths in by_folder.items():
            by_repository.setdefault(find_checkout(folder), []).extend(paths)
        for root, paths in by_repository.items():
            rels = {files.relative_to(path, root) or "": path for path in paths} if root else {}
            idle.update(rels[rel] for rel in git.ignored(root or "", list(filter(None, rels))))
        return {each for each in changes if each.path in idle}

    def is_new(self, change: Change) -> bool:
        """A tool may write a file anew that was removed a moment ago."""
        if not super().is_new(change):
            return False
        if not self.project.in_git:  # then any folder is a project, to the user-wide rules
            start = os.path.realpath(self.event.start_dir or self.event.cwd)
            return files.relative_to(start, self.project.checkout) is not None
        return change.by != BY_TOOL or change.rel not in git.committed(change.checkout)

    def is_gone(self, checkout: str, rel: str) -> bool:
        return not os.path.lexists(os.path.join(checkout, rel))

    def had_folder(self, path: str) -> bool:
        return os.path.isdir(path)

    def branch_before(self, step: Step, checkout: str) -> str:
        return head.branch(checkout)
