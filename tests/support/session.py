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
        self.tasks = {}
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
        call = self._ask("Write", {"file_path": str(path), "content": content})
        answer = self.world.write(name, content, tool_use_id=call, **self.fields)
        details = {"type": "create"}
        if path.is_file():
            details = {"type": "update", "originalFile": path.read_text("utf-8", "replace")}
        if not answer.refusal:
            put(path, content)
        refusal = answer.refusal and f"PreToolUse:Write hook error: {answer.refusal}"
        self._answer(call, refusal or "ok", bool(refusal), **({} if refusal else details))
        return answer

    def read(self, name, error=""):
        call = self._ask("Read", {"file_path": str(self.world.project / name)})
        self._answer(call, error or "ok", bool(error))

    def shell(self, command):
        call, answer = self._ask_shell(command)
        code, output = self._run(command)
        self._answer(call, f"Exit code {code}\n{output}" if code else output, bool(code))
        return answer

    def imitate(self, command, effect, **fields):
        """Where there is no shell to run it, as under Wine."""
        call = self._ask("Bash", {"command": command})
        self.world.shell(command, tool_use_id=call, **self.fields, **fields)
        effect()
        self._answer(call, "")

    def in_parallel(self, *commands):
        """Every hook fires before any of the commands runs."""
        calls = [self._ask_shell(command)[0] for command in commands]
        for call, (code, output) in zip(calls, list(map(self._run, commands)), strict=True):
            self._answer(call, output, bool(code))

    def denied(self, command):
        call, _ = self._ask_shell(command)
        self._answer(call, "Permission to use Bash has been denied.", True)

    def interrupt(self, command=None):
        """The person presses Esc: during `command`, once it has had its effect. No Stop follows."""
        if command:
            call, _ = self._ask_shell(command)
            _, output = self._run(command)
            text = f"Exit code 137\n[Request interrupted by user for tool use]\n{output}"
            self._answer(call, text, True)
        self._row("user", [{"type": "text", "text": "[Request interrupted by user]"}])

    def background(self, command):
        """Returns a function that lets the command run to its end, and notifies the agent."""
        call, _ = self._ask_shell(command, run_in_background=True)
        task = f"b{call[:8]}"
        file = put(self.world.root / "tasks" / f"{task}.output", "")
        text = f"Command running in background with ID: {task}. Output is being written to: {file}"
        self._answer(call, text, backgroundTaskId=task)
        self.tasks[task] = {"id": task, "type": "shell", "status": "running", "command": command}

        def finish():
            code, output = self._run(command)
            put(file, f"{output}\n[exited with code {code}]\n")
            del self.tasks[task]
            status = "failed" if code else "completed"
            tags = {"task-id": task, "tool-use-id": call, "output-file": file, "status": status}
            body = "".join(f"<{tag}>{value}</{tag}>\n" for tag, value in tags.items())
            text = f"<task-notification>\n{body}</task-notification>"
            self.turn = uuid.uuid4().hex  # as in the host, though the turn goes on
            self._row("user", text, origin={"kind": "task-notification"}, promptSource="system")
            return self.world.prompt(text, **self.fields)

        return finish

    def end(self, reply="Done.", **fields):
        """Stop's whole answer."""
        self._row("assistant", [{"type": "text", "text": reply}])
        fields = {**self.fields, "background_tasks": list(self.tasks.values()), **fields}
        return self.world.stop(reply, **fields)

    def stop(self, reply="Done.", **fields):
        """The reason that the turn is sent back, if it is."""
        return self.end(reply, **fields).refusal

    def _run(self, command):
        place = {"cwd": self.world.project, "env": self.world.env}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run([bash(), "-c", command], **streams, **place)
        return done.returncode, done.stdout.decode(errors="replace")

    def _ask_shell(self, command, **more):
        call = self._ask("Bash", {"command": command, **more})
        answer = self.world.shell(command, tool_use_id=call, **self.fields)
        assert not answer.refusal
        return call, answer

    def _ask(self, tool, tool_input):
        call = uuid.uuid4().hex
        block = {"type": "tool_use", "id": call, "name": tool, "input": tool_input}
        self._row("assistant", [block])
        return call

    def _answer(self, call, text, is_error=False, **details):
        result = {"tool_use_id": call, "content": text, "is_error": is_error}
        self._row("user", [{"type": "tool_result", **result}], toolUseResult=details)

    def _row(self, role, content, **more):
        parent, self.last_row = self.last_row, uuid.uuid4().hex
        row = {
            "type": role,
            "uuid": self.last_row,
            "parentUuid": parent,
            "message": {"role": role, "content": content},
            "timestamp": datetime.now(UTC)
            .isoformat(timespec="milliseconds")
            .replace("+00:00", "Z"),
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
