"""Codex's prompts and tools."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.config import Config
from epitype.base.jsonio import Json, text_at
from epitype.hosts import tools, wrappers
from epitype.hosts.base import Event, Host
from epitype.hosts.steps import Command, Step

# An editor or the app puts its context first, and the owner's request under the last heading.
_CONTEXT = ("# Context from my IDE setup", "# Files mentioned by the user", "# Selected text")
_REQUEST = "## My request"

IN_SCRIPT = "exec-"  # how the id of a call in code mode starts; it is recorded only at its end


class CodexEvent(Event):
    def __init__(self, host: Host, name: str, payload: Json) -> None:
        super().__init__(host, name, payload)
        self.start_dir = text_at(payload, "workspace_cwd")

    @property
    def words(self) -> str:
        return typed(self.prompt)

    def steps(self) -> list[Step]:
        return steps_of(self.tool, self.tool_input, self.cwd)

    def await_record(self) -> bool:
        return not self.call_id.startswith(IN_SCRIPT) and super().await_record()

    def is_hosts_own(self, config: Config) -> bool:
        """Codex's memory agent works inside its memories folder."""
        if "memories" not in self.cwd:
            return False
        folder = os.path.realpath(self.host.folder(config))
        return (files.relative_to(os.path.realpath(self.cwd), folder) or "").startswith("memories")


def typed(message: str) -> str:
    text = message.strip()
    if wrappers.is_machine_message(text):
        return ""
    _, heading, request = text.rpartition(f"\n{_REQUEST}")
    if heading and request.startswith((":", " for Codex:")):
        return request.partition(":")[2].strip()
    return "" if text.startswith(_CONTEXT) else text


def steps_of(tool: str, arguments: Json, cwd: str) -> list[Step]:
    if tool.rpartition("__")[2] in ("request_user_input", "request_user_input_async"):
        return [tools.question_of(arguments)]
    if tool == "Bash":  # its name on Windows too, where the shell is PowerShell
        return [Command(text_at(arguments, "command"), cwd, is_powershell=cwd[1:2] == ":")]
    return tools.steps_of(tool, arguments, cwd)


EVENT = CodexEvent
