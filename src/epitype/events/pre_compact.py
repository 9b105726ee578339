"""PreCompact: save a recovery map and forget what was shown. It must print nothing."""

from __future__ import annotations

from epitype.base.config import Config
from epitype.events import recovery_map
from epitype.events.session import Session
from epitype.hosts.base import Event, Verdict
from epitype.hosts.transcripts import Transcript


def handle(config: Config, event: Event, session: Session) -> Verdict:
    session.shown = {}
    try:
        transcript = Transcript.open(event.transcript, event.host)
        session.recovery_map = recovery_map.build(transcript) if transcript else ""
    except OSError:  # an ephemeral session keeps no transcript
        session.recovery_map = ""
    return Verdict()
