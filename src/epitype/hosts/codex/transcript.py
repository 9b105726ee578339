"""Codex's rollouts. A call that ran is told again as an item, its only trace in code mode."""

from __future__ import annotations

import os

from epitype.base import jsonio
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.base.startup import Iterator
from epitype.hosts import jsonl, patch, tools, wrappers
from epitype.hosts.base import Event, Host
from epitype.hosts.codex import events, results, scripts
from epitype.hosts.jsonl import JsonlTranscript, text_of
from epitype.hosts.results import RETOLD, CallResult, stamp, task
from epitype.hosts.steps import DONE, FAILED, REFUSED, RUNNING, Command, Read, Reply, Step, Words
from epitype.hosts.transcripts import Transcript

_PROMPTS = ("UserMessage", "user_message")
_REPLIES = ("AgentMessage", "agent_message")
_COMMANDS = ("CommandExecution", "exec_command_end")
_ACTIONS = (*_COMMANDS, "FileChange", "patch_apply_end", "McpToolCall")
_SHELLS = ("exec_command", "shell_command", "shell")
_STATUSES = {"completed": DONE, "declined": REFUSED}
_INSTRUCTIONS = "# AGENTS.md instructions for "


class Rollout(JsonlTranscript):
    pattern = "*sessions/**/*.jsonl"
    marks_of_words = tuple(f'"{kind}"' for kind in _PROMPTS)
    noise = (
        rb'"type":"(?:(?:token_count|(?:agent_)?reasoning)","|message","role":"assistant"'
        rb'|(?:session_meta|turn_context)","payload)'
    )
    lists_subagents = True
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
            turn = self.tidied(turn + earlier) if earlier else turn
            earlier = [s for s in turn if isinstance(s, Command) and "" < s.timestamp < start]
            yield [step for step in turn if step not in earlier]

    def tidied(self, turn: list[Step]) -> list[Step]:
        return sorted((s for s in turn if not _has_item(s, turn)), key=lambda step: step.timestamp)

    def is_interrupt(self, row: Json) -> bool:
        return _item(row).get("type") == "turn_aborted"

    def is_rewind(self, row: Json) -> bool:
        return _item(row).get("type") == "thread_rolled_back"

    def live_rows(self) -> Iterator[tuple[int, Json]]:
        undone = 0
        for offset, row in super().live_rows():
            if self.is_rewind(row):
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
            if "output" in payload:
                return []
            return jsonl.of_call(text_at(payload, "call_id"), self._asked(payload))
        if self.is_prompt(row) and self.led_by_person:
            return [Words(events.typed(_text(item)))]
        if item.get("type") in _REPLIES and _text(item).strip():
            return [Reply(_text(item))]
        steps = self._done(item) if item.get("type") in _ACTIONS else []
        for step in jsonl.of_call(text_at(item, "id", "call_id"), steps):
            step.outcome = _STATUSES.get(text_at(item, "status"), FAILED)
            if item.get("exit_code") and step.outcome != REFUSED:
                step.outcome = results.by_exit_code(item["exit_code"])
            step.timestamp = stamp(payload.get("started_at_ms"))
            step.ended = text_at(row, "timestamp")
        return steps

    def results_of(self, row: Json) -> Iterator[CallResult]:
        item, payload = _item(row), object_at(row, "payload")
        call, name = text_at(payload, "call_id"), text_at(payload, "name")
        if item.get("type") in _ACTIONS:
            yield CallResult(text_at(item, "id", "call_id"), RETOLD)
            if process := text_at(item, "process_id"):
                yield CallResult(task(process), RETOLD)
        elif text_at(payload, "type").endswith("_call_output"):
            yield results.of_output(payload, has_items="ordinal" in row)
        elif name == "wait":
            yield CallResult(results.cell(_arguments(payload).get("cell_id")), alias=call)
        elif name == "write_stdin":
            yield CallResult(task(_arguments(payload).get("session_id")), alias=call)
        elif name == "exec" and "ordinal" not in row:
            script = text_at(payload, "input")
            polls = list(scripts.calls_of(script, "write_stdin"))
            if len(polls) == 1 and "tools.exec_command(" not in script:
                yield CallResult(task(polls[0].get("session_id")), alias=call)

    def _placed(self, row: Json, line: int, offset: int) -> list[Step]:
        steps = super()._placed(row, line, offset)
        for step in steps:
            if isinstance(step, Command) and step.call and step.ended:
                step.timestamp = self._start_of(step) or step.timestamp
        return steps

    def _start_of(self, command: Command) -> str:
        """An item's own start is stamped once the process runs, and a quick one is over by then.

        So take the time of its call; in a script, that of whatever came last before it.
        """
        is_in_script = command.call.startswith(events.IN_SCRIPT)
        marks = ('_call"', '"item_completed"') if is_in_script else (f'"{command.call}"',)
        for row in self.rows_before(command.offset, marks):
            kind, time = text_at(row.get("payload"), "type"), text_at(row, "timestamp")
            is_mark = kind.endswith("_call") or _item(row).get("type") in _ACTIONS
            if is_mark and time < command.timestamp:
                return time
        return ""

    def _asked(self, call: Json) -> list[Step]:
        if call.get("role") == "user":
            return [
                Read(path, DONE) for path in map(_loaded_file, list_at(call, "content")) if path
            ]
        name, arguments = text_at(call, "name"), _arguments(call)
        if name == "exec":
            found = list(scripts.calls_of(text_at(call, "input"), "exec_command"))
            steps = [step for each in found if "cmd" in each for step in self._shell(each)]
            for step in steps:
                if isinstance(step, Command):
                    step.shares_result = len(found) > 1
            return steps
        if name in _SHELLS:
            return self._shell(arguments)
        return events.steps_of(name, arguments or call, self.cwd)

    def _shell(self, arguments: Json) -> list[Step]:
        cwd = tools.path_at(arguments, self.cwd, "workdir") or self.cwd
        return events.steps_of("Bash", {"command": _script(arguments)}, cwd)

    def _done(self, item: Json) -> list[Step]:
        if item["type"] == "McpToolCall":
            return events.steps_of(
                f"mcp__{item.get('tool')}", object_at(item, "arguments"), self.cwd
            )
        if item["type"] in _COMMANDS:
            cwd = tools.path_of_url(text_at(item, "cwd")) or self.cwd
            shell = "".join(map(str, list_at(item, "command")[:1])).lower().removesuffix(".exe")
            output = text_at(item, "aggregated_output")
            command = Command(_script(item), cwd, output, shell.endswith(("pwsh", "powershell")))
            return [] if item.get("source") == "user_shell" else [command]  # the owner's own
        changes = object_at(item, "changes").items()
        return [file for each in changes for file in patch.read(_as_patch(*each), self.cwd)]


def _item(row: Json) -> Json:
    payload = object_at(row, "payload") if row.get("type") == "event_msg" else {}
    return object_at(payload, "item") if payload.get("type") == "item_completed" else payload


def _text(item: Json) -> str:
    return text_of(item.get("content", item.get("message")))


def _number_at(mapping: Json, key: str) -> int:
    return value if isinstance(value := mapping.get(key), int) else 0


def _has_item(step: Step, turn: list[Step]) -> bool:
    """Whether a script's command that seems to be running has been recorded as over."""
    return (
        isinstance(step, Command)
        and step.outcome == RUNNING
        and any(
            other.text == step.text and other.timestamp >= step.timestamp
            for other in turn
            if isinstance(other, Command) and other.call.startswith(events.IN_SCRIPT)
        )
    )


def _arguments(call: Json) -> Json:
    return jsonio.load_object(text_at(call, "arguments") or "{}") or {}


def _script(call: Json) -> str:
    return "".join(map(str, list_at(call, "command")[-1:])) or text_at(call, "cmd", "command")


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
