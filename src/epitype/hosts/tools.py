"""The tools that belong to no one host: the plain ones that all have, and MCP editors."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.jsonio import Json, list_at, text_at
from epitype.hosts import patch
from epitype.hosts.steps import Command, Question, Read, Step, Write

_PATH_KEYS = ("file_path", "path", "filePath", "relative_path", "pathInProject", "target_file")
_OLD_KEYS = ("old_string", "oldString", "oldText", "old_text", "old_str", "needle")
_NEW_KEYS = ("new_string", "newString", "newText", "new_text", "new_str", "repl")
_TEXT_KEYS = (
    *"content contents text file_text body code code_edit insert_text new_name".split(),
    *_NEW_KEYS,
)
# An editor's tool is named with one of these verbs, and otherwise only with such words.
_WHOLE = frozenset(("write", "create"))
_VERBS = _WHOLE | frozenset(
    "edit edits multiedit replace insert append prepend rename delete".split()
)
_WORDS = _VERBS | frozenset(
    """file files text string str content symbol body line lines block regex path new specific multi
    safe apply search editor tool based and after before at by in into to with""".split()
)


class Replacements(Write):
    def __init__(self, path: str, changes: list[Json]) -> None:
        self._changes = [
            (
                _text(change, *_OLD_KEYS),
                _text(change, *_NEW_KEYS),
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
        return [Command(text_at(arguments, "command"), cwd, "", tool.lower() == "powershell")]
    tool = _snake_case(tool.rpartition("__")[2])
    if tool == "apply_patch":
        return list(patch.read(text_at(arguments, "command", "input", "patch", "patchText"), cwd))
    if tool == "move_file":
        source, path = path_at(arguments, cwd, "source"), path_at(arguments, cwd, "destination")
        return [Move(source, path)] if source and path else []
    if not (path := path_at(arguments, cwd, *_PATH_KEYS)):
        return []
    if tool in ("read", "read_file", "read_text_file"):
        return [Read(path)]
    verbs = _verbs_of(tool)
    if verbs and (action := text_at(arguments, "command")):  # several tools in one
        if action == "view":
            return [Read(path)]
        verbs = _verbs_of(action)
    if not verbs:
        return []
    mode = text_at(arguments, "mode")
    if verbs <= _WHOLE and mode != "append":
        return [Write(path, text_at(arguments, *_TEXT_KEYS))]
    changes = [each for each in list_at(arguments, "edits") if isinstance(each, dict)]
    changes += [arguments] if mode != "regex" and not arguments.keys().isdisjoint(_OLD_KEYS) else []
    return [
        Replacements(path, changes) if changes else Fragment(path, _text(arguments, *_TEXT_KEYS))
    ]


def _snake_case(name: str) -> str:
    if not name.islower():
        name = "".join(f"_{char.lower()}" if char.isupper() else char for char in name)
    return name.replace("-", "_").strip("_")


def _verbs_of(tool: str) -> frozenset[str]:
    """How a tool changes a file, by its name. Some hosts put the server's name before that."""
    words = tool.split("_")
    start = max((at + 1 for at, word in enumerate(words) if word not in _WORDS), default=0)
    return _VERBS.intersection(words[start:] if not start or words[start + 1 :] else ())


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
