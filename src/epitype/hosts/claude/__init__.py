"""Claude Code."""

from __future__ import annotations

import os

from epitype.base import files, jsonio
from epitype.base.config import Config
from epitype.base.jsonio import Json, text_at
from epitype.hosts.base import ALL_EVENTS, CallOrigin, MemoryHost

_MACHINE_TAGS = """task-notification system-reminder cross-session-message teammate-message
    scheduled-task command-name command-message command-args bash-input bash-stdout bash-stderr
    local-command- user-prompt-submit-hook"""
_MAX_SLUG = 200
_BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"


def slug(root: str) -> str:
    """The host works in UTF-16 units."""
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


class Claude(MemoryHost):
    name = "claude"
    title = "Claude Code"
    default_folder = ".claude"
    folder_variable = "CLAUDE_CONFIG_DIR"
    shell_markers = ("CLAUDECODE", "CLAUDE_CODE_SESSION_ID")
    instruction_files = (
        "CLAUDE.md",
        "CLAUDE.local.md",
        ".claude/CLAUDE.md",
        ".claude/rules/**/*.md",
    )
    has_plugin = True
    events = ALL_EVENTS
    index_lines, index_chars = 200, 25_000
    watched_tools = tuple(
        "Write Edit MultiEdit NotebookEdit Bash PowerShell AskUserQuestion ExitPlanMode".split()
    )
    usual_names = (("PowerShell", "Bash"),)
    machine_openers = (
        *(f"<{tag}" for tag in _MACHINE_TAGS.split()),
        "[system notification",
        "[scheduled task",
        "[request interrupted by user",
        "stop hook feedback:",
        "subagentstop hook feedback:",
        "caveat: the messages below were generated",
        "this session is being continued from a previous conversation",
        "base directory for this skill:",
    )

    def origin(self, meta: Json) -> CallOrigin:
        session_id = text_at(meta, "sessionId") or os.environ.get("CLAUDE_CODE_SESSION_ID", "")
        return CallOrigin(session_id, os.environ.get("CLAUDE_PROJECT_DIR", ""))

    def slug(self, root: str) -> str:
        return slug(root)

    def settings_files(self, config: Config, start: str, checkout: str) -> list[str]:
        """Strongest first. From a subfolder the host reads only the checkout's local file."""
        paths = [
            os.path.join(start, ".claude", "settings.local.json"),
            os.path.join(checkout, ".claude", "settings.local.json"),
            os.path.join(start, ".claude", "settings.json"),
            os.path.join(self.folder(config), "settings.json"),
        ]
        return list(dict.fromkeys(paths))

    def named_project_folder(self, config: Config) -> str:
        """What replaces the slug. The host heeds it only beside a config folder of one's own."""
        name = os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME", "")
        is_valid = name.isascii() and name.replace("-", "a").replace("_", "a").isalnum()
        return name if is_valid and config.home.from_environment(self.folder_variable) else ""

    def memory_override(self, config: Config, start: str, checkout: str) -> str | None:
        for path in self.settings_files(config, start, checkout):
            text = files.read_text_if_any(path) or ""
            if "autoMemoryDirectory" in text:
                folder = text_at(jsonio.load_object(text), "autoMemoryDirectory")
                if folder and os.path.isabs(folder := config.home.expand(folder)):
                    return folder
        return None


HOST = Claude()
