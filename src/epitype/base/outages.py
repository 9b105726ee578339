"""The record that a hook leaves when it fails open. Doctor reads it."""

from __future__ import annotations

import os

from epitype.base import dates, files, jsonio
from epitype.base.config import Home
from epitype.base.jsonio import Json
from epitype.base.text import clip

LOG = "outages.jsonl"
SHIM_NOTE = "shim_outage.txt"  # written by the shim, which has no Python to write JSON with
DEADLINE_TRACE = "deadline_trace.txt"  # written by faulthandler where there are no signals

_MAX_LOG_BYTES = 256 * 1024


def record(home: Home, kind: str, detail: str) -> None:
    """Note an outage. This never raises: there is nowhere left to report to."""
    row = {"version": 1, "timestamp": dates.utc_stamp(), "kind": kind, "detail": clip(detail, 500)}
    try:
        os.makedirs(home.dir, exist_ok=True)
        files.append_line(home.path(LOG), jsonio.dumps(row), rotate_at=_MAX_LOG_BYTES)
    except OSError:
        pass


class tolerated:
    """Record a failure in this block and go on: a side job must not cost the hook its answer."""

    def __init__(self, home: Home, job: str) -> None:
        self._home = home
        self._job = job

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        if isinstance(error, files.LockBusy):
            record(self._home, "lock-contention", f"{self._job}: {error}")
        elif isinstance(error, OSError):
            record(self._home, "unwritable-vault", f"{self._job}: {error}")
        elif isinstance(error, Exception):
            record(self._home, "hook-error", f"{self._job}: {describe(error)}")
        return isinstance(error, Exception)


def describe(error: BaseException) -> str:
    """Where a bug struck. Its message is left out, since that could quote a prompt."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    place = (
        f"{os.path.basename(trace.tb_frame.f_code.co_filename)}:{trace.tb_lineno}" if trace else "?"
    )
    return f"{type(error).__name__} at {place}"


def read(home: Home) -> list[Json]:
    lines = (files.read_text_if_any(home.path(LOG)) or "").splitlines()
    rows = [row for row in map(jsonio.load_object, lines) if row and "kind" in row]
    for name, kind in ((SHIM_NOTE, "shim-failure"), (DEADLINE_TRACE, "deadline")):
        if text := files.read_text_if_any(home.path(name), 4096):
            moment = dates.utc_stamp(os.path.getmtime(home.path(name)))
            rows.append({"timestamp": moment, "kind": kind, "detail": clip(text, 500)})
    return rows


def clear(home: Home) -> None:
    for name in (LOG, LOG + ".1", SHIM_NOTE, DEADLINE_TRACE):
        files.remove(home.path(name))
