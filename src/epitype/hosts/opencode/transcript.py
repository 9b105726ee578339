"""OpenCode's record: one SQLite database of sessions, their messages and each message's parts.

The path of one session is `DATABASE#SESSION`.
"""

from __future__ import annotations

import os

from epitype.base import jsonio
from epitype.base.config import Home
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.base.startup import Any, Iterator
from epitype.hosts import opencode, tools
from epitype.hosts.base import Event, Host
from epitype.hosts.opencode import events
from epitype.hosts.results import by_status, stamp
from epitype.hosts.steps import (
    DONE,
    FAILED,
    INTERRUPTED,
    REFUSED,
    UNKNOWN,
    Command,
    Read,
    Reply,
    Step,
    Words,
)
from epitype.hosts.transcripts import Transcript

_TYPED = "epitypeTyped"  # our plugin adds it where a part is not what was typed
_DENIALS = ("Epitype ", "The user has specified a rule", "The user rejected permission")
_NOTE = "<shell_metadata>"  # says why a command was ended
_FEEDBACK = "with the following feedback:"
_MESSAGES = "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id"


class OpenCodeTranscript(Transcript):
    unit = "a time in milliseconds"

    @classmethod
    def stored(cls, folder: str) -> Iterator[tuple[float, str]]:
        database = _database_in(folder)
        try:
            sessions = _rows(database, "SELECT time_updated, id FROM session")
        except OSError:
            return iter(())
        return ((changed / 1000, f"{database}#{name}") for changed, name in sessions)

    @classmethod
    def open(cls, host: Host, path: str) -> Transcript | None:
        database, _, name = path.rpartition("#")
        if not name.startswith("ses_") or os.path.exists(path):
            return None
        found = _rows(database, "SELECT directory, parent_id FROM session WHERE id = ?", name)
        return next((cls(host, path, name, cwd, not parent) for cwd, parent in found), None)

    @classmethod
    def of_session(cls, event: Event) -> Transcript | None:
        database = _database_in(opencode.data_folder(Home()))
        return cls.open(event.host, f"{database}#{event.session_id}")

    @property
    def _database(self) -> str:
        return self.path.rpartition("#")[0]

    def subagents(self, since: float) -> Iterator[Transcript]:
        query = "SELECT id FROM session WHERE parent_id = ? AND time_updated >= ?"
        for (name,) in _rows(self._database, query, self.session_id, since * 1000):
            child = OpenCodeTranscript(self.host, f"{self._database}#{name}", name, self.cwd, False)
            yield child
            yield from child.subagents(since)

    def steps(self, containing: str = "") -> Iterator[Step]:
        yield from self.instructions()[:1]
        yield from self._numbered(self._messages(), jsonio.dumps(containing)[1:-1])

    def words(self) -> Iterator[Words]:
        steps = self._numbered(self._messages(), "") if self.led_by_person else ()
        return (step for step in steps if isinstance(step, Words) and step.text)

    def turns(self) -> Iterator[list[Step]]:
        messages = self._messages()
        turn: list[Step] = []
        while messages:
            message = messages.pop()
            steps = list(self._numbered([message], ""))
            turn[:0] = steps
            is_prompt = message.get("role") == "user" and any(isinstance(s, Words) for s in steps)
            if is_prompt and not _interrupts(message, messages):
                yield turn
                turn = []
        if turn:
            yield turn

    def _messages(self) -> list[Json]:
        rows = _rows(self._database, _MESSAGES, self.session_id)
        return [
            {**(jsonio.load_object(data) or {}), "id": name, "line": line}
            for line, (name, data) in enumerate(rows, 1)
        ]

    def _numbered(self, messages: list[Json], containing: str) -> Iterator[Step]:
        query = "SELECT time_created, data FROM part WHERE message_id = ? AND instr(data, ?)"
        for message in messages:
            rows = _rows(self._database, f"{query} ORDER BY id", message["id"], containing or "{")
            for stored, data in rows:
                part, is_users = jsonio.load_object(data) or {}, message.get("role") == "user"
                # A fork stores its messages anew, but keeps the time at which each was sent.
                moment = _time(message, "created") if is_users else stored
                for step in _given(part) if is_users else self._done(part, message):
                    step.line, step.offset = message["line"], stored
                    step.timestamp = step.timestamp or stamp(moment)
                    yield step

    def _done(self, part: Json, message: Json) -> Iterator[Step]:
        if part.get("type") == "text" and text_at(part, "text") and not message.get("summary"):
            yield Reply(part["text"])
        tool, state = text_at(part, "tool"), object_at(part, "state")
        for step in events.steps_of(tool, object_at(state, "input"), self.cwd):
            step.call, step.outcome = text_at(part, "callID"), _outcome(tool, state)
            step.timestamp, step.ended = stamp(_time(state, "start")), stamp(_time(state, "end"))
            if isinstance(step, Command):
                step.printed = _printed(state)
            yield step
        yield from (Read(path, DONE) for path in _loaded(tool, object_at(state, "metadata")))
        yield from map(Words, filter(None, map(events.typed, _answers(state))))


