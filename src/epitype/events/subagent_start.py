"""SubagentStart: the rules in force, for an agent that got no session start."""

from __future__ import annotations

from epitype.base.config import Config
from epitype.events import session_start
from epitype.events.context import Context
from epitype.events.session import Session
from epitype.hosts.base import Answer, Event
from epitype.rules.rulebook import Rulebook


def handle(config: Config, event: Event, session: Session) -> Answer:
    out = Context(config)
    session_start.add_decisions(Rulebook.for_hooks(session.scope(config, event)), out)
    return Answer(context=str(out))
