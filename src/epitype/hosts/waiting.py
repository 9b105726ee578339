"""Waiting for a host that writes its record a moment after it has called a hook."""

from __future__ import annotations

import time

from epitype.base import files
from epitype.base.startup import Callable
from epitype.hosts import history
from epitype.hosts.base import Event
from epitype.hosts.jsonl import JsonlTranscript
from epitype.hosts.results import tail_of
from epitype.hosts.steps import Reply

_FLUSH_SECONDS = 0.3  # Claude Code writes what it has queued every 0.1 s


def until(is_complete: Callable[[], bool], path: str, seconds: float) -> bool:
    """Whether the file grew meanwhile."""
    give_up = time.monotonic() + seconds
    first = size = files.size_of(path)
    is_done = is_complete()
    while not is_done and time.monotonic() < give_up:
        time.sleep(0.01)
        seen, size = size, files.size_of(path)
        is_done = size != seen and is_complete()
    return size > first


def for_call(call: str, path: str) -> bool:
    """Rows are written in order, so all that came before the call is there once it is."""
    return until(lambda: call in tail_of(path), path, _FLUSH_SECONDS)


def for_reply(event: Event) -> bool:
    has_reply, is_in_call = _state(event)
    # What a quiet record still lacks is the reply alone, and the event has that.
    quiet = 0.0 if is_in_call else max(0.0, files.age_of(event.transcript))
    return not has_reply and until(
        lambda: _state(event)[0], event.transcript, _FLUSH_SECONDS - quiet
    )


def _state(event: Event) -> tuple[bool, bool]:
    """Whether the record ends with the reply, or will never; and whether with an open call."""
    try:
        record = history.session_of(event)
        step = record.newest_step() if isinstance(record, JsonlTranscript) else None
    except OSError:
        return True, False
    if isinstance(step, Reply):
        return event.reply.strip().endswith(step.text.strip()), False
    return False, bool(step and step.call and not step.ended)
