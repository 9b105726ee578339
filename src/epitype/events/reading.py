"""The writes of one tool call, whose author's reading can be looked up in the transcript."""

from __future__ import annotations

from epitype.base import globs, outages
from epitype.base.projects import Project
from epitype.base.startup import Sequence
from epitype.events.session import Session
from epitype.gates import deeds
from epitype.hosts import history
from epitype.hosts.base import Event
from epitype.hosts.steps import REFUSED, Command, Read, Write
from epitype.rules.change import Batch
from epitype.shell import effects
from epitype.vault.vaults import Scope


class SessionWrites(Batch):
    def __init__(
        self, writes: Sequence[Write], scope: Scope, event: Event, session: Session
    ) -> None:
        super().__init__(writes)
        self._scope = scope
        self._event = event
        self._session = session

    def has_read(self, glob: str, checkout: str) -> bool:
        mark = f"read:{checkout}:{glob}"
        if mark in self._session.shown or not globs.exists(glob, checkout):
            return True
        try:
            was_read = self._was_read(glob, Project(checkout))
        except OSError:  # at a session's first tool call there may be no record yet
            was_read = False
        if not was_read:
            self._event.await_record()
            try:
                was_read = self._was_read(glob, Project(checkout))
            except OSError as error:
                outages.record(self._scope.home, "unreadable-turn", f"No reading was owed: {error}")
                return True
        if was_read:
            self._session.shown[mark] = 0
        return was_read

    def _was_read(self, glob: str, project: Project) -> bool:
        name = max(glob.rstrip("/*").rpartition("/")[2].split("*"), key=len)
        for step in history.reads_and_commands(self._event, name if name.isascii() else ""):
            runs = effects.runs(step.text, step.cwd) if isinstance(step, Command) else []
            paths = [step.path] if isinstance(step, Read) else [p for r in runs for p in r.reads()]
            rels = [deeds.place_of(path, project)[1] for path in paths]
            if step.outcome != REFUSED and any(globs.matches_any([glob], rel) for rel in rels):
                return True
        return False
