"""Codex's `apply_patch` format."""

from __future__ import annotations

import os

from epitype.hosts.edits import Edit

_OPERATIONS = {"*** Add File:": "add", "*** Update File:": "update", "*** Delete File:": "delete"}
_MOVE = "*** Move to:"


class _Hunk:
    def __init__(self, anchor: str = "") -> None:
        self.anchor = anchor  # the line after `@@`, which comes before the hunk
        self.old: list[str] = []
        self.new: list[str] = []


class PatchedFile(Edit):
    def __init__(self, path: str, operation: str) -> None:
        super().__init__(path, "")
        self.operation = operation
        self.hunks = [_Hunk()]
        self.lines: dict[str, list[str]] = {"+": [], "-": []}

    def take(self, line: str) -> None:
        if line.startswith("@@"):
            self.hunks.append(_Hunk(line[2:].strip()))
            return
        mark, text = line[:1], line[1:]
        if mark in ("", " ", "-"):
            self.hunks[-1].old.append(text)
        if mark in ("", " ", "+"):
            self.hunks[-1].new.append(text)
        if mark in self.lines:
            self.lines[mark].append(text)

    def resolve(self) -> tuple[str | None, str | None]:
        before = self.on_disk()
        if self.operation != "update":
            return before, self.added + "\n" if self.operation == "add" else None
        after = None if before is None else self._apply(before)
        if after is None:
            old = "\n".join(line for hunk in self.hunks for line in hunk.old)
            return old, "\n".join(line for hunk in self.hunks for line in hunk.new)
        return before, after

    def _apply(self, text: str) -> str | None:
        lines = text.removesuffix("\n").split("\n") if text else []
        bare = [line.strip() for line in lines]  # Codex also matches despite whitespace
        result: list[str] = []
        done = position = 0
        for hunk in self.hunks:
            if hunk.anchor:
                position = max(_find(bare, [hunk.anchor], position), position)
            if not (hunk.old or hunk.new):
                continue
            old = [line.strip() for line in hunk.old]
            start = _find(bare, old, position) if old else len(lines)
            if start < 0:
                return None
            result += lines[done:start] + hunk.new
            done = position = start + len(old)
        return "".join(line + "\n" for line in result + lines[done:])


def _find(lines: list[str], wanted: list[str], start: int) -> int:
    for index in range(start, len(lines) - len(wanted) + 1):
        if lines[index] == wanted[0] and lines[index : index + len(wanted)] == wanted:
            return index
    return -1


def read(patch: str, cwd: str) -> list[PatchedFile]:
    """The files that `patch` changes. Anything unreadable is passed over."""
    changed: list[PatchedFile] = []

    def path_after(header: str, line: str) -> str:
        name = line.strip()[len(header) :].strip().replace("\0", "")
        return os.path.normpath(os.path.join(cwd, name))

    for line in patch.replace("\r\n", "\n").rstrip("\n").split("\n"):
        if not line.startswith("***"):
            if changed:
                changed[-1].take(line)
        elif line.startswith("*** End Patch"):
            break
        elif line.startswith(_MOVE) and changed:
            changed[-1].path = path_after(_MOVE, line)
        else:
            for header, operation in _OPERATIONS.items():
                if line.startswith(header):
                    changed.append(PatchedFile(path_after(header, line), operation))
    for file in changed:
        file.added, file.removed = "\n".join(file.lines["+"]), "\n".join(file.lines["-"])
        if file.operation == "delete":
            file.removed = file.on_disk() or ""
    return changed
