"""Pi. Its extension, `shims/pi-extension.js`, speaks the shared hook dialect."""

from __future__ import annotations

from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.hosts.base import Host, text_of


class Pi(Host):
    name = "pi"
    title = "Pi"
    default_folder = ".pi/agent"
    folder_variable = "PI_CODING_AGENT_DIR"
    shell_markers = ("PI_CODING_AGENT",)
    transcript_pattern = "sessions/*/*.jsonl"

    def session_of(self, row: Json) -> tuple[str, str, bool] | None:
        if row.get("type") == "session":
            return text_at(row, "id"), text_at(row, "cwd"), True
        return None

    def message_of(self, row: Json) -> tuple[str, str] | None:
        message = object_at(row, "message")
        if row.get("type") == "message" and message.get("role") in ("user", "assistant"):
            return message["role"], text_of(message.get("content"))
        return None

    def tool_calls_of(self, row: Json) -> list[tuple[str, Json]]:
        return [
            (text_at(block, "name"), object_at(block, "arguments"))
            for block in list_at(row.get("message"), "content")
            if text_at(block, "type") == "toolCall"
        ]


HOST = Pi()
