"""Copilot's record: a file of events for each session, with those of its subagents among them."""

from __future__ import annotations

import time

from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.base.startup import Iterator
from epitype.hosts import jsonl
from epitype.hosts.base import Event, Host
from epitype.hosts.copilot import dialect
from epitype.hosts.jsonl import JsonlTranscript
from epitype.hosts.steps import DONE, FAILED, REFUSED, UNKNOWN, Read, Reply, Step, Words
from epitype.hosts.transcripts import Transcript

_ENDINGS = ("session.task_complete", "abort", "session.error", "session.start", "session.resume")
_FLUSH_SECONDS = 2.0  # it takes a quarter of a second on an idle machine
_EXITED = "completed with exit code "


class CopilotTranscript(JsonlTranscript):
    pattern = "session-state/*/events.jsonl"
    marks_of_words = ('"user.message"', '"feedback"', '"wasFreeform"')

    def __init__(self, host: Host, path: str, session_id: str, cwd: str, by_person: bool) -> None:
        super().__init__(host, path, session_id, cwd, by_person)
        self._shells: dict[str, str] = {}  # how each ended; turns are read from their end

    @classmethod
    def from_row(cls, host: Host, path: str, row: Json) -> Transcript | None:
        if row.get("type") == "session.start":
            data = object_at(row, "data")
            cwd = text_at(data.get("context"), "cwd")
            return cls(host, path, text_at(data, "sessionId"), cwd, True)
        return None

    def steps(self, containing: str = "") -> Iterator[Step]:
        yield from self.instructions()
        yield from super().steps(containing)

    def is_prompt(self, row: Json) -> bool:
        data = _main(row, "user.message")
        return _is_from_person(data) and data.get("delivery") != "steering"

    def steps_of(self, row: Json) -> Iterator[Step]:
        kind, data = row.get("type"), object_at(row, "data")
        if _is_from_person(_main(row, "user.message")):
            yield Words(dialect.typed(text_at(data, "content")))
            attached = (text_at(each, "path") for each in list_at(data, "attachments"))
            yield from (Read(path, DONE) for path in attached if path)
        elif reply := _reply(row):
            yield Reply(reply)
        elif kind == "tool.execution_start":
            arguments = dialect.arguments_of(data.get("arguments"))
            steps = dialect.steps_of(text_at(data, "toolName"), arguments, self.cwd)
            yield from jsonl.of_call(text_at(data, "toolCallId"), steps)
        elif kind == "skill.invoked":
            yield Read(text_at(data, "path"), DONE)
        elif kind == "permission.completed" and text_at(data.get("result"), "feedback"):
            if data["result"].get("kind") == "denied-interactively-by-user":
                yield Words(dialect.typed(data["result"]["feedback"]))
        elif kind == "user_input.completed" and data.get("wasFreeform"):
            yield Words(dialect.typed(text_at(data, "answer")))

    def outcomes_of(self, row: Json) -> Iterator[tuple[str, str]]:
        data = object_at(row, "data")
        notice = object_at(data, "kind")
        if notice.get("type") == "shell_completed":
            self._shells[text_at(notice, "shellId")] = FAILED if notice.get("exitCode") else DONE
        elif row.get("type") == "tool.execution_complete":
            yield text_at(data, "toolCallId"), self._outcome(data)

    def _outcome(self, result: Json) -> str:
        """A slow command goes on in the background, and only its shell's id leads to its end."""
        if not result.get("success"):
            is_denied = text_at(result.get("error"), "code") in ("denied", "rejected")
            return REFUSED if is_denied else FAILED
        if ended := object_at(result, "shellExecution"):
            return FAILED if ended.get("exitCode") else DONE
        last_line = text_at(result.get("result"), "content").rpartition("\n")[2]
        if not (last_line.startswith("<") and "shellId: " in last_line):
            return DONE
        shell, _, state = last_line.partition("shellId: ")[2].rstrip(">").partition(" ")
        if state.startswith(_EXITED):
            self._shells[shell] = DONE if state == f"{_EXITED}0" else FAILED
        return self._shells.get(shell, UNKNOWN)


def await_row(event: Event, stamp: str) -> None:
    """It records each hook's start, so a row as late as `stamp` shows that none is missing."""
    give_up = time.monotonic() + _FLUSH_SECONDS
    while text_at(next(_newest_first(event), {}), "timestamp") < stamp:
        if time.monotonic() > give_up:
            return
        time.sleep(0.02)


def last_ending(event: Event) -> tuple[str, str]:
    """The id of the row that last ended a turn, which so names the next; and its reply.

    An earlier turn's reply must not stand in for one that never reached the disk.
    """
    is_latest = True
    for row in _newest_first(event):
        ending = _main(row, "assistant.message", *_ENDINGS)
        if ending and not list_at(ending, "toolRequests"):
            return text_at(row, "id"), _reply(row) if is_latest or event.name != "stop" else ""
        is_latest = is_latest and not (ending or _main(row, "user.message"))
    return "", ""


def _newest_first(event: Event) -> Iterator[Json]:
    try:
        if isinstance(transcript := CopilotTranscript.of_session(event), JsonlTranscript):
            yield from (row for _, row in transcript.live_rows())
    except OSError:  # a new session has no record yet
        return


def _main(row: Json, *kinds: str) -> Json:
    """The data of a row of the main agent's, if it is of such a kind."""
    return object_at(row, "data") if row.get("type") in kinds and "agentId" not in row else {}


def _reply(row: Json) -> str:
    """On autopilot, a turn ends with the summary of its task."""
    return text_at(_main(row, "assistant.message", "session.task_complete"), "content", "summary")


def _is_from_person(message: Json) -> bool:
    is_hosts = message.get("source", "user") != "user" or message.get("isAutopilotContinuation")
    return bool(message) and not (
        is_hosts or dialect.is_machine_message(text_at(message, "content"))
    )


TRANSCRIPT = CopilotTranscript
