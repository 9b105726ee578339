"""Claude Code's transcript: a tree of rows, and a file for each subagent."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.base.startup import Iterator
from epitype.hosts import jsonl, wrappers
from epitype.hosts.base import Host
from epitype.hosts.claude import events, results
from epitype.hosts.jsonl import JsonlTranscript, text_of
from epitype.hosts.results import CallResult
from epitype.hosts.steps import DONE, REFUSED, Command, Read, Reply, Step, Words
from epitype.hosts.transcripts import Transcript

_SKILL = "Base directory for this skill: "
_FILLER = "No response requested."  # the host's own, when a session is resumed
_SPEAKERS = ("user", "assistant")


class ClaudeTranscript(JsonlTranscript):
    pattern = "projects/*/*.jsonl"
    id_key = "uuid"
    marks_of_words = ('"user"', '"queued_command"')
    noise = (
        rb'"type":"(?:progress","data":\{|file-history-snapshot","|hook_success","hookName'
        rb'|last-prompt","|mode","mode"|permission-mode","|ai-title",")'
    )

    @classmethod
    def from_row(cls, host: Host, path: str, row: Json) -> Transcript | None:
        if cwd := text_at(row, "cwd"):
            return cls(host, path, text_at(row, "sessionId"), cwd, not row.get("isSidechain"))
        return None

    @classmethod
    def is_blank(cls, path: str) -> bool:
        rows = (jsonl.parsed(line) for _, _, line in jsonl.lines(path))
        return all(row.keys() & {"leafUuid", "messageId", "sessionId"} for row in rows)

    def subagents(self, since: float) -> Iterator[Transcript]:
        folder = os.path.join(self.path.removesuffix(".jsonl"), "subagents")
        for changed, path in jsonl.changed(jsonl.files_below(folder)):
            if changed >= since:
                yield ClaudeTranscript(self.host, path, self.session_id, self.cwd, False)

    def parent_of(self, row: Json) -> str | None:
        if "uuid" not in row or "parentUuid" not in row:
            return None
        return text_at(row, "parentUuid", "logicalParentUuid")

    def is_prompt(self, row: Json) -> bool:
        if row.get("type") != "user" or row.get("isSidechain") or _blocks(row, "tool_result"):
            return False
        text = _text(row)
        if row.get("promptSource") == "system":  # scheduled, unless it is a notification
            return "schedul" in text[:20].lower() or not wrappers.is_machine_message(text)
        return _is_from_person(row) and (
            bool(events.typed(text)) or not wrappers.is_machine_message(text)
        )

    def steps_of(self, row: Json) -> Iterator[Step]:
        if row.get("type") == "assistant":
            if (text := _text(row)).strip() not in ("", _FILLER) and not row.get("isSidechain"):
                yield Reply(text)
            for block in _blocks(row, "tool_use"):
                name, cwd = text_at(block, "name"), files.native(text_at(row, "cwd")) or self.cwd
                steps = events.steps_of(name, object_at(block, "input"), cwd)
                for step in jsonl.of_call(text_at(block, "id"), steps):
                    step.branch = results.branch_of(row)
                    yield step
        elif _is_plain_result(row):
            return
        elif self.is_prompt(row):
            yield Words(events.typed(_text(row)) if _is_from_person(row) else "")
        else:
            yield from (Read(path, DONE) for path in _loaded_files(row) if path)
            if not row.get("isSidechain"):
                yield from map(Words, filter(None, _typed_in_turn(row)))

    def results_of(self, row: Json) -> Iterator[CallResult]:
        if row.get("type") == "assistant":
            return
        for block in _blocks(row, "tool_result"):
            yield from results.of_block(row, block)
        if "toolUseResult" in row:
            return
        queued = text_at(row, "content") if row.get("operation") == "enqueue" else ""
        text = queued or _text(row) or text_of(object_at(row, "attachment").get("prompt"))
        if text.startswith("<task-notification>"):
            yield results.of_notification(text, bool(queued))

    def is_interrupt(self, row: Json) -> bool:
        is_note = row.get("type") == "user" and "toolUseResult" not in row
        is_stopped = is_note and _text(row).startswith("[Request interrupted by user")
        return is_stopped or row.get("isApiErrorMessage") is True

    def tidied(self, turn: list[Step]) -> list[Step]:
        """A message's calls are recorded at once, but each starts where the last left off."""
        last = None
        for step in turn:
            if last and last.left_at and step.call and step.timestamp < last.ended:
                step.branch = last.left_at[1]
                if isinstance(step, Command):
                    step.cwd = last.left_at[0] or step.cwd
            last = step if isinstance(step, Command) else last
        return turn


def _text(row: Json) -> str:
    return text_of(object_at(row, "message").get("content"))


def _blocks(row: Json, kind: str) -> list[Json]:
    blocks = list_at(row.get("message"), "content") if row.get("type") in _SPEAKERS else []
    return [block for block in blocks if text_at(block, "type") == kind]


def _is_plain_result(row: Json) -> bool:
    """Most rows are. A declined call and an answered question hold the owner's words."""
    details = row.get("toolUseResult")
    return isinstance(details, dict) and bool(details) and "questions" not in details


def _is_from_person(row: Json) -> bool:
    is_hosts = row.get("isMeta") or row.get("isCompactSummary") or "toolUseResult" in row
    if is_hosts or row.get("promptSource") == "system":
        return False
    if "origin" in row:
        return text_at(row["origin"], "kind") == "human"
    # `claude -p`, or a transcript from before these fields.
    return row.get("promptSource") == "sdk" or "rowSource" not in row


def _typed_in_turn(row: Json) -> Iterator[str]:
    """A message sent while the agent works, the reason for declining a tool, or a free answer."""
    queued = object_at(row, "attachment")
    if queued.get("type") == "queued_command" and not queued.get("isMeta"):
        sender = text_at(queued.get("origin"), "kind") or queued.get("commandMode")
        if sender in ("human", "prompt"):
            yield events.typed(text_of(queued.get("prompt")))
    for block in _blocks(row, "tool_result"):
        text = text_of(block.get("content"))
        if text.startswith(results.DECLINED) and results.outcome_of(row, block) == REFUSED:
            reason = text_at(row, "userFeedback") or text.partition("the user said:")[2]
            yield events.typed(reason)
    result = object_at(row, "toolUseResult")
    for question in list_at(result, "questions"):
        answer = text_at(result.get("answers"), text_at(question, "question"))
        offered = [text_at(option, "label") for option in list_at(question, "options")]
        if answer not in offered and not set(answer.split(", ")) <= set(offered):
            yield events.typed(answer)


def _loaded_files(row: Json) -> list[str]:
    """What the host put before the model unasked: an @ file, instructions or a skill."""
    if row.get("isMeta") and _text(row).startswith(_SKILL):
        return [os.path.join(_text(row)[len(_SKILL) :].partition("\n")[0], "SKILL.md")]
    attached = object_at(row, "attachment")
    if attached.get("type") in ("file", "already_read_file", "nested_memory"):
        return [text_at(attached, "filename", "path")]
    listed = list_at(attached, "files") if attached.get("type") == "instructions" else []
    return [text_at(file, "path") for file in listed]


TRANSCRIPT = ClaudeTranscript
