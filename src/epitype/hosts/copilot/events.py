"""Copilot's payloads. They name no turn and hold no reply, so its record is asked."""

from __future__ import annotations

import os

from epitype.base.config import Config, Home
from epitype.base.jsonio import Json, text_at
from epitype.hosts.base import Event, Host
from epitype.hosts.copilot import dialect, transcript
from epitype.hosts.steps import Step


class CopilotEvent(Event):
    own_tools = "epitype-memory_"

    def __init__(self, host: Host, name: str, payload: Json) -> None:
        super().__init__(host, name, payload)
        self.session_id = text_at(payload, "parent_agent_id") or self.session_id
        self.start_dir = os.environ.get("COPILOT_PROJECT_DIR", "")
        self.tool_input = dialect.arguments_of(payload.get("tool_input"))
        self.transcript = self.transcript or os.path.join(
            host.detect_folder(Config(Home())), "session-state", self.session_id, "events.jsonl"
        )
        self._stamp = text_at(payload, "timestamp")
        if name in ("prompt", "stop") and not (self.agent_id or self.reply):
            if name == "stop":
                self.await_record()
            self.turn_id, self.reply = transcript.last_ending(self)

    @property
    def words(self) -> str:
        return dialect.typed(self.prompt)

    @property
    def tool_names(self) -> tuple[str, ...]:
        server, dash, tool = self.tool.rpartition("-")
        if dash:
            return self.tool, f"mcp__{server}__{tool}"
        return (self.tool, "Write", "apply_patch") if "patch" in self.tool_input else (self.tool,)

    def steps(self) -> list[Step]:
        return dialect.steps_of(self.tool, self.tool_input, self.cwd)

    def await_record(self) -> bool:
        stamp, self._stamp = self._stamp, ""  # once is enough
        return bool(stamp) and transcript.await_row(self, stamp)

    def is_hosts_own(self, config: Config) -> bool:
        """Stop also fires for a subagent, whose answer is not the turn's."""
        return self.name == "stop" and bool(self.agent_id)


EVENT = CopilotEvent
