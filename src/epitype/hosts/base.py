"""The host protocol. The defaults are the hook dialect that all hosts share."""

from __future__ import annotations

import os

from epitype.base import files, startup
from epitype.base.config import Config, Home
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.hosts.steps import Command, Step

# The word in a registered command, and the hosts' name for that event.
EVENTS = {
    "session-start": "SessionStart",
    "prompt": "UserPromptSubmit",
    "pre-tool-use": "PreToolUse",
    "pre-compact": "PreCompact",
    "stop": "Stop",
}
ALL_EVENTS = {**EVENTS, "subagent-start": "SubagentStart"}  # the last is not in every host


class Event:
    """One hook call. A field that is missing or of the wrong type reads as empty.

    A host's `events.py` names its subclass `EVENT`.
    """

    # How the names of Epitype's tools start here.
    own_tools: str | tuple[str, ...] = "mcp__epitype__memory_"

    def __init__(self, host: Host, name: str, payload: Json) -> None:
        self.host = host
        self.name = name
        self.session_id = text_at(payload, "session_id")
        self.agent_id = text_at(payload, "agent_id")
        self.turn_id = text_at(payload, "prompt_id", "turn_id")
        self.cwd = files.native(text_at(payload, "cwd")) or os.getcwd()
        self.start_dir = ""  # where the session started, if the host says
        self.transcript = text_at(payload, "transcript_path")
        self.source = text_at(payload, "source")
        self.prompt = text_at(payload, "prompt")
        self.reply = text_at(payload, "last_assistant_message")
        self.already_blocked = payload.get("stop_hook_active") is True
        self.scheduled = [text_at(cron, "prompt") for cron in list_at(payload, "session_crons")]
        tasks = list_at(payload, "background_tasks")  # that are still going at a Stop
        self.background_commands = [
            text_at(t, "id") for t in tasks if text_at(t, "type") == "shell"
        ]
        self.has_background_agents = len(tasks) > len(self.background_commands)
        self.call_id = text_at(payload, "tool_use_id")  # the `call` of its steps in the record
        self.tool = text_at(payload, "tool_name")
        self.tool_input = object_at(payload, "tool_input")
        self.is_rehearsal = payload.get("rehearsal") is True  # answered, but not remembered

    @property
    def offset(self) -> int:
        """Where a prompt will stand in the transcript, which does not hold it yet."""
        return files.size_of(self.transcript)

    @property
    def words(self) -> str:
        """The part of the prompt that the owner typed; "" for a machine's message."""
        raise NotImplementedError

    def steps(self) -> list[Step]:
        """What a tool call is about to do."""
        raise NotImplementedError

    @property
    def command(self) -> str:
        """The shell command of a tool call, if it is one."""
        return next((step.text for step in self.steps() if isinstance(step, Command)), "")

    @property
    def tool_names(self) -> tuple[str, ...]:
        """One scar should fit every host, so a tool also answers to its usual name."""
        return self.tool, *(usual for tool, usual in self.host.usual_names if tool == self.tool)

    def await_record(self) -> bool:
        """Wait, briefly, while the record lacks this call or the closing reply. True if it grew."""
        if not self.transcript:
            return False
        waiting = startup.load("hosts.waiting")
        if self.name == "stop":
            return bool(waiting.for_reply(self))
        return bool(self.call_id and waiting.for_call(self.call_id, self.own_transcript))

    @property
    def own_transcript(self) -> str:
        """The record that this event's tool call goes to."""
        return self.transcript

    def is_hosts_own(self, config: Config) -> bool:
        """Whether this is the host's housekeeping, in which no hook should meddle."""
        return False


class Answer:
    """`context` is for the model, `notice` for the person; `refusal` stops the write or reply."""

    def __init__(self, context: str = "", refusal: str = "", notice: str = "") -> None:
        self.context = context
        self.refusal = refusal
        self.notice = notice


