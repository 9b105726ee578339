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

_TALLY = LOG + ".1"  # what the log held before: the last row of each kind, with a `count`
_MAX_LOG_BYTES = 256 * 1024
_FRAMES = 3


def record(home: Home, kind: str, detail: str) -> None:
    """Note an outage. This never raises: there is nowhere left to report to."""
    row = {"version": 1, "timestamp": dates.utc_stamp(), "kind": kind, "detail": clip(detail, 500)}
    try:
        files.make_private_folder(home.dir)
        files.append_line(home.path(LOG), jsonio.dumps(row))
        if files.size_of(home.path(LOG)) > _MAX_LOG_BYTES:
            _fold(home)
    except (OSError, files.LockBusy):
        pass


def _fold(home: Home) -> None:
    """Empty the log into the tally, so that a flood of one kind hides no other."""
    with files.Lock(home.path("outages.lock"), wait=0):
        tally: dict[str, Json] = {}
        for row in _logged(home):
            kind = str(row["kind"])
            tally[kind] = {**row, "count": tally.get(kind, {}).get("count", 0) + 1}
        lines = "".join(jsonio.dumps(row) + "\n" for row in tally.values())
        files.write_atomic(home.path(_TALLY), lines.encode(), durable=False)
        files.remove(home.path(LOG))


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
    """Where a bug or the deadline struck. The message is left out: it could quote a prompt."""
    places, trace = [], error.__traceback__
    while trace:
        module = trace.tb_frame.f_globals.get("__name__", "")
        if module.startswith("epitype.") and module != "epitype.base.deadline":
            function = trace.tb_frame.f_code.co_qualname
            places.append(f"{module.removeprefix('epitype.')}.{function}:{trace.tb_lineno}")
        trace = trace.tb_next
    return f"{type(error).__name__} in {', from '.join(places[::-1][:_FRAMES]) or '?'}"


def _logged(home: Home) -> list[Json]:
    rows = []
    for name in (_TALLY, LOG):
        for line in (files.read_text_if_any(home.path(name)) or "").splitlines():
            if (row := jsonio.load_object(line)) and "kind" in row:
                rows += [row] * (row["count"] if isinstance(row.get("count"), int) else 1)
    return rows


def read(home: Home) -> list[Json]:
    """A row for each outage, oldest first."""
    rows = _logged(home)
    for name, kind in ((SHIM_NOTE, "shim-failure"), (DEADLINE_TRACE, "deadline")):
        if text := files.read_text_if_any(home.path(name), 4096):
            moment = dates.utc_stamp(os.path.getmtime(home.path(name)))
            rows.append({"timestamp": moment, "kind": kind, "detail": clip(text, 500)})
    return rows


def clear(home: Home) -> None:
    for name in (LOG, _TALLY, SHIM_NOTE, DEADLINE_TRACE):
        files.remove(home.path(name))
