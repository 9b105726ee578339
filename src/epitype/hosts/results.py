"""What later rows of a record say of a tool call, and how that is joined to its steps."""

from __future__ import annotations

import os

from epitype.base import dates
from epitype.base.startup import Callable
from epitype.hosts.steps import DONE, FAILED, RUNNING, UNKNOWN, Command, Step, Write

RETOLD = "retold"  # the outcome of a call whose steps another row gives in full

_TAIL_BYTES = 256 * 1024


class CallResult:
    """News of `call`. With no outcome it only adds output, or a name."""

    time = ""  # by default, that of its row
    offset = 0
    is_whole = False  # whether `output` repeats what came before
    read_saved: Callable[[], str] | None = None  # the output that the host put in a file
    place: tuple[str, str] | None = None  # the shell's folder and branch afterwards
    replaced: tuple[str | None] | None = None  # as in `Write`

    def __init__(self, call: str, outcome: str = "", output: str = "", alias: str = "") -> None:
        self.call = call
        self.outcome = outcome
        self.output = output
        self.alias = alias  # what later rows call it: a background task, or a call that polls it

    def apply(self, step: Step) -> None:
        if self.outcome == RETOLD:
            step.outcome = RETOLD
        elif self.outcome and not step.ended and step.outcome != RETOLD:
            is_shared = isinstance(step, Command) and step.shares_result
            step.outcome = UNKNOWN if is_shared and self.outcome in (DONE, FAILED) else self.outcome
            step.ended = "" if self.outcome == RUNNING else self.time
        if isinstance(step, Command):
            step.printed = self.output if self.is_whole else step.printed + self.output
            step.read_saved = self.read_saved or step.read_saved
            step.left_at = self.place or step.left_at
        elif self.replaced and isinstance(step, Write):
            step.replaced = self.replaced


def task(name: object) -> str:
    """A background task's name, apart from the ids of calls."""
    return f"task {name}"


def is_task(name: str) -> bool:
    return name.startswith(task(""))


def by_status(code: object) -> str:
    return FAILED if code else DONE


def tail_of(path: str, size: int = _TAIL_BYTES) -> str:
    """A runner's summary comes last. "" if the file is gone."""
    if not (os.path.isabs(path) and os.path.isfile(path)):
        return ""
    try:
        with open(path, "rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - size))
            return file.read(size).decode(errors="replace")
    except OSError:
        return ""


def stamp(milliseconds: object) -> str:
    """A step's time, from milliseconds since the epoch; "" for anything else."""
    if not (isinstance(milliseconds, int) and 0 < milliseconds < 10**13):
        return ""
    seconds, rest = divmod(milliseconds, 1000)
    return dates.utc_stamp(seconds, f".{rest:03}Z")
