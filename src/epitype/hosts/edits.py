"""What a tool call would do to files, whichever host and tool it comes from."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.jsonio import Json, list_at, text_at

MAX_FILE_BYTES = 16 * 1024 * 1024

_COMMENT_MARKS = ("#", "//", "/*", "--", '"""')
_WRITERS = ("write", "write_file", "create_file")
_EDITORS = ("edit", "edit_file", "str_replace_editor", "multiedit", "multi_edit", "apply_edits")


class Edit:
    """A change to one file. This base class writes `added` as the whole file."""

    def __init__(self, path: str, added: str) -> None:
        self.path = path
        self.source = path  # differs if the file is moved
        self.added = added
        self.removed = ""

    def first_look(self) -> str:
        """Text that holds every use which this edit could add. Usually no file is read for it."""
        may_uncomment = any(mark in self.removed for mark in _COMMENT_MARKS)
        return (self.resolve()[1] or "") if may_uncomment else self.added

    def resolve(self) -> tuple[str | None, str | None]:
        """The text before and after; None where there is no file.

        If the change does not fit what is on disk, these are just the fragments it names.
        """
        return self.on_disk(), self.added

    def on_disk(self) -> str | None:
        text = files.read_text_if_any(self.source, MAX_FILE_BYTES)
        return text and text.replace("\r\n", "\n")


class Replacements(Edit):
    def __init__(self, path: str, changes: list[Json]) -> None:
        self._changes = [
            (
                text_at(change, "old_string", "oldText", "old_str").replace("\r\n", "\n"),
                text_at(change, "new_string", "newText", "new_str"),
                -1 if change.get("replace_all") else 1,
            )
            for change in changes
        ]
        super().__init__(path, "\n".join(new for _, new, _ in self._changes))
        self.removed = "\n".join(old for old, _, _ in self._changes)

    def resolve(self) -> tuple[str | None, str | None]:
        before = self.on_disk()
        after = before or ""
        for old, new, count in self._changes:
            if old not in after:
                return self.removed, self.added
            after = after.replace(old, new, count if old else 1)
        return before, after


class NotebookCell(Edit):
    """One cell, judged as a file of its own language."""

    def __init__(self, path: str, tool_input: Json) -> None:
        mode = text_at(tool_input, "edit_mode")
        super().__init__(path, "" if mode == "delete" else text_at(tool_input, "new_source"))
        self._cell_id = None if mode == "insert" else text_at(tool_input, "cell_id")
        self.cell_type = text_at(tool_input, "cell_type")

    def resolve(self) -> tuple[str | None, str | None]:
        from epitype.base import jsonio

        cells = list_at(jsonio.load_object(self.on_disk() or "{}"), "cells")
        for number, cell in enumerate(cells):
            if self._cell_id in (text_at(cell, "id"), f"cell-{number}"):
                self.cell_type = self.cell_type or text_at(cell, "cell_type")
                lines = map(str, list_at(cell, "source"))
                return text_at(cell, "source") or "".join(lines), self.added
        return "", self.added


def of_tool_call(tool: str, tool_input: Json, cwd: str) -> list[Edit]:
    tool = tool.lower().rpartition("__")[2]
    if tool == "apply_patch":
        from epitype.hosts import patch

        return list(patch.read(text_at(tool_input, "command", "input", "patch"), cwd))
    target = text_at(tool_input, "file_path", "notebook_path", "path", "filePath")
    if not target or "\0" in target:
        return []
    path = os.path.normpath(os.path.join(cwd, os.path.expanduser(target)))
    if tool in _WRITERS:
        return [Edit(path, text_at(tool_input, "content"))]
    if tool in _EDITORS:
        listed = [change for change in list_at(tool_input, "edits") if isinstance(change, dict)]
        return [Replacements(path, listed or [tool_input])]
    return [NotebookCell(path, tool_input)] if tool == "notebookedit" else []
