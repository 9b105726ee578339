"""What the hooks note during a turn, so that Stop looks only where there is something to see.

It is appended to, because a turn's tool hooks, its subagents' too, run at the same time.
"""

from __future__ import annotations

import os

from epitype.base import files, jsonio
from epitype.base.jsonio import Json

AWAITS = "awaits"  # a check that has something to judge at the end of the turn
COPY = "copy"  # a file as it was before a shell command
COMMITS = "commits"  # where a reflog stood before a command that commits
BLOCK = "block"
LIFT = "lift"  # a block that the owner has called wrong
USED = "used"  # a lift
_SETTLED = "settled"


class Journal:
    """Without a path, as in a session that has no id, it keeps nothing."""

    def __init__(self, path: str | None) -> None:
        self._path = path

    @property
    def exists(self) -> bool:
        return bool(self._path and os.path.exists(self._path))

    def note(self, kind: str, **fields: object) -> None:
        if self._path:
            os.makedirs(os.path.dirname(self._path), mode=0o700, exist_ok=True)
            files.append_line(self._path, jsonio.dumps({"kind": kind, **fields}))

    def keep_copy(self, path: str, limit: int, **fields: object) -> None:
        if self._path and files.size_of(path) <= limit:
            copy = f"{self._path}-{os.urandom(4).hex()}" if os.path.isfile(path) else ""
            self.note(COPY, path=path, copy=copy, **fields)
            if copy:
                files.write_atomic(copy, files.read_bytes(path), mode=0o600, durable=False)

    def rows(self, kind: str) -> list[Json]:
        return [row for row in self._read() if row.get("kind") == kind]

    def open_rows(self, kind: str) -> list[Json]:
        """Those that no Stop has dealt with yet."""
        rows: list[Json] = []
        for row in self._read():
            if row.get("kind") == _SETTLED:
                rows.clear()
            elif row.get("kind") == kind:
                rows.append(row)
        return rows

    def settle(self) -> None:
        if self.exists:
            self.note(_SETTLED)

    def clear(self) -> None:
        for path in filter(None, (*(row["copy"] for row in self.rows(COPY)), self._path)):
            files.remove(path)

    def _read(self) -> list[Json]:
        text = files.read_text_if_any(self._path) if self._path else None
        return list(filter(None, map(jsonio.load_object, (text or "").splitlines())))
