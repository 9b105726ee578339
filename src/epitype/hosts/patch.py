"""The `apply_patch` format, read as Codex reads it. Other hosts have taken it up."""

from __future__ import annotations

from epitype.base import files
from epitype.hosts.steps import Write

_OPERATIONS = {"*** Add File:": "add", "*** Update File:": "update", "*** Delete File:": "delete"}
_MOVE = "*** Move to:"
_PLAIN = {
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys(range(0x2018, 0x201C), "'"),
    **dict.fromkeys(range(0x201C, 0x2020), '"'),
    **dict.fromkeys([0xA0, *range(0x2002, 0x200B), 0x202F, 0x205F, 0x3000], " "),
}


class _Hunk:
    def __init__(self, anchor: str = "") -> None:
        self.anchor = anchor  # the line after `@@`, which comes before the hunk
        self.old: list[str] = []
        self.new: list[str] = []
        self.at_end = False


class PatchedFile(Write):
    def __init__(self, path: str, operation: str) -> None:
        super().__init__(path, "")
        self.operation = operation
        self.is_deletion = operation == "delete"
        self.hunks = [_Hunk()]
        self.lines: dict[str, list[str]] = {"+": [], "-": []}

    def take(self, line: str) -> None:
        if line.startswith("@@"):
            self.hunks.append(_Hunk(line[2:].strip()))
            return
        mark, text = line[:1], line[1:]
        self.hunks[-1].at_end |= line.startswith("*** End of File")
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
        result: list[str] = []
        done = position = 0
        for hunk in self.hunks:
            if hunk.anchor:
                position = max(_find(lines, [hunk.anchor], position) + 1, position)
            if not (hunk.old or hunk.new):
                continue
            old = hunk.old
            earliest = max(position, len(lines) - len(old)) if hunk.at_end else position
            start = _find(lines, old, earliest) if old else len(lines)
            if start < 0:
                return None
            result += lines[done:start] + hunk.new
            done = position = start + len(old)
        return "".join(line + "\n" for line in result + lines[done:])


def _find(lines: list[str], wanted: list[str], start: int) -> int:
    """An exact match wins over an earlier one that differs in white space or typography."""
    for trim in (str, str.rstrip, str.strip, lambda line: line.strip().translate(_PLAIN)):
        first, *rest = map(trim, wanted)
        for index in range(start, len(lines) - len(rest)):
            if trim(lines[index]) == first and (
                list(map(trim, lines[index + 1 : index + len(wanted)])) == rest
            ):
                return index
    return -1


def read(patch: str, cwd: str) -> list[PatchedFile]:
    """The files that `patch` changes. Anything unreadable is passed over."""
    changed: list[PatchedFile] = []

    def path_after(header: str, line: str) -> str:
        name = line.strip()[len(header) :].strip().replace("\0", "")
        return files.absolute(name, cwd)

    for line in patch.replace("\r\n", "\n").rstrip("\n").split("\n"):
        # A header may be indented, except where that makes it a line of context.
        bare = line if changed and changed[-1].operation == "update" else line.lstrip()
        header = bare.partition(":")[0] + ":" if bare.startswith("***") else ""
        if bare.startswith("*** End Patch"):
            break
        if header in _OPERATIONS:
            changed.append(PatchedFile(path_after(header, line), _OPERATIONS[header]))
        elif changed and header == _MOVE:
            changed[-1].path = path_after(header, line)
        elif changed:
            changed[-1].take(line)
    for file in changed:
        file.added, file.removed = "\n".join(file.lines["+"]), "\n".join(file.lines["-"])
        if file.operation == "delete":
            file.removed = file.on_disk() or ""
    return changed
