"""Pi's prompts and tools."""

from __future__ import annotations

import os

from epitype.base.jsonio import Json, text_at
from epitype.hosts import tools, wrappers
from epitype.hosts.base import Event
from epitype.hosts.steps import Step

# Before 1.11, Pi read these as a plain space in a path.
_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
_ATTACHED = (("<skill name=", "\n</skill>"), ("<file name=", "</file>"))


class PiEvent(Event):
    own_tools = "memory_"

    @property
    def words(self) -> str:
        return typed(self.prompt)

    def steps(self) -> list[Step]:
        return steps_of(self.tool, self.tool_input, self.cwd)

    def await_record(self) -> bool:
        """Our extension holds the host still while a hook runs, so nothing more can come."""
        return False


def typed(message: str) -> str:
    """Pi puts a skill's text, or the files given with @, before what was typed."""
    text = message.strip()
    for opener, closer in _ATTACHED:
        if text.startswith(opener):
            text = text.rpartition(closer)[2].strip() if closer in text else ""
    return "" if wrappers.is_machine_message(text) else wrappers.with_command_apart(text)


def steps_of(tool: str, arguments: Json, cwd: str) -> list[Step]:
    """Pi takes a path as written since 1.11, and dropped a leading @ before. It does not say
    which it is, so a path that exists decides, and otherwise both count.
    """
    written = text_at(arguments, "path")
    spellings = dict.fromkeys((written, written.removeprefix("@").translate(_SPACES)))
    paths = list(map(tools.path_of_url, spellings))
    if len(paths) > 1:
        existing = [path for path in paths if os.path.exists(os.path.join(cwd, path))]
        paths = existing[:1] or (paths[1:] if tool == "read" else paths)
    return [
        step for path in paths for step in tools.steps_of(tool, {**arguments, "path": path}, cwd)
    ]


EVENT = PiEvent
