"""OpenCode's prompts and tools. An MCP tool is called `server_tool`."""

from __future__ import annotations

import time

from epitype.base.jsonio import Json
from epitype.hosts import tools, wrappers
from epitype.hosts.base import Event
from epitype.hosts.steps import Step


class OpenCodeEvent(Event):
    own_tools = "epitype_memory_"

    @property
    def words(self) -> str:
        return typed(self.prompt)

    @property
    def offset(self) -> int:
        return int(time.time() * 1000)

    @property
    def tool_names(self) -> tuple[str, ...]:
        if "_" not in self.tool or self.tool == "apply_patch":
            return super().tool_names
        return *super().tool_names, f"mcp__{self.tool.replace('_', '__', 1)}"

    def steps(self) -> list[Step]:
        return steps_of(self.tool, self.tool_input, self.cwd)

    def await_record(self) -> bool:
        """Our plugin holds the host still while a hook runs, so nothing more can come."""
        return False


def typed(message: str) -> str:
    text = message.strip()
    inner = text[1:-1]
    # `opencode run` puts quotes around an argument with a space in it.
    if text == f'"{inner}"' and '"' not in inner.replace('\\"', ""):
        text = inner.replace('\\"', '"')
    return "" if wrappers.is_machine_message(text) else wrappers.with_command_apart(text)


def steps_of(tool: str, arguments: Json, cwd: str) -> list[Step]:
    if tool == "question":
        return [tools.question_of(arguments)]
    if tool == "bash":
        cwd = tools.path_at(arguments, cwd, "workdir") or cwd
    without_server = tool.partition("_")[2]
    return tools.steps_of(tool, arguments, cwd) or tools.steps_of(without_server, arguments, cwd)


EVENT = OpenCodeEvent
