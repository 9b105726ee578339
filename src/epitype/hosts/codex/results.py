"""What Codex puts around a tool's output."""

from __future__ import annotations

from epitype.base import jsonio
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.hosts.jsonl import text_of
from epitype.hosts.results import RETOLD, CallResult, by_status, is_task, task
from epitype.hosts.steps import DONE, FAILED, INTERRUPTED, REFUSED, RUNNING, UNKNOWN

_BLOCKED = "blocked by PreToolUse hook"


def of_output(payload: Json, has_items: bool) -> CallResult:
    """`has_items`: whether this record tells each command again once it has ended."""
    call, text = text_at(payload, "call_id"), text_of(payload.get("output"))
    if text.startswith('{"output":') and (old := jsonio.load_object(text)):
        code = object_at(old, "metadata").get("exit_code")
        return CallResult(call, by_exit_code(code), text_at(old, "output"))
    head, _, output = text.partition("Output:\n")
    head = head[:500]
    if head.startswith("Script "):
        blocks = [text_at(block, "text") for block in list_at(payload, "output")[1:]]
        result = _of_script(call, head, blocks or [output])
        if has_items and not (is_task(result.alias) or result.outcome == REFUSED):
            result.outcome = RETOLD
        return result
    if session := _after(head, "Process running with session ID "):
        return CallResult(call, RUNNING, _unclipped(output), task(session))
    return CallResult(call, _outcome(head), _unclipped(output))


def by_exit_code(code: object) -> str:
    """-1 stands for a process that Codex killed."""
    return INTERRUPTED if code == -1 else by_status(code)


def cell(name: object) -> str:
    """A script that outlived its call."""
    return f"cell {name}"


def _outcome(head: str) -> str:
    if _BLOCKED in head or "rejected" in head.lower():
        return REFUSED
    if "aborted by user" in head:
        return INTERRUPTED
    if code := _after(head, "Process exited with code ") or _after(head, "Exit code: "):
        return {"0": DONE, "-1": INTERRUPTED}.get(code, FAILED)
    return DONE if head.startswith(("{", "Wall time")) else FAILED


def _of_script(call: str, head: str, blocks: list[str]) -> CallResult:
    """A script shows what it likes: a command's whole result, or its output alone."""
    result = CallResult(call, UNKNOWN)
    for block in blocks:
        chunk = jsonio.load_object(block) if block.startswith('{"chunk_id"') else None
        if block.startswith("SESSION_ID="):  # as models write it when they show no more
            chunk = {"session_id": block.partition("=")[2].strip()}
        result.output += _unclipped(text_at(chunk, "output") if chunk else block)
        if chunk and "session_id" in chunk:
            result.outcome, result.alias = RUNNING, task(chunk["session_id"])
        elif chunk and "exit_code" in chunk:
            result.outcome, result.alias = by_exit_code(chunk["exit_code"]), ""
    if name := _after(head, "Script running with cell ID "):
        result.outcome, result.alias = RUNNING, cell(name)
    elif head.startswith("Script terminated"):
        result.outcome = INTERRUPTED
    elif head.startswith("Script failed") and _BLOCKED in result.output[:200]:
        result.outcome, result.output = REFUSED, ""
    return result


def _after(head: str, label: str) -> str:
    return head.partition(label)[2].partition("\n")[0]


def _unclipped(output: str) -> str:
    """Codex cuts out the middle of a long output, and says so first."""
    is_clipped = output.startswith(("Warning: truncated output", "Total output lines: "))
    return output.partition("\n\n")[2] if is_clipped else output
