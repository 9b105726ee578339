"""What the owner asked for survives whatever happens to the session's state."""

import errno

from epitype.base import files
from epitype.base.config import Home
from epitype.events.session import Session
from support.world import VIOLATION

REQUEST = "Use MongoDB for this prototype."


def test_a_request_survives_a_full_disk(inside, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    turn = {"session_id": "s1", "transcript_path": inside.said(REQUEST)}
    for writer in ("write_atomic", "append_line"):
        monkeypatch.setattr(files, writer, full)
    inside.prompt(REQUEST, **turn)
    assert not inside.stop(VIOLATION, **turn).refusal
    assert inside.stop(VIOLATION).refusal


def test_a_request_survives_a_tool_hook_that_overlaps_it(inside):
    tool_hook = Session(Home(str(inside.home)), "claude", "s1")
    inside.prompt(REQUEST, session_id="s1")
    tool_hook.shown["tool:card"] = 1
    tool_hook.finish()
    assert not inside.stop(VIOLATION, session_id="s1").refusal