def _given(part: Json) -> Iterator[Step]:
    if part.get("synthetic") or part.get("ignored"):
        return
    if part.get("type") in ("text", "file", "subtask"):
        marked = object_at(part, "metadata")
        yield Words(
            events.typed(text_at(marked, _TYPED) if _TYPED in marked else text_at(part, "text"))
        )
    if (url := text_at(part, "url")).startswith("file://"):
        yield Read(tools.path_of_url(url.partition("?")[0]), DONE)


def _interrupts(prompt: Json, earlier: list[Json]) -> bool:
    """Whether it was sent while the agent worked, and so joins that turn."""
    answer = next((each for each in reversed(earlier) if each.get("role") == "assistant"), {})
    return _time(answer, "completed") > _time(prompt, "created")


def _time(message: Json, key: str) -> int:
    moment = object_at(message, "time").get(key)
    return moment if isinstance(moment, int) else 0


def _outcome(tool: str, state: Json) -> str:
    if state.get("status") == "error":
        if (error := text_at(state, "error")).startswith(_DENIALS):
            return REFUSED
        return INTERRUPTED if error.startswith("Tool execution aborted") else FAILED
    if state.get("status") != "completed":
        return UNKNOWN
    metadata = object_at(state, "metadata")
    if isinstance(metadata.get("exit"), int):
        return by_status(metadata["exit"])
    is_cut_short = "exit" in metadata or (tool == "bash" and _NOTE in text_at(state, "output"))
    return INTERRUPTED if is_cut_short else DONE


def _printed(state: Json) -> str:
    """The tool's own copy, which of a long output is the end. It may add a note for the model."""
    text = text_at(state.get("metadata"), "output").partition(f"\n\n{_NOTE}")[0]
    return "" if text.strip() == "(no output)" else text


def _loaded(tool: str, metadata: Json) -> list[str]:
    """What a tool put before the model besides: a skill, or a subfolder's instructions."""
    if tool == "skill" and text_at(metadata, "dir"):
        return [os.path.join(metadata["dir"], "SKILL.md")]
    return list(map(str, list_at(metadata, "loaded")))


def _answers(state: Json) -> Iterator[str]:
    """The reason for declining a tool, or a free answer to a question."""
    if (error := text_at(state, "error")).startswith(_DENIALS[-1]):
        yield error.partition(_FEEDBACK)[2]
    questions = list_at(state.get("input"), "questions")
    for asked, given in zip(questions, list_at(state.get("metadata"), "answers"), strict=False):
        offered = [text_at(option, "label") for option in list_at(asked, "options")]
        yield from (str(each) for each in given if each not in offered)


def _database_in(folder: str) -> str:
    return os.path.join(folder, os.environ.get("OPENCODE_DB") or "opencode.db")


def _rows(database: str, query: str, *values: object) -> list[Any]:
    if not os.path.isfile(database):
        raise FileNotFoundError(f"{database} is not a file")
    from epitype.base.sqlite import sqlite3

    path = database.replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    try:
        connection = sqlite3.connect(f"file:{path}?mode=ro", uri=True, timeout=1)
        try:
            return connection.execute(query, values).fetchall()
        finally:
            connection.close()
    except sqlite3.Error as error:
        raise OSError(f"{database} cannot be read: {error}") from None


TRANSCRIPT = OpenCodeTranscript
