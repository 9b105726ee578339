"""A Claude Code session, acted out: a step fires its hook, happens, and enters the transcript."""

import json
import subprocess
import uuid
from datetime import UTC, datetime
from pathlib import Path

import pytest

from support.world import GIT, WINDOWS, put


class Session:
    def __init__(self, world, prompt="Go ahead.", name=None):
        self.world = world
        self.id = name or uuid.uuid4().hex
        self.path = world.vault.parent / f"{self.id}.jsonl"
        self.last_row = None
        self.prompt(prompt)

    @property
    def fields(self):
        return {"session_id": self.id, "transcript_path": self.path, "prompt_id": self.turn}

    def prompt(self, text):
        self.turn = uuid.uuid4().hex
        answer = self.world.prompt(text, **self.fields)
        self._row("user", text, origin={"kind": "human"})
        return answer

    def write(self, name, content="x\n"):
        path = self.world.project / name
        answer = self.world.write(name, content, **self.fields)
        if not answer.refusal:
            put(path, content)
        self._call("Write", {"file_path": str(path), "content": content}, answer.refusal)
        return answer

    def read(self, name, error=""):
        self._call("Read", {"file_path": str(self.world.project / name)}, error)

    def shell(self, command):
        answer = self.world.shell(command, **self.fields)
        assert not answer.refusal
        place = {"cwd": self.world.project, "env": self.world.env}
        code = subprocess.run([bash(), "-c", command], capture_output=True, **place).returncode
        self._call("Bash", {"command": command}, code and f"Exit code {code}")
        return answer

    def denied(self, command):
        self.world.shell(command, **self.fields)
        self._call("Bash", {"command": command}, "Permission to use Bash has been denied.")

    def stop(self, reply="Done.", **fields):
        """The reason that the turn is sent back, if it is."""
        return self.world.stop(reply, **self.fields, **fields).refusal

    def _call(self, tool, tool_input, error=""):
        call = uuid.uuid4().hex
        self._row(
            "assistant", [{"type": "tool_use", "id": call, "name": tool, "input": tool_input}]
        )
        result = {"tool_use_id": call, "content": error or "ok", "is_error": bool(error)}
        self._row("user", [{"type": "tool_result", **result}], toolUseResult={})

    def _row(self, role, content, **more):
        parent, self.last_row = self.last_row, uuid.uuid4().hex
        row = {
            "type": role,
            "uuid": self.last_row,
            "parentUuid": parent,
            "message": {"role": role, "content": content},
            "timestamp": datetime.now(UTC).isoformat(),
            "cwd": str(self.world.project),
            "sessionId": self.id,
            **more,
        }
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row) + "\n")


def bash():
    """On Windows it is Git's, as for Claude Code. The one on PATH may lead into WSL."""
    if not WINDOWS:
        return "bash"
    homes = [each for each in Path(GIT or "").parents if (each / "git-bash.exe").exists()]
    return homes[0] / "bin/bash.exe" if homes else pytest.skip("Git Bash is not installed")


def stand_in(world, name, script="exit 0"):
    put(world.root / "bin" / name, f"#!/bin/sh\n{script}\n").chmod(0o755)


def commit_all(world, **files):
    world.git("config", "user.name", "Test")
    world.git("config", "user.email", "test")
    for name, text in files.items():
        put(world.project / name, text)
    world.git("add", "-A")
    world.git("commit", "-q", "--allow-empty", "-m", "Start")
