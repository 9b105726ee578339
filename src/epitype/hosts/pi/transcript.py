"""Pi's session file: a tree of rows, whose last row is on the live branch."""

from __future__ import annotations

from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.base.startup import Iterator
from epitype.hosts import jsonl
from epitype.hosts.base import Host
from epitype.hosts.jsonl import JsonlTranscript, text_of
from epitype.hosts.pi import events
from epitype.hosts.steps import DONE, FAILED, REFUSED, Read, Reply, Step, Words
from epitype.hosts.transcripts import Transcript

_TYPED = "epitypeTyped"  # our extension adds it where a message is not what was typed
_ENDINGS = ("Command exited with code", "Command timed out", "Command aborted")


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

    def outcomes_of(self, row: Json) -> Iterator[tuple[str, str]]:
        message = object_at(row, "message")
        if message.get("role") == "toolResult":
            yield (
                text_at(message, "toolCallId"),
                _failure(message) if message.get("isError") else DONE,
            )


def _failure(result: Json) -> str:
    """Pi does not mark a blocked call, but a command that ran ends with a line on how."""
    text = text_of(result.get("content"))
    if result.get("toolName") in ("bash", "powershell"):
        return FAILED if text.rstrip().rpartition("\n")[2].startswith(_ENDINGS) else REFUSED
    return REFUSED if "Epitype refused" in text[:200] else FAILED


def _loaded_files(prompt: str) -> Iterator[str]:
    for line in prompt.split("\n") if prompt.startswith("<") else ():
        if line.startswith(('<skill name="', '<file name="')):
            yield line.partition('">')[0].rpartition('"')[2]


TRANSCRIPT = PiTranscript
