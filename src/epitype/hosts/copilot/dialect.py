"""Copilot's prompts and tools. Its hooks get Claude Code's tool names; its record has its own."""

from __future__ import annotations

from epitype.base.jsonio import Json, list_at, text_at
from epitype.hosts import tools, wrappers
from epitype.hosts.steps import Question, Step

_OUR_BLOCK = "\nEpitype blocked this reply"


def is_machine_message(message: str) -> bool:
    """The reason for a block comes back as if it had been typed."""
    return _OUR_BLOCK in f"\n{message.lstrip()}" or wrappers.is_machine_message(message)


def typed(message: str) -> str:
    return "" if is_machine_message(message) else wrappers.with_command_apart(message.strip())


def arguments_of(value: object) -> Json:
    """A patch comes as bare text."""
    return value if isinstance(value, dict) else {"patch": value} if value else {}


def steps_of(tool: str, arguments: Json, cwd: str) -> list[Step]:
    if tool in ("AskUserQuestion", "ask_user"):
        text = text_at(arguments, "question", "message")
        question = {"question": text, "options": list_at(arguments, "choices")}
        return [tools.question_of({"questions": [question]})]
    if tool == "exit_plan_mode":
        return [Question(text_at(arguments, "summary"))]
    if tool in ("Edit", "str_replace_editor") and text_at(arguments, "patch", "input"):
        tool = "apply_patch"
    without_server = "read" if tool == "view" else tool.rpartition("-")[2]
    return tools.steps_of(without_server, arguments, cwd) or tools.steps_of(tool, arguments, cwd)
