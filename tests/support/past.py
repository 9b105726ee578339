"""A Claude Code transcript of a session that no hook saw. Nothing is run."""

import json
import time
import uuid

from epitype.base import dates
from support.world import put


class Past:
    def __init__(self, world, days_ago=1.0, name=None, cwd=None):
        self.name = name or uuid.uuid4().hex
        self.path = world.vault.parent / f"{self.name}.jsonl"
        self.cwd = cwd or world.project
        self.now = time.time() - days_ago * dates.DAY
        self.rows = []

    def prompt(self, text="Go on."):
        return self._row("user", text)

    def reply(self, text="Done."):
        return self._row("assistant", [{"type": "text", "text": text}])

    def interrupt(self):
        return self._row("user", [{"type": "text", "text": "[Request interrupted by user]"}])

    def write(self, rel, text="x\n", was=None):
        details = {"type": "update", "originalFile": was} if was else {"type": "create"}
        return self._call("Write", {"file_path": str(self.cwd / rel), "content": text}, **details)

    def edit(self, rel, old="a", new="b"):
        given = {"file_path": str(self.cwd / rel), "old_string": old, "new_string": new}
        return self._call("Edit", given)

    def run(self, command, output="", is_error=False):
        return self._call("Bash", {"command": command}, output, is_error)

    def _call(self, tool, given, output="ok", is_error=False, **details):
        call = uuid.uuid4().hex
        self._row("assistant", [{"type": "tool_use", "id": call, "name": tool, "input": given}])
        result = {"tool_use_id": call, "content": output, "is_error": is_error}
        return self._row("user", [{"type": "tool_result", **result}], toolUseResult=details)

    def _row(self, role, content, **more):
        self.now += 0.002
        row = {
            "type": role,
            "uuid": uuid.uuid4().hex,
            "parentUuid": self.rows[-1]["uuid"] if self.rows else None,
            "message": {"role": role, "content": content},
            "timestamp": dates.utc_stamp(self.now, f".{int(self.now % 1 * 1000):03}Z"),
            "cwd": str(self.cwd),
            "sessionId": self.name,
        }
        self.rows.append(row | more)
        put(self.path, "".join(json.dumps(each) + "\n" for each in self.rows))
        return self
