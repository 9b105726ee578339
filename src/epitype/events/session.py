"""What the hooks remember about one agent in one host session. No prompt text is kept."""

from __future__ import annotations

import os

from epitype.base import files, jsonio, outages
from epitype.base.config import Config, Home
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.base.startup import TYPE_CHECKING, Callable
from epitype.base.text import checksum
from epitype.gates import stop
from epitype.gates.journal import Journal
from epitype.gates.worlds import live
from epitype.hosts.base import Event
from epitype.vault import tidy
from epitype.vault.vaults import Scope

if TYPE_CHECKING:
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.world import World

_VERSION = 1
_KEEP_SECONDS = 30 * 86_400


class Session:
    def __init__(
        self,
        home: Home,
        host: str,
        session_id: str,
        agent_id: str = "",
        staged: World | None = None,
    ) -> None:
        """The exam gives a `staged` world, which stands for all that the session has done."""
        self._staged = staged
        self._home, self._host = home, host
        self._path = _path_of(home, ".json", host, session_id, agent_id) if session_id else None
        self._journal = Journal(_path_of(home, ".steps", host, session_id) if session_id else None)
        self._later: list[tuple[str, Callable[[], object]]] = []
        state = files.read_state(self._path, _VERSION) if self._path else {}
        self.start_dir = text_at(state, "start_dir")
        self.shown: dict[str, int] = object_at(state, "shown")  # what, and its checksum
        self.abandoned = state.get("abandoned", 0)  # the last rewind that `shown` allows for
        self.pending: list[str] = list_at(state, "pending")  # keys to recall with the next prompt
        self.leads: list[list[object]] = list_at(state, "leads")  # what the last prompt came near
        self.turn = text_at(state, "turn")
        self.requested: dict[str, list[str]] = object_at(state, "requested")
        self.scheduled: list[int] = list_at(state, "scheduled")  # checksums of cron prompts
        self.pages: dict[str, int | None] = object_at(state, "pages")  # None: the agent is at it
        self.stated: Json = object_at(
            state, "stated"
        )  # when the owner stated a rule, and its digest
        self.waiting: list[Json] = list_at(state, "waiting")  # requests that the person was shown
        self.untold = text_at(state, "untold")  # a notice for which only Stop has a place
        self.called_at = state.get("called_at", 0.0)  # when this turn first called Epitype
        self.running: list[str] = list_at(state, "running")  # background commands, at the last Stop
        self.lasting: list[str] = list_at(state, "lasting")  # those that outlived their turn
        self.recovery_map = text_at(state, "recovery_map")
        self.is_start_due = state.get("is_start_due") is True  # after an untold compaction
        self.knows_rules = state.get("knows_rules") is True  # of a subagent
        self._saved = {name: jsonio.dumps(value) for name, value in self._state().items()}

    @property
    def journal(self) -> Journal:
        """The turn's, which subagents share."""
        return self._journal

    def of(self, session_id: str) -> Session:
        """Another session of the same host."""
        return Session(self._home, self._host, session_id)

    def world(self, book: Rulebook, event: Event) -> World:
        world = self._staged or live.LiveWorld(book, event, self.shown)
        world.requested = self.requested
        return world

    def ending(self, book: Rulebook, event: Event) -> stop.Ending:
        """A command that has outlived its turn, as a server does, puts off no debt."""
        self.running = event.background_commands
        is_at_work = event.has_background_agents or not set(self.running) <= set(self.lasting)
        return stop.Ending(book, event, self._journal, is_at_work, self._staged)

    def later(self, job: str, do: Callable[[], object]) -> None:
        """Bookkeeping waits until the host has its answer, so that it cannot cost the answer."""
        self._later.append((job, do))

    def finish(self) -> None:
        for job, do in (("saving the session", self._save), *self._later):
            with outages.tolerated(self._home, job):
                do()

    def _state(self) -> Json:
        return {name: value for name, value in vars(self).items() if name[0] != "_"}

    def _save(self) -> None:
        """Only what this hook changed, since another may have run meanwhile."""
        state = self._state()
        changed = {key: state[key] for key in state if jsonio.dumps(state[key]) != self._saved[key]}
        if self._path and changed:
            files.write_state(
                self._path, _VERSION, files.read_state(self._path, _VERSION) | changed
            )

    def scope(self, config: Config, event: Event) -> Scope:
        """The project in which the session started. `cwd` is the last resort: it follows `cd`."""
        start = event.start_dir or self.start_dir
        if not start and event.agent_id:
            start = self.of(event.session_id).start_dir
        return Scope(config, start or event.cwd)


def _path_of(home: Home, suffix: str, host: str, *ids: str) -> str:
    name = "-".join(filter(None, (host, *ids)))
    if len(name) > 120 or not (name.isascii() and name.replace("-", "").isalnum()):
        name = f"{host}-{checksum(name):x}"
    return home.path("sessions", name + suffix)


def forget_old_sessions(home: Home) -> None:
    tidy.remove_copies(home)
    marker = home.path("sessions", ".tidied")
    if os.path.isdir(home.path("sessions")) and files.age_of(marker) > 86_400:
        files.touch(marker)
        for entry in os.scandir(home.path("sessions")):
            if files.age_of(entry.path) > _KEEP_SECONDS:
                files.remove(entry.path)
