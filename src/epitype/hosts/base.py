"""The host protocol. The defaults are the hook dialect that all hosts share."""

from __future__ import annotations

import os

from epitype.base.config import Config
from epitype.base.jsonio import Json, list_at, object_at, text_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from epitype.hosts.edits import Edit

# The word in a registered command, and the hosts' name for that event.
EVENTS = {
    "session-start": "SessionStart",
    "prompt": "UserPromptSubmit",
    "pre-tool-use": "PreToolUse",
    "pre-compact": "PreCompact",
    "stop": "Stop",
}

_SHELL_TOOLS = ("bash", "powershell")


class Event:
    """One hook call. A field that is missing or of the wrong type reads as empty."""

    def __init__(self, host: Host, name: str, payload: Json) -> None:
        self.host = host
        self.name = name
        self.session_id = text_at(payload, "session_id")
        self.agent_id = text_at(payload, "agent_id")
        self.turn_id = text_at(payload, "prompt_id", "turn_id")
        self.cwd = text_at(payload, "cwd") or os.getcwd()
        self.start_dir = host.start_dir(payload)
        self.transcript = text_at(payload, "transcript_path")
        self.source = text_at(payload, "source")
        self.prompt = text_at(payload, "prompt")
        self.reply = text_at(payload, "last_assistant_message")
        self.already_blocked = payload.get("stop_hook_active") is True
        self.scheduled = [text_at(cron, "prompt") for cron in list_at(payload, "session_crons")]
        self.tool = text_at(payload, "tool_name")
        self.tool_input = object_at(payload, "tool_input")

    @property
    def command(self) -> str:
        """The shell command of a tool call, if it is one."""
        return text_at(self.tool_input, "command") if self.tool.lower() in _SHELL_TOOLS else ""

    def edits(self) -> list[Edit]:
        from epitype.hosts import edits

        return edits.of_tool_call(self.tool, self.tool_input, self.cwd)


class Verdict:
    """`context` is for the model, `notice` for the person; `refusal` stops the write or reply."""

    def __init__(self, context: str = "", refusal: str = "", notice: str = "") -> None:
        self.context = context
        self.refusal = refusal
        self.notice = notice


class Host:
    name: str
    title: str
    default_folder: str  # below the home
    folder_variable: str
    shell_markers: tuple[str, ...]
    transcript_pattern: str  # a glob below the host's folder
    hooks_file = ""  # none where the host loads an extension
    tool_matcher = ""

    def folder(self, config: Config) -> str:
        """The host's config folder: as recorded at install, or else where the host looks."""
        recorded = text_at(config.data.get("hosts"), self.name)
        return config.home.expand(recorded) if recorded else self.detect_folder(config)

    def detect_folder(self, config: Config) -> str:
        default = os.path.join(config.home.root, *self.default_folder.split("/"))
        return config.home.from_environment(self.folder_variable) or default

    def start_dir(self, payload: Json) -> str:
        """Where the host session started, if the host says."""
        return ""

    def ignores(self, event: Event, config: Config) -> bool:
        return False

    def render(self, event: Event, verdict: Verdict) -> Json:
        """The output object; empty if there is nothing to say. Never `allow` or `ask`."""
        if event.name == "stop":
            return {"decision": "block", "reason": verdict.refusal} if verdict.refusal else {}
        specific: Json = {}
        if verdict.refusal:
            specific.update(permissionDecision="deny", permissionDecisionReason=verdict.refusal)
        if verdict.context:
            specific["additionalContext"] = verdict.context
        output: Json = {"systemMessage": verdict.notice} if verdict.notice else {}
        if specific:
            output["hookSpecificOutput"] = {"hookEventName": EVENTS[event.name], **specific}
        return output

    def session_of(self, row: Json) -> tuple[str, str, bool] | None:
        """If this transcript row says so: session id, start folder, and whether a person led."""
        raise NotImplementedError

    def message_of(self, row: Json) -> tuple[str, str] | None:
        """The role (`user` or `assistant`) and text of a row. `user` is only ever a person."""
        raise NotImplementedError

    def tool_calls_of(self, row: Json) -> list[tuple[str, Json]]:
        raise NotImplementedError


def text_of(content: object) -> str:
    """The text of a message whose content is a string or a list of blocks."""
    if isinstance(content, list):
        return "\n".join(filter(None, (text_at(block, "text") for block in content)))
    return content if isinstance(content, str) else ""
