"""A host's record of one conversation, however it is stored."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.startup import Iterator
from epitype.hosts.base import Event, Host
from epitype.hosts.steps import DONE, Read, Step, Words


class Transcript:
    """A host's `transcript.py` names its subclass `TRANSCRIPT`. Reading raises `OSError`."""

    unit = "a byte offset"  # of a step's `offset`
    lists_subagents = False  # whether `stored` gives their records too, with the session's id

    def __init__(self, host: Host, path: str, session_id: str, cwd: str, by_person: bool) -> None:
        self.host = host
        self.path = path
        self.session_id = session_id
        self.cwd = files.native(cwd)
        self.led_by_person = by_person

    @classmethod
    def stored(cls, folder: str) -> Iterator[tuple[float, str]]:
        """When each record in the host's `folder` last changed, and the path that opens it."""
        raise NotImplementedError

    @classmethod
    def compressed(cls, folder: str) -> list[str]:
        """Those that have been packed away, where they cannot be read."""
        return []

    @classmethod
    def open(cls, host: Host, path: str) -> Transcript | None:
        """None if `path` is not a record of this host."""
        raise NotImplementedError

    @classmethod
    def is_blank(cls, path: str) -> bool:
        """Whether a record that does not open is the host's own, of a session that never began."""
        return not files.size_of(path)

    @classmethod
    def of_session(cls, event: Event) -> Transcript | None:
        """The record of the main agent, also for a subagent's event."""
        return cls.open(event.host, event.transcript)

    def subagents(self, since: float) -> Iterator[Transcript]:
        """The records of this session's subagents that changed after `since`."""
        return iter(())

    def steps(self, containing: str = "") -> Iterator[Step]:
        """Every step, in the order in which they ended. Abandoned branches are included.

        With `containing`, steps whose record does not hold that text may be left out.
        """
        raise NotImplementedError

    def instructions(self) -> list[Step]:
        """For a host that does not record which instruction files it loaded."""
        paths = (os.path.join(self.cwd, *name.split("/")) for name in self.host.instruction_files)
        return [Read(path, DONE) for path in paths if os.path.isfile(path)]

    def turns(self) -> Iterator[list[Step]]:
        """The turns of the live branch, newest first, read only as far as they are asked for."""
        raise NotImplementedError

    def last_abandoned(self) -> int:
        """A number that grows when a rewind drops a prompt; 0 if none has of late."""
        return 0

    def words(self) -> Iterator[Words]:
        """All that the owner typed, oldest first."""
        steps = self.steps() if self.led_by_person else ()
        return (step for step in steps if isinstance(step, Words) and step.text)
