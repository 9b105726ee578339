"""Pi's session file: a tree of rows, whose last row is on the live branch."""

from __future__ import annotations

from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.base.startup import Iterator
from epitype.hosts import jsonl
from epitype.hosts.base import Host
from epitype.hosts.jsonl import JsonlTranscript, text_of
from epitype.hosts.pi import events
from epitype.hosts.results import CallResult, stamp
from epitype.hosts.steps import DONE, FAILED, INTERRUPTED, REFUSED, Read, Reply, Step, Words
from epitype.hosts.transcripts import Transcript

_TYPED = "epitypeTyped"  # our extension adds it where a message is not what was typed
_NESTED = "epitypeCalls"  # and this, for what Pi does not keep of the calls that a script made
_CUT_SHORT = ("Command timed out", "Command aborted")


class PiTranscript(JsonlTranscript):
    pattern = "sessions/*/*.jsonl"
    id_key = "id"
    marks_of_words = ('"user"',)

    @classmethod
    def from_row(cls, host: Host, path: str, row: Json) -> Transcript | None:
        if row.get("type") == "session":
            return cls(host, path, text_at(row, "id"), text_at(row, "cwd"), True)
        return None

    def parent_of(self, row: Json) -> str | None:
        return text_at(row, "parentId") if "parentId" in row else None

    def is_prompt(self, row: Json) -> bool:
        return text_at(row.get("message"), "role") == "user"

    def is_idle_after(self, row: Json) -> bool:
        message = object_at(row, "message")
        return message.get("role") == "assistant" and message.get("stopReason") != "toolUse"

    def is_interrupt(self, row: Json) -> bool:
        return text_at(row.get("message"), "stopReason") in ("aborted", "error")

    def steps_of(self, row: Json) -> Iterator[Step]:
        message = object_at(row, "message")
        text = text_of(message.get("content"))
        if self.is_prompt(row):
            yield Words(events.typed(text_at(message, _TYPED) if _TYPED in message else text))
            yield from (Read(path, DONE) for path in _loaded_files(text))
        elif message.get("role") == "assistant":
            if text.strip():
                yield Reply(text)
            for block in list_at(message, "content"):
                name, arguments = text_at(block, "name"), object_at(block, "arguments")
                steps = events.steps_of(name, arguments, self.cwd)
                yield from jsonl.of_call(text_at(block, "id"), steps)
        else:
            yield from self._nested(message, text_at(row, "timestamp"))

    def results_of(self, row: Json) -> Iterator[CallResult]:
        message = object_at(row, "message")
        if message.get("role") == "toolResult":
            call, tool = text_at(message, "toolCallId"), text_at(message, "toolName")
            yield _result(call, tool, text_of(message.get("content")), bool(message.get("isError")))

    def _nested(self, message: Json, ended: str) -> Iterator[Step]:
        """The calls of a `codemode` script. Without our notes, each is as long as the script."""
        end, length = message.get("timestamp"), message.get("durationMs")
        started = stamp(end - length) if isinstance(end, int) and isinstance(length, int) else ""
        for call in list_at(message.get("nestedCalls"), "calls"):
            name, tool = text_at(call, "id"), text_at(call, "name")
            noted = object_at(message.get(_NESTED), name)
            text = text_at(call, "error") if "text" not in noted else text_at(noted, "text")
            result = _result(name, tool, text, text_at(call, "status") != "ok")
            result.time = text_at(noted, "ended") or ended
            arguments = object_at(call, "arguments") or object_at(noted, "input")
            for step in jsonl.of_call(name, events.steps_of(tool, arguments, self.cwd)):
                step.timestamp = text_at(noted, "started") or started
                result.apply(step)
                yield step


def _result(call: str, tool: str, text: str, is_error: bool) -> CallResult:
    """Pi does not mark a blocked call, but a command that ran ends with a line on how."""
    if tool not in ("bash", "powershell"):
        failure = REFUSED if "Epitype refused" in text[:200] else FAILED
        return CallResult(call, failure if is_error else DONE)
    outcome = DONE
    if is_error:
        # Advice of ours may follow that line.
        at = f"\n{text}".rfind("\nCommand ")
        text, ending = text[: max(0, at)].removesuffix("\n\n"), text[at:] if at >= 0 else ""
        if not ending.startswith(("Command exited with code", *_CUT_SHORT)):
            return CallResult(call, REFUSED)
        outcome = INTERRUPTED if ending.startswith(_CUT_SHORT) else FAILED
    kept, _, last_line = text.rpartition("\n\n")
    text = kept if last_line.startswith("[Showing l") else text  # what it keeps is the end
    return CallResult(call, outcome, "" if text == "(no output)" else text)


def _loaded_files(prompt: str) -> Iterator[str]:
    for line in prompt.split("\n") if prompt.startswith("<") else ():
        if line.startswith(('<skill name="', '<file name="')):
            yield line.partition('">')[0].rpartition('"')[2]


TRANSCRIPT = PiTranscript