class CallOrigin:
    """Whose call of a memory tool this is, as far as the host says."""

    shows_notices = True  # false if the person may be where the host shows none

    def __init__(self, session_id: str, start_dir: str = "", is_subagent: bool = False) -> None:
        self.session_id = session_id
        self.start_dir = start_dir
        self.is_subagent = is_subagent


class Host:
    name: str
    title: str
    default_folder: str  # below the home
    folder_variable: str
    shell_markers: tuple[str, ...]
    has_plugin = False  # whether it can also get Epitype without the installer
    own_memories = ""  # below its folder: what only the host writes, and we only search
    instruction_files: tuple[str, ...] = ("AGENTS.md",)  # in a project, or any folder of it
    watched_tools: tuple[str, ...] = ()  # at which the hook is registered, beside MCP tools
    usual_names: tuple[tuple[str, str], ...] = ()  # a tool, and what other hosts call it
    machine_openers: tuple[str, ...] = ()  # how its messages that nobody typed start, in lower case
    events = EVENTS  # at which a hook is registered
    tells_of_compaction = True  # by a session start once it is over

    @property
    def tool_matcher(self) -> str:
        return f"^({'|'.join(self.watched_tools)}|mcp__.*)$"

    def profiles(self, config: Config) -> list[str]:
        """Each config folder of this host that Epitype was installed in."""
        first = text_at(config.data.get("hosts"), self.name)
        later = list_at(config.data.get("profiles"), self.name)
        return [config.home.expand(str(each)) for each in (first, *later)] if first else []

    def folder(self, config: Config) -> str:
        """The config folder of the profile in use, or else the one that was installed first."""
        detected, profiles = self.detect_folder(config), self.profiles(config)
        return detected if detected in profiles or not profiles else profiles[0]

    def detect_folder(self, config: Config) -> str:
        default = os.path.join(config.home.root, *self.default_folder.split("/"))
        return self.named_folder(config.home) or default

    def named_folder(self, home: Home) -> str | None:
        """The config folder that the environment sends the host to."""
        return home.from_environment(self.folder_variable)

    def records_folder(self, config: Config) -> str:
        """Where its transcripts are."""
        return self.folder(config)

    def origin(self, meta: Json) -> CallOrigin:
        """From the `_meta` of an MCP request, and from the server's environment."""
        return CallOrigin(text_at(meta, "sessionId"))

    def shell_origin(self) -> CallOrigin:
        """For a command that the agent runs."""
        return self.origin({})

    def event(self, name: str, payload: Json) -> Event:
        event: Event = startup.load(f"hosts.{self.name}.events").EVENT(self, name, payload)
        return event

    def render(self, event: Event, verdict: Answer) -> Json:
        """The output object; empty if there is nothing to say. Never `allow` or `ask`."""
        output: Json = {"systemMessage": verdict.notice} if verdict.notice else {}
        if event.name == "stop":
            if verdict.refusal:
                output.update(decision="block", reason=verdict.refusal)
            return output
        specific: Json = {}
        if verdict.refusal:
            specific.update(permissionDecision="deny", permissionDecisionReason=verdict.refusal)
        if verdict.context:
            specific["additionalContext"] = verdict.context
        if specific:
            output["hookSpecificOutput"] = {"hookEventName": ALL_EVENTS[event.name], **specific}
        return output


class MemoryHost(Host):
    """The host whose own memory folders are the project vaults, for every host."""

    index_lines: int  # how much of a MEMORY.md it loads
    index_chars: int

    def slug(self, root: str) -> str:
        """The name of a project's folder under `projects/`."""
        raise NotImplementedError

    def memory_override(self, config: Config, start: str, checkout: str) -> str | None:
        """Where its settings put the memory of a session that starts in `start`, if anywhere."""
        raise NotImplementedError

    def named_project_folder(self, config: Config) -> str:
        """The name that stands in for the slug, if the person has set one."""
        raise NotImplementedError
