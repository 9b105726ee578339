"""Codex's rollouts. A call that ran is told again as an item, its only trace in code mode."""

from __future__ import annotations

import os

from epitype.base import dates, jsonio
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.base.startup import Iterator
from epitype.hosts import jsonl, patch, tools, wrappers
from epitype.hosts.base import Event, Host
from epitype.hosts.codex import events
from epitype.hosts.jsonl import RETOLD, JsonlTranscript, text_of
from epitype.hosts.steps import DONE, FAILED, REFUSED, Command, Read, Reply, Step, Words
from epitype.hosts.transcripts import Transcript

_PROMPTS = ("UserMessage", "user_message")
_REPLIES = ("AgentMessage", "agent_message")
_ACTIONS = ("CommandExecution", "FileChange", "McpToolCall")
_STATUSES = {"completed": DONE, "declined": REFUSED}
_INSTRUCTIONS = "# AGENTS.md instructions for "


class Rollout(JsonlTranscript):
    pattern = "*sessions/**/*.jsonl"
    marks_of_words = tuple(f'"{kind}"' for kind in _PROMPTS)
    inherited_rows = 0  # a subagent's file starts with a copy of its parent's

    @classmethod
    def from_row(cls, host: Host, path: str, row: Json) -> Transcript | None:
        if row.get("type") != "session_meta":
            return None
        meta = object_at(row, "payload")
        spawned = isinstance(meta.get("source"), dict)  # how older files mark a subagent
        by_person = meta.get("thread_source", "user") == "user" and not spawned
        made = cls(host, path, text_at(meta, "session_id", "id"), text_at(meta, "cwd"), by_person)
        made.inherited_rows = _number_at(meta, "subagent_history_start_ordinal")
        return made

    @classmethod
    def count_compressed(cls, folder: str) -> int:
        return len(jsonl.matching(folder, cls.pattern + ".zst"))

    @classmethod
    def of_session(cls, event: Event) -> Transcript | None:
        ending = f"-{event.session_id}.jsonl"
        others = _rollouts_near(event.transcript) if event.agent_id else ()
        return cls.open(
            event.host, next((p for p in others if p.endswith(ending)), event.transcript)
        )

    def subagents(self, since: float) -> Iterator[Transcript]:
        started = os.path.basename(self.path)[: len("rollout-2000-01-01")]
        later = (path for path in _rollouts_near(self.path) if os.path.basename(path) >= started)
        for changed, path in jsonl.changed(later):
            other = self.open(self.host, path) if changed >= since and path != self.path else None
            if other and other.session_id == self.session_id and not other.led_by_person:
                yield other

    def turns(self) -> Iterator[list[Step]]:
        """A command is recorded when it ends, maybe turns later, but counts where it began."""
        earlier: list[Step] = []
        for turn in super().turns():
            start = next((step.timestamp for step in turn if isinstance(step, Words)), "")
            turn += earlier
            earlier = [s for s in turn if isinstance(s, Command) and "" < s.timestamp < start]
            yield sorted((s for s in turn if s not in earlier), key=lambda step: step.timestamp)

    def live_rows(self) -> Iterator[tuple[int, Json]]:
        undone = 0
        for offset, row in super().live_rows():
            if _item(row).get("type") == "thread_rolled_back":
                undone += _number_at(_item(row), "num_turns")
            elif undone > 0:
                undone -= self.is_prompt(row)
            else:
                yield offset, row

    def is_prompt(self, row: Json) -> bool:
        item = _item(row)
        return item.get("type") in _PROMPTS and not wrappers.is_machine_message(_text(item))

    def is_idle_after(self, row: Json) -> bool:
        return _item(row).get("type") in ("task_started", "task_complete", "turn_aborted")

    def steps_of(self, row: Json) -> list[Step]:
        item, payload = _item(row), object_at(row, "payload")
        if _number_at(row, "ordinal") < self.inherited_rows:
            return []
        if row.get("type") == "response_item":
            return jsonl.of_call(text_at(payload, "call_id"), self._asked(payload))
        if self.is_prompt(row) and self.led_by_person:
            return [Words(events.typed(_text(item)))]
        if item.get("type") in _REPLIES and _text(item).strip():
            return [Reply(_text(item))]
        steps = self._done(item) if item.get("type") in _ACTIONS else []
        for step in steps:
            step.outcome = _STATUSES.get(text_at(item, "status"), FAILED)
            step.outcome = (
                FAILED if item.get("exit_code") and step.outcome == DONE else step.outcome
            )
            step.timestamp = _timestamp(_number_at(payload, "started_at_ms"))
        return steps

    def outcomes_of(self, row: Json) -> Iterator[tuple[str, str]]:
        item, payload = _item(row), object_at(row, "payload")
        if item.get("type") in _ACTIONS:
            yield text_at(item, "id"), RETOLD
        elif text_at(payload, "type").endswith("_call_output"):
            head = text_of(payload.get("output"))[:500].partition("Output:")[0]
            if "Process running with session" not in head:
                yield text_at(payload, "call_id"), _outcome(head)

    def _asked(self, call: Json) -> list[Step]:
        if call.get("role") == "user":
            return [
                Read(path, DONE) for path in map(_loaded_file, list_at(call, "content")) if path
            ]
        name = text_at(call, "name")
        arguments = jsonio.load_object(text_at(call, "arguments") or "{}") or {}
        if name == "exec_command":
            cwd = tools.path_at(arguments, self.cwd, "workdir") or self.cwd
            return events.steps_of("Bash", {"command": text_at(arguments, "cmd")}, cwd)
        return events.steps_of(name, arguments or call, self.cwd)

    def _done(self, item: Json) -> list[Step]:
        if item["type"] == "McpToolCall":
            return events.steps_of(
                f"mcp__{item.get('tool')}", object_at(item, "arguments"), self.cwd
            )
        if item["type"] == "CommandExecution":
            script = "".join(map(str, list_at(item, "command")[-1:])) or text_at(item, "command")
            return [Command(script, tools.path_of_url(text_at(item, "cwd")) or self.cwd)]
        changes = object_at(item, "changes").items()
        return [file for each in changes for file in patch.read(_as_patch(*each), self.cwd)]


