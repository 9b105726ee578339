"""Codex CLI."""

from __future__ import annotations

import os

from epitype.base import files, jsonio
from epitype.base.config import Config
from epitype.base.jsonio import Json, object_at, text_at
from epitype.hosts.base import Event, Host, text_of

_ROLES = {
    "UserMessage": "user",
    "user_message": "user",
    "AgentMessage": "assistant",
    "agent_message": "assistant",
}


class Codex(Host):
    name = "codex"
    title = "Codex"
    default_folder = ".codex"
    folder_variable = "CODEX_HOME"
    shell_markers = ("CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_SANDBOX")
    transcript_pattern = "*sessions/**/*.jsonl"
    hooks_file = "hooks.json"
    tool_matcher = "^(Bash|apply_patch|mcp__.*)$"

    def start_dir(self, payload: Json) -> str:
        return text_at(payload, "workspace_cwd")

    def ignores(self, event: Event, config: Config) -> bool:
        """Codex's own memory agent works inside its memories folder."""
        if "memories" not in event.cwd:
            return False
        inside = files.relative_to(
            os.path.realpath(event.cwd), os.path.realpath(self.folder(config))
        )
        return inside is not None and inside.startswith("memories")

    def session_of(self, row: Json) -> tuple[str, str, bool] | None:
        if row.get("type") != "session_meta":
            return None
        meta = object_at(row, "payload")
        spawned = isinstance(meta.get("source"), dict)  # how older files mark a subagent
        led_by_person = meta.get("thread_source", "user") == "user" and not spawned
        return text_at(meta, "session_id", "id"), text_at(meta, "cwd"), led_by_person

    def message_of(self, row: Json) -> tuple[str, str] | None:
        if row.get("type") != "event_msg":
            return None
        item = object_at(row, "payload")
        if item.get("type") == "item_completed":
            item = object_at(item, "item")
        role = _ROLES.get(text_at(item, "type"))
        return (role, text_of(item.get("content", item.get("message")))) if role else None

    def tool_calls_of(self, row: Json) -> list[tuple[str, Json]]:
        call = object_at(row, "payload")
        name = text_at(call, "name") if row.get("type") == "response_item" else ""
        if name == "apply_patch":
            return [(name, {"command": text_at(call, "input")})]
        if name == "exec_command":
            arguments = jsonio.load_object(text_at(call, "arguments"))
            return [("Bash", {"command": text_at(arguments, "cmd")})]
        return []


HOST = Codex()
