"""The tools that belong to no one host: the plain ones that all have, and MCP editors."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.jsonio import Json, list_at, text_at
from epitype.hosts import patch
from epitype.hosts.steps import Command, Question, Read, Step, Write

_PATH_KEYS = ("file_path", "path", "filePath", "relative_path", "pathInProject")
_WRITERS = ("write", "write_file", "create_file", "create_text_file", "create_new_file")
_REPLACERS = """edit multiedit multi_edit edit_file edit_block apply_edits str_replace_editor
    replace_text_in_file replace_content""".split()
_INSERTERS = """replace_symbol_body insert_after_symbol insert_before_symbol replace_lines
    insert_at_line delete_lines replace_regex rename_symbol safe_delete_symbol""".split()


class Replacements(Write):
    def __init__(self, path: str, changes: list[Json]) -> None:
        self._changes = [
            (
                _text(change, "old_string", "oldString", "oldText", "old_str", "needle"),
                _text(change, "new_string", "newString", "newText", "new_str", "repl"),
                -1 if change.get("replace_all") or change.get("replaceAll") else 1,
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


class Fragment(Write):
    """Text whose place only the tool knows. A line that the file has already is not new."""

    def resolve(self) -> tuple[str | None, str | None]:
        if (text := self.on_disk()) is None:
            return None, self.added
        there = {line.strip() for line in text.split("\n")}
        kept = [line for line in self.added.split("\n") if line.strip() in there]
        return "\n".join(kept), self.added


class Move(Write):
    def __init__(self, source: str, path: str) -> None:
        super().__init__(path, "")
        self.source = source

    def resolve(self) -> tuple[str | None, str | None]:
        text = self.on_disk()
        return text, text or ""


def steps_of(tool: str, arguments: Json, cwd: str) -> list[Step]:
    if tool.lower() in ("bash", "powershell"):
        return [Command(text_at(arguments, "command"), cwd)]
    tool = tool.lower().rpartition("__")[2]
    if tool == "apply_patch":
        return list(patch.read(text_at(arguments, "command", "input", "patch", "patchText"), cwd))
    if tool == "move_file":
        source, path = path_at(arguments, cwd, "source"), path_at(arguments, cwd, "destination")
        return [Move(source, path)] if source and path else []
    if not (path := path_at(arguments, cwd, *_PATH_KEYS)):
        return []
    if tool in _WRITERS:
        return [Write(path, text_at(arguments, "content", "text", "file_text"))]
    if tool in _INSERTERS or (tool in _REPLACERS and arguments.get("mode") == "regex"):
        return [Fragment(path, _text(arguments, "body", "content", "repl", "new_name"))]
    if tool in _REPLACERS:
        listed = [change for change in list_at(arguments, "edits") if isinstance(change, dict)]
        return [Replacements(path, listed or [arguments])]
    return [Read(path)] if tool in ("read", "read_file", "read_text_file") else []


def path_at(arguments: object, cwd: str, *keys: str) -> str:
    """The absolute path that the first of `keys` names, or ""."""
    path = text_at(arguments, *keys)
    if not path or "\0" in path:
        return ""
    return files.absolute(path, cwd)


def path_of_url(url: str) -> str:
    if not url.startswith("file://"):
        return url
    path = url[len("file://") :].removeprefix("localhost")
    if "%" in path:
        from urllib.parse import unquote

        path = unquote(path)
    return path[1:] if os.name == "nt" and path[2:3] == ":" else path


def question_of(arguments: Json) -> Question:
    """Multiple-choice questions, each with its options as a list below it."""
    lines = []
    for question in list_at(arguments, "questions"):
        lines.append(text_at(question, "question", "title"))
        for option in list_at(question, "options"):
            parts = text_at(option, "label"), text_at(option, "description")
            lines.append(
                f"- {option if isinstance(option, str) else ': '.join(filter(None, parts))}"
            )
        lines.append("")
    return Question("\n".join(lines).strip())


def _text(arguments: Json, *keys: str) -> str:
    return text_at(arguments, *keys).replace("\r\n", "\n")