def _item(row: Json) -> Json:
    payload = object_at(row, "payload") if row.get("type") == "event_msg" else {}
    return object_at(payload, "item") if payload.get("type") == "item_completed" else payload


def _text(item: Json) -> str:
    return text_of(item.get("content", item.get("message")))


def _number_at(mapping: Json, key: str) -> int:
    return value if isinstance(value := mapping.get(key), int) else 0


def _timestamp(milliseconds: int) -> str:
    if not 0 < milliseconds < 10**13:
        return ""
    seconds, rest = divmod(milliseconds, 1000)
    return dates.utc_stamp(seconds, f".{rest:03}Z")


def _outcome(head: str) -> str:
    """By the lines that Codex puts before a tool's output."""
    if "blocked by PreToolUse hook" in head or "rejected" in head.lower():
        return REFUSED
    for label in ("Process exited with code ", "Exit code: "):
        if label in head:
            return DONE if f"{label}0\n" in head else FAILED
    return DONE if head.startswith(("{", "Wall time")) else FAILED


def _loaded_file(block: object) -> str:
    text = text_at(block, "text")
    if text.startswith(_INSTRUCTIONS):
        return os.path.join(text[len(_INSTRUCTIONS) :].partition("\n")[0], "AGENTS.md")
    return wrappers.inside(text, "path") if text.startswith("<skill>") else ""


def _as_patch(path: str, change: object) -> str:
    lines = [f"*** {text_at(change, 'type').title()} File: {path}"]
    if target := text_at(change, "move_path"):
        lines.append(f"*** Move to: {target}")
    if text_at(change, "type") == "add":
        lines += (f"+{line}" for line in text_at(change, "content").splitlines())
    return "\n".join([*lines, text_at(change, "unified_diff")])


def _rollouts_near(path: str) -> Iterator[str]:
    """Those of the same `sessions/YEAR/MONTH/DAY` tree."""
    root, sessions, _ = path.rpartition(f"{os.sep}sessions{os.sep}")
    return jsonl.files_below(root + sessions) if sessions else iter(())


TRANSCRIPT = Rollout
