"""What the hooks note of a session's open work, so that Stop looks only where there is some.

It is appended to, because a turn's tool hooks, its subagents' too, run at the same time. Work is
open until a Stop settles it, so an interrupt leaves it to the next one.
"""

from __future__ import annotations

import os
import time

from epitype.base import files, jsonio
from epitype.base.jsonio import Json

STEP = "step"  # a tool call, and how things stood before it
CHANGED = "changed"  # the files that changed around a shell command
BLOCK = "block"
WARNED = "warned"  # of a command that the host may go on to deny
ACCOUNTED = "accounted"  # the gate log has what came of the blocks so far
LIFT = "lift"  # a block that the owner has called wrong
USED = "used"  # a lift
TOLD = "told"  # what a Stop has said already, while other work stayed open
SENT_BACK = "sent-back"
_PROMPT, _SETTLED = "prompt", "settled"
_SIDE_FILES = (
    "snapshot",  # the last look at the files, which can be large
    "awaited",  # exists while a command's changes are still to be looked for
    "bodies",  # of pull requests, whose files may be removed at once
)


class Journal:
    """Without a path, as in a session that has no id, it keeps nothing."""

    def __init__(self, path: str | None) -> None:
        self._path = path
        # These are kept apart, and go as soon as the work is settled.
        self._side_files = [f"{path}-{name}" if path else "" for name in _SIDE_FILES]
        self.snapshot_path, self.awaited_path, self.bodies_path = self._side_files
        self._rows: list[Json] | None = None

    @property
    def exists(self) -> bool:
        return bool(self._path and os.path.exists(self._path))

    def note(self, kind: str, **fields: object) -> None:
        if self._path:
            os.makedirs(os.path.dirname(self._path), mode=0o700, exist_ok=True)
            files.append_line(self._path, jsonio.dumps({"kind": kind, "at": time.time(), **fields}))
            self._rows = None

    def write_error(self) -> str:
        """Why nothing can be noted, as on a full disk; "" if it can."""
        try:
            was_there = self.exists
            self.note("trial")
            if self._path and not was_there:
                files.remove(self._path)
        except OSError as error:
            return error.strerror or str(error)
        return ""

    @property
    def settled_at(self) -> float:
        return max((row["at"] for row in self._read() if row["kind"] == _SETTLED), default=0.0)

    def open_rows(self, kind: str) -> list[Json]:
        since = self.settled_at
        return [row for row in self._read() if row["kind"] == kind and row["at"] > since]

    def unaccounted(self, kind: str) -> list[Json]:
        since = max((row["at"] for row in self.open_rows(ACCOUNTED)), default=0.0)
        return [row for row in self.open_rows(kind) if row["at"] > since]

    def of_this_turn(self, kind: str) -> list[Json]:
        rows: list[Json] = []
        for row in self._read():
            if row["kind"] == _PROMPT:
                rows = []
            elif row["kind"] == kind:
                rows.append(row)
        return rows

    def start_turn(self) -> None:
        """The person has seen a send-back, so what it named is no longer open."""
        for row in self.open_rows(SENT_BACK)[-1:]:
            self.note(_SETTLED, at=row["at"])
        if self.open_rows(STEP):
            self.note(_PROMPT)
        elif self._path:
            files.remove(self._path)
            self._remove_side_files()
            self._rows = None

    def settle(self) -> None:
        if self.exists:
            self.note(_SETTLED)
            self._remove_side_files()

    def _remove_side_files(self) -> None:
        for path in self._side_files:
            files.remove(path)

    def _read(self) -> list[Json]:
        if self._rows is None:
            text = files.read_text_if_any(self._path) if self._path else None
            self._rows = list(filter(None, map(jsonio.load_object, (text or "").splitlines())))
        return self._rows
