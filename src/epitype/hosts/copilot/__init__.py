"""GitHub Copilot CLI."""

from __future__ import annotations

import os

from epitype.base.jsonio import Json
from epitype.hosts.base import Answer, CallOrigin, Event, Host


class Copilot(Host):
    name = "copilot"
    title = "Copilot CLI"
    default_folder = ".copilot"
    folder_variable = "COPILOT_HOME"
    shell_markers = ("COPILOT_CLI", "COPILOT_AGENT_SESSION_ID")
    instruction_files = (
        "AGENTS.md",
        "CLAUDE.md",
        "GEMINI.md",
        ".github/copilot-instructions.md",
        ".github/instructions/**/*.instructions.md",
    )
    watched_tools = ("Write", "Edit", "Bash", "AskUserQuestion", "exit_plan_mode")
    machine_openers = ("<system_notification", "<skill-context", "<scheduled_prompt")
    tells_of_compaction = False

    @property
    def tool_matcher(self) -> str:
        """An MCP tool is called `server-tool`."""
        return f"^({'|'.join(self.watched_tools)}|.*-.*)$"

    def origin(self, meta: Json) -> CallOrigin:
        return CallOrigin(os.environ.get("COPILOT_AGENT_SESSION_ID", ""))

    def render(self, event: Event, verdict: Answer) -> Json:
        """It takes context only at the top level, and shows a notice only as a line of progress."""
        if event.name == "stop" and verdict.notice and not verdict.refusal:
            return {"type": "progress", "message": verdict.notice}
        output = super().render(event, Answer(refusal=verdict.refusal))
        return {**output, "additionalContext": verdict.context} if verdict.context else output


HOST = Copilot()
