"""The record of a turn that never happened, with which the demo drives the hooks."""

from __future__ import annotations

import time

from epitype.base import files, jsonio
from epitype.base.jsonio import Json
from epitype.hosts.results import stamp

HOST = "codex"  # it takes nothing from the environment, which may be a real session's


class StagedTurn:
    """Each step is recorded, and returned as the tool call that a hook would be told of."""

    def __init__(self, path: str, cwd: str) -> None:
        self.path = path
        files.append_line(path, jsonio.dumps({"type": "session_meta", "payload": {"cwd": cwd}}))

    def write(self, path: str, content: str) -> Json:
        self._add("FileChange", changes={path: {"type": "add", "content": content}})
        return {"tool_name": "Write", "tool_input": {"file_path": path, "content": content}}

    def shell(self, command: str, failed: bool = False, output: str = "") -> Json:
        self._add(
            "CommandExecution", command=command, exit_code=int(failed), aggregated_output=output
        )
        return {"tool_name": "Bash", "tool_input": {"command": command}}

    def _add(self, kind: str, **fields: object) -> None:
        payload = {"type": kind, "status": "completed", **fields}
        row = {"timestamp": stamp(int(time.time() * 1000)), "type": "event_msg", "payload": payload}
        files.append_line(self.path, jsonio.dumps(row))
