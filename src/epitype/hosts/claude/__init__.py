"""Claude Code."""

from __future__ import annotations

import os

from epitype.base import files, jsonio
from epitype.base.config import Config
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.hosts.base import Host, text_of

MEMORY_INDEX_LINES = 200
MEMORY_INDEX_CHARS = 25_000

_MAX_SLUG = 200
_BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"


def slug(root: str) -> str:
    """The name of a project's folder under `projects/`. The host works in UTF-16 units."""
    units = [unit for char in root for unit in _utf16_units(ord(char))]
    name = "".join(chr(unit) if unit < 128 and chr(unit).isalnum() else "-" for unit in units)
    if len(name) <= _MAX_SLUG:
        return name
    code = 0
    for unit in units:
        code = (code * 31 + unit) & 0xFFFFFFFF
    code, suffix = min(code, 2**32 - code), ""
    while code:
        code, digit = divmod(code, 36)
        suffix = _BASE_36[digit] + suffix
    return f"{name[:_MAX_SLUG]}-{suffix or 0}"


def _utf16_units(code: int) -> tuple[int, ...]:
    return (code,) if code <= 0xFFFF else (0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF))


class Claude(Host):
    name = "claude"
    title = "Claude Code"
    default_folder = ".claude"
    folder_variable = "CLAUDE_CONFIG_DIR"
    shell_markers = ("CLAUDECODE", "CLAUDE_CODE_SESSION_ID")
    transcript_pattern = "projects/*/*.jsonl"
    hooks_file = "settings.json"
    tool_matcher = "^(Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|mcp__.*)$"

    def start_dir(self, payload: Json) -> str:
        return os.environ.get("CLAUDE_PROJECT_DIR", "")

    def settings_files(self, config: Config, start: str, checkout: str) -> list[str]:
        """Strongest first. From a subfolder the host reads only the checkout's local file."""
        paths = [
            os.path.join(start, ".claude", "settings.local.json"),
            os.path.join(checkout, ".claude", "settings.local.json"),
            os.path.join(start, ".claude", "settings.json"),
            os.path.join(self.folder(config), "settings.json"),
        ]
        return list(dict.fromkeys(paths))

    def memory_override(self, config: Config, start: str, checkout: str) -> str | None:
        """The `autoMemoryDirectory` of a session that starts in `start`, if any."""
        for path in self.settings_files(config, start, checkout):
            text = files.read_text_if_any(path) or ""
            if "autoMemoryDirectory" in text:
                folder = text_at(jsonio.load_object(text), "autoMemoryDirectory")
                if folder and os.path.isabs(folder := config.home.expand(folder)):
                    return folder
        return None

    def session_of(self, row: Json) -> tuple[str, str, bool] | None:
        if cwd := text_at(row, "cwd"):
            return text_at(row, "sessionId"), cwd, not row.get("isSidechain")
        return None

    def message_of(self, row: Json) -> tuple[str, str] | None:
        if row.get("isSidechain") or row.get("isMeta") or row.get("isCompactSummary"):
            return None
        kind, content = row.get("type"), object_at(row, "message").get("content")
        if kind == "assistant":
            return "assistant", text_of(content)
        if kind == "user" and _typed_by_person(row):
            return "user", text_of(content)
        queued = object_at(row, "attachment")
        if (
            queued.get("type") == "queued_command"
            and text_at(queued.get("origin"), "kind") == "human"
        ):
            return "user", text_of(queued.get("prompt"))
        return None

    def tool_calls_of(self, row: Json) -> list[tuple[str, Json]]:
        return [
            (text_at(block, "name"), object_at(block, "input"))
            for block in list_at(row.get("message"), "content")
            if text_at(block, "type") == "tool_use"
        ]


def _typed_by_person(row: Json) -> bool:
    if "toolUseResult" in row or row.get("promptSource") == "system":
        return False
    if "origin" in row:
        return text_at(row["origin"], "kind") == "human"
    # `claude -p`, or a transcript from before these fields.
    return row.get("promptSource") == "sdk" or "rowSource" not in row


HOST = Claude()
