"""PreCompact: save a recovery map and forget what was shown. It must print nothing."""

from __future__ import annotations

from epitype.base.config import Config
from epitype.events import recovery_map
from epitype.events.session import Session
from epitype.hosts import history
from epitype.hosts.base import Answer, Event


def handle(config: Config, event: Event, session: Session) -> Answer:
    session.shown = {}
    session.is_start_due = not event.host.tells_of_compaction
    try:
        session.recovery_map = recovery_map.build(history.session_of(event))
    except OSError:  # an ephemeral session keeps no transcript
        session.recovery_map = ""
    return Answer()
