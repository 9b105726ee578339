"""Copilot's record: a file of events for each session, with those of its subagents among them."""

from __future__ import annotations

from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.base.startup import Iterator
from epitype.hosts import jsonl, waiting
from epitype.hosts.base import Event, Host
from epitype.hosts.copilot import dialect
from epitype.hosts.jsonl import JsonlTranscript
from epitype.hosts.results import CallResult, by_status, tail_of, task
from epitype.hosts.steps import (
    DONE,
    FAILED,
    INTERRUPTED,
    REFUSED,
    RUNNING,
    Read,
    Reply,
    Step,
    Words,
)
from epitype.hosts.transcripts import Transcript

_ENDINGS = ("session.task_complete", "abort", "session.error", "session.start", "session.resume")
_FLUSH_SECONDS = 2.0  # it takes a quarter of a second on an idle machine
_EXITED = " with exit code "
_POLLS = [
    f"{verb}_{shell}" for verb in ("read", "write", "stop") for shell in ("bash", "powershell")
]


class CopilotTranscript(JsonlTranscript):
    pattern = "session-state/*/events.jsonl"
    marks_of_words = ('"user.message"', '"feedback"', '"wasFreeform"')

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

    def is_interrupt(self, row: Json) -> bool:
        return row.get("type") in ("abort", "session.error") and "agentId" not in row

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

    def results_of(self, row: Json) -> Iterator[CallResult]:
        data = object_at(row, "data")
        notice, call = object_at(data, "kind"), text_at(data, "toolCallId")
        if notice.get("type") == "shell_completed":
            yield CallResult(task(notice.get("shellId")), by_status(notice.get("exitCode")))
        elif row.get("type") == "tool.execution_complete":
            yield _result(call, data)
        elif text_at(data, "toolName") in _POLLS:
            yield CallResult(task(text_at(data.get("arguments"), "shellId")), alias=call)


def _result(call: str, data: Json) -> CallResult:
    """A slow command goes on in the background, and only its shell's id leads to its end."""
    if not data.get("success"):
        code = text_at(data.get("error"), "code")
        return CallResult(call, REFUSED if code in ("denied", "rejected") else FAILED)
    text = text_at(data.get("result"), "content")
    printed, _, state = text.rpartition("\n")
    if not (state.startswith(("<command ", "<shellId: ", "<exited ")) and state.endswith(">")):
        printed, state = text, ""
    result = CallResult(call, DONE, printed)
    if ended := object_at(data, "shellExecution"):
        result.outcome = by_status(ended.get("exitCode"))
    elif _EXITED in state:
        result.outcome = DONE if state.endswith(f"{_EXITED}0>") else FAILED
    elif state.endswith(" stopped>"):
        result.outcome = INTERRUPTED
    elif shell := state.partition("shellId: ")[2].partition(" ")[0].rstrip(">"):
        result.outcome, result.alias = RUNNING, task(shell)
    if text.startswith("Output too large"):
        head, _, result.output = printed.partition("):\n")
        result.read_saved = lambda: _saved(head.partition("Saved to: ")[2].partition("\n")[0])
    return result


def _saved(path: str) -> str:
    printed, _, state = (text := tail_of(path)).rpartition("\n")
    return printed if state.startswith("<shellId: ") else text


def await_row(event: Event, stamp: str) -> bool:
    """It records each hook's start, so a row as late as `stamp` shows that none is missing."""

    def is_complete() -> bool:
        return text_at(next(_newest_first(event), {}), "timestamp") >= stamp

    return waiting.until(is_complete, event.transcript, _FLUSH_SECONDS)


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
