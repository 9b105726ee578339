"""What the hooks remember about one agent in one host session. No prompt text is kept."""

from __future__ import annotations

import os

from epitype.base import files, jsonio
from epitype.base.config import Config, Home
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.base.text import checksum
from epitype.hosts.base import Event
from epitype.vault.vaults import Scope

_VERSION = 1
_KEEP_SECONDS = 30 * 86_400


class Session:
    def __init__(self, home: Home, host: str, session_id: str, agent_id: str = "") -> None:
        name = "-".join(filter(None, (host, session_id, agent_id)))
        if len(name) > 120 or not (name.isascii() and name.replace("-", "").isalnum()):
            name = f"{host}-{checksum(name):x}"
        self._path = home.path("sessions", name + ".json") if session_id else None
        state = files.read_state(self._path, _VERSION) if self._path else {}
        self.start_dir = text_at(state, "start_dir")
        self.shown: dict[str, int] = object_at(state, "shown")  # what, and its checksum
        self.pending: list[str] = list_at(state, "pending")  # keys to recall with the next prompt
        self.leads: list[list[object]] = list_at(state, "leads")  # what the last prompt came near
        self.turn = text_at(state, "turn")
        self.requested: dict[str, list[str]] = object_at(state, "requested")
        self.scheduled: list[int] = list_at(state, "scheduled")  # checksums of cron prompts
        self.pages: dict[str, int | None] = object_at(state, "pages")  # None: the agent is at it
        self.recovery_map = text_at(state, "recovery_map")
        self._saved = jsonio.dumps(self._state())

    def _state(self) -> Json:
        return {name: value for name, value in vars(self).items() if value and name[0] != "_"}

    def save(self) -> None:
        if self._path and jsonio.dumps(self._state()) != self._saved:
            files.write_state(self._path, _VERSION, self._state())

    def scope(self, config: Config, event: Event) -> Scope:
        """The project in which the session started. `cwd` is the last resort: it follows `cd`."""
        start = event.start_dir or self.start_dir
        if not start and event.agent_id:
            start = Session(config.home, event.host.name, event.session_id).start_dir
        return Scope(config, start or event.cwd)


def forget_old_sessions(home: Home) -> None:
    marker = home.path("sessions", ".tidied")
    if os.path.isdir(home.path("sessions")) and files.age_of(marker) > 86_400:
        files.touch(marker)
        for entry in os.scandir(home.path("sessions")):
            if files.age_of(entry.path) > _KEEP_SECONDS:
                files.remove(entry.path)
