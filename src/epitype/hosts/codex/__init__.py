"""Codex CLI."""

import os

from epitype.base.jsonio import Json, object_at, text_at
from epitype.hosts.base import CallOrigin, Host


class Codex(Host):
    name = "codex"
    title = "Codex"
    default_folder = ".codex"
    folder_variable = "CODEX_HOME"
    shell_markers = ("CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_SANDBOX")
    instruction_files = ("AGENTS.md", "AGENTS.override.md")
    own_memories = "memories"
    watched_tools = ("Bash", "apply_patch")  # a change here would void the person's trust
    usual_names = (("apply_patch", "Edit"), ("apply_patch", "Write"))
    machine_openers = (
        "<hook_prompt",
        "<subagent_notification",
        "<environment_context",
        "<user_instructions",
        "<user_shell_command",
        "<turn_aborted",
        "<skill>",
        "# agents.md instructions for",
        "another language model started to solve this problem",
    )

    def origin(self, meta: Json) -> CallOrigin:
        turn = object_at(meta, "x-codex-turn-metadata")
        session_id = text_at(meta, "sessionId") or text_at(turn, "session_id")
        origin = CallOrigin(session_id, is_subagent=turn.get("thread_source", "user") != "user")
        origin.shows_notices = turn.get("turn_trigger", "exec") != "exec"
        return origin

    def shell_origin(self) -> CallOrigin:
        session_id = os.environ.get("CODEX_SESSION_ID") or os.environ.get("CODEX_THREAD_ID")
        return self.origin({"sessionId": session_id})


HOST = Codex()
