"""How Claude Code says that a call has ended, and what a command printed."""

from __future__ import annotations

import os

from epitype.base import files, jsonio
from epitype.base.jsonio import Json, object_at, text_at
from epitype.base.startup import Iterator
from epitype.hosts.jsonl import text_of
from epitype.hosts.results import CallResult, stamp, tail_of, task
from epitype.hosts.steps import DONE, FAILED, INTERRUPTED, REFUSED, RUNNING
from epitype.hosts.wrappers import inside

DECLINED = "The user doesn't want to proceed with this tool use."

_DENIALS = (DECLINED, "PreToolUse:", "Permission to use", "Claude requested permissions")
_NOT_STARTED = (
    "Permission for this",
    *(f"<tool_use_error>{why}" for why in ("Blocked", "Cancelled", "Sibling", "InputValidation")),
)
_CUT_SHORT = ("Command timed out after", "[Request interrupted by user", "<error>Command was abort")
_BACKGROUND = (
    "Command running in background",
    "Command did not complete within",
    "Command was manually backgrounded",
)
_STOPPED = ('{"message":"Successfully stopped', '{"message":"Successfully killed')
_LAST_LINES = {"[exited with code 0]": DONE, "[exited with code ": FAILED, "[killed]": INTERRUPTED}
_STATUSES = {"completed": DONE, "failed": FAILED, "killed": INTERRUPTED, "stopped": INTERRUPTED}


def of_block(row: Json, block: Json) -> Iterator[CallResult]:
    """A subagent's rows may lack `toolUseResult`, so the text is enough wherever it can be."""
    text, details = text_of(block.get("content")), object_at(row, "toolUseResult")
    result = CallResult(text_at(block, "tool_use_id"), outcome_of(row, block))
    printed, _, last_line = text.rpartition("\n")
    if block.get("is_error"):
        if text.startswith("Exit code "):
            lines = text.split("\n")[1:]
            result.output = "\n".join(line for line in lines if not line.startswith(_CUT_SHORT))
    elif text.startswith("Monitor started (task "):
        result.outcome, result.alias = RUNNING, task(text.split()[3].rstrip(",)"))
    elif details.get("backgroundTaskId") or last_line.startswith(_BACKGROUND):
        name = last_line.partition("ID: ")[2].partition(".")[0].rstrip(")")
        result.outcome, result.output = RUNNING, text_at(details, "stdout") or printed
        result.alias = task(details.get("backgroundTaskId") or name)
        path = text.partition(" written to: ")[2].partition(".output")[0] + ".output"
        _saved_in(result, path)
        _end_by_file(result, path)
    elif text.startswith("<persisted-output>"):
        head, _, preview = text.removesuffix("</persisted-output>").partition("):\n")
        result.output = text_at(details, "stdout") or preview
        _saved_in(result, head.partition(" saved to: ")[2].partition("\n")[0])
    elif "stdout" in details:
        errors = text_at(details, "stderr").partition("Shell cwd was reset to ")[0].strip()
        result.output = "\n".join(filter(None, (text_at(details, "stdout"), errors)))
    elif not text.endswith(" completed with no output)"):
        result.output = text
    if details.get("type") == "create":
        result.replaced = (None,)
    elif details.get("type") == "update" and text_at(details, "originalFile"):
        result.replaced = (details["originalFile"],)
    if not result.alias:
        result.place = files.native(text_at(row, "cwd")), branch_of(row)
    yield result
    yield from _polled(text, details)


def outcome_of(row: Json, block: Json) -> str:
    text, details = text_of(block.get("content")), object_at(row, "toolUseResult")
    if details.get("interrupted"):
        return INTERRUPTED
    if not block.get("is_error"):
        # It excuses the status 1 of `grep`, `diff` and the like, and then says what that meant.
        return FAILED if details.get("returnCodeInterpretation") else DONE
    if text.startswith(_NOT_STARTED) or "so auto mode cannot determine" in text[:150]:
        return REFUSED
    if decision := text_at(row.get("permissionDecision"), "decision"):
        if decision != "accept":
            return REFUSED
    elif "toolDenialKind" in row or text.startswith(_DENIALS):
        return REFUSED
    edges = *text[:200].split("\n")[:2], text.rpartition("\n")[2]
    is_cut_short = any(line.startswith((DECLINED, *_CUT_SHORT)) for line in edges)
    return INTERRUPTED if is_cut_short else FAILED


def of_notification(text: str, is_queued: bool) -> CallResult:
    """One is recorded when it is queued, which is when the task ended, and again on delivery."""
    event = "" if is_queued else inside(text, "event")
    outcome = _STATUSES.get(inside(text, "status"), "")
    result = CallResult(task(inside(text, "task-id")), outcome, event and f"{event}\n")
    if path := inside(text, "output-file"):
        _saved_in(result, path)
    return result


def branch_of(row: Json) -> str:
    return "" if (branch := text_at(row, "gitBranch")) == "HEAD" else branch


def _polled(text: str, details: Json) -> Iterator[CallResult]:
    """What TaskOutput, the older BashOutput or TaskStop says of a task."""
    if text.startswith("<retrieval_status>"):
        outcome = _STATUSES.get(inside(text, "status"), "")
        output = text.partition("<output>\n")[2].rpartition("</output>")[0]
        result = CallResult(task(inside(text, "task_id")), outcome, _without_status(output))
        result.is_whole = True
        yield result
    elif "shellId" in details:
        outcome = _STATUSES.get(text_at(details, "status"), "")
        output = f"{text_at(details, 'stdout')}\n{text_at(details, 'stderr')}"
        yield CallResult(task(details["shellId"]), outcome, output)
    elif text.startswith(_STOPPED):
        name = text_at(jsonio.load_object(text), "task_id", "shell_id")
        yield CallResult(task(name), INTERRUPTED)


def _saved_in(result: CallResult, path: str) -> None:
    result.read_saved = lambda: _without_status(tail_of(path))


def _end_by_file(result: CallResult, path: str) -> None:
    """A task that dies with its subagent, or that the person stops, ends only in its file."""
    last_line = tail_of(path, 100).rstrip().rpartition("\n")[2]
    if last_line.startswith(tuple(_LAST_LINES)):
        result.outcome = _LAST_LINES.get(last_line, FAILED)
        result.time = stamp(os.stat(path).st_mtime_ns // 10**6 + 1)


def _without_status(output: str) -> str:
    printed, _, last_line = output.rstrip().rpartition("\n")
    return printed if last_line.startswith(tuple(_LAST_LINES)) else output
