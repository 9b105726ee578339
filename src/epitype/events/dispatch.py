"""From a host's payload to the text that goes back to it."""

from __future__ import annotations

from epitype import hosts
from epitype.base import jsonio, outages, startup
from epitype.base.config import Config
from epitype.base.jsonio import Json
from epitype.base.startup import TYPE_CHECKING
from epitype.events.context import MAX_OUTPUT_BYTES
from epitype.events.session import Session
from epitype.hosts.base import Answer, Event

if TYPE_CHECKING:
    from epitype.turns.world import World

_FAILED = "Epitype failed to start, so its rules may not be enforced. Run: epitype doctor"


def respond(
    config: Config, host_name: str, event_name: str, payload: Json, staged: World | None = None
) -> tuple[str, Session]:
    """What to print for one event, and the session to finish once it is printed."""
    host = hosts.get(host_name)
    event = host.event(event_name, payload)
    session = Session(config.home, host.name, event.session_id, event.agent_id, staged)
    if event.is_hosts_own(config):
        return "", session
    try:
        answer = _handle(event_name, config, event, session)
    except Exception as error:
        if event_name != "session-start":
            raise
        outages.record(config.home, "hook-error", f"{event_name}: {outages.describe(error)}")
        answer = Answer(_FAILED, notice=_FAILED)
    if event_name == "subagent-start":
        session.knows_rules = True
    elif event_name in ("prompt", "pre-tool-use"):
        _catch_up(config, event, session, answer)
    output = host.render(event, answer)
    text = jsonio.dumps(output) if output else ""
    if len(text) >= MAX_OUTPUT_BYTES:  # only absurd paths get here; a refusal must still hold
        text = jsonio.dumps(host.render(event, Answer(refusal=answer.refusal[:800])))
    return text, Session(config.home, host.name, "") if event.is_rehearsal else session


def _handle(event_name: str, config: Config, event: Event, session: Session) -> Answer:
    handler = startup.load(f"events.{event_name.replace('-', '_')}")
    answer: Answer = handler.handle(config, event, session)
    return answer


def _catch_up(config: Config, event: Event, session: Session, answer: Answer) -> None:
    """What a compaction took, or a subagent has not heard, joins the first answer with room."""
    if session.is_start_due and not answer.refusal:
        event.source, missed = "compact", "session-start"
    elif event.agent_id and not session.knows_rules:
        missed = "subagent-start"
    else:
        return
    both = f"{_handle(missed, config, event, session).context}\n{answer.context}".strip()
    if len(jsonio.dumps(event.host.render(event, Answer(both, answer.refusal)))) < MAX_OUTPUT_BYTES:
        answer.context, session.knows_rules = both, bool(event.agent_id)
        session.is_start_due &= missed != "session-start"
