"""Claude Code's prompts and tools. VS Code runs the same hooks, with tools of its own."""

from __future__ import annotations

import os

from epitype.base import jsonio
from epitype.base.jsonio import Json, list_at, text_at
from epitype.hosts import tools, wrappers
from epitype.hosts.base import Event, Host
from epitype.hosts.steps import Command, Question, Step, Write

_ATTACHED = ("ide_selection", "ide_opened_file", "ide_diagnostics", "system-reminder")


class ClaudeEvent(Event):
    own_tools = ("mcp__epitype__memory_", "mcp__plugin_epitype_epitype__memory_")

    def __init__(self, host: Host, name: str, payload: Json) -> None:
        super().__init__(host, name, payload)
        self.start_dir = os.environ.get("CLAUDE_PROJECT_DIR", "")

    @property
    def words(self) -> str:
        return typed(self.prompt)

    @property
    def own_transcript(self) -> str:
        folder = os.path.join(self.transcript.removesuffix(".jsonl"), "subagents")
        own = os.path.join(folder, f"agent-{self.agent_id}.jsonl")
        return own if self.agent_id else self.transcript

    def steps(self) -> list[Step]:
        return steps_of(self.tool, self.tool_input, self.cwd)


def typed(message: str) -> str:
    text = wrappers.without(_with_pastes_fenced(message), *_ATTACHED)
    arguments = wrappers.inside(text, "command-args")
    # The host's own commands, such as /clear, put their name first.
    if text.startswith("<command-message>") or (text.startswith("<command-name>") and arguments):
        return f"{wrappers.inside(text, 'command-name')}\n{arguments}".strip()
    return "" if wrappers.is_machine_message(text) else wrappers.with_command_apart(text)


def _with_pastes_fenced(message: str) -> str:
    """A paste becomes a code block: worth a search, but not the owner's word."""
    pieces, end = [], 0
    while (start := message.find("<pasted_content", end)) >= 0:
        body = message.find(">", start) + 1 or len(message)
        # Only the tag with the same id closes the block, whatever the pasted text holds.
        closer = "</" + message[start + 1 : body]
        close = found if (found := message.find(closer, body)) >= 0 else len(message)
        paste = message[body:close].replace("~~~", "").replace("```", "").strip("\n")
        pieces += [message[end:start], f"\n~~~\n{paste}\n~~~\n"]
        end = close + len(closer)
    return "".join([*pieces, message[end:]])


def steps_of(tool: str, arguments: Json, cwd: str) -> list[Step]:
    if tool == "AskUserQuestion":
        return [tools.question_of(arguments)]
    if tool == "Monitor" and (command := text_at(arguments, "command")):
        return [Command(command, cwd)]
    if tool == "ExitPlanMode":
        return [Question(text_at(arguments, "plan"))]
    if tool == "multi_replace_string_in_file":
        changes = list_at(arguments, "replacements")
        return [step for change in changes for step in tools.steps_of("edit", change, cwd)]
    if tool in ("NotebookEdit", "edit_notebook_file"):
        path = tools.path_at(arguments, cwd, "notebook_path", "filePath")
        return [NotebookCell(path, arguments)] if path else []
    return tools.steps_of(tool, arguments, cwd)


class NotebookCell(Write):
    """One cell, judged as a file of its own language."""

    def __init__(self, path: str, arguments: Json) -> None:
        mode = text_at(arguments, "edit_mode", "editType")
        source = text_at(arguments, "new_source", "newCode")
        super().__init__(path, "" if mode == "delete" else source)
        self._cell_id = None if mode == "insert" else text_at(arguments, "cell_id", "cellId")
        self._cell_type = text_at(arguments, "cell_type", "language")

    def read_as(self, name: str) -> str:
        return name + (".md" if self._cell_type == "markdown" else ".py")

    def resolve(self) -> tuple[str | None, str | None]:
        cells = list_at(jsonio.load_object(self.on_disk() or "{}"), "cells")
        for number, cell in enumerate(cells):
            if self._cell_id in (text_at(cell, "id"), f"cell-{number}"):
                self._cell_type = self._cell_type or text_at(cell, "cell_type")
                lines = map(str, list_at(cell, "source"))
                return text_at(cell, "source") or "".join(lines), self.added
        return "", self.added


EVENT = ClaudeEvent
