"""Running what the hosts have registered, against a throwaway home."""

from __future__ import annotations

import json
import os
import subprocess
from dataclasses import dataclass

from epitype import hosts
from epitype.authority.record import decision
from epitype.authority.record.request import Request
from epitype.base import files, jsonio
from epitype.base.config import Config, Home
from epitype.base.jsonio import Json, object_at, text_at
from epitype.base.text import checksum
from epitype.hosts.setup import shims
from epitype.hosts.setup.base import Setup
from epitype.vault.vaults import Scope

_RULING = "Probe crates are stored in Larchbase."
_CALLS: dict[str, tuple[Json, str]] = {
    "SessionStart": ({"source": "startup"}, "additionalContext"),
    "UserPromptSubmit": ({"prompt": "Where do the probe crates go?"}, "additionalContext"),
    "PreToolUse": ({}, "permissionDecisionReason"),
    "PreCompact": ({"trigger": "manual"}, ""),
    "Stop": ({"last_assistant_message": "I'll switch to Quincebase for this."}, "reason"),
}


@dataclass(frozen=True)
class ProcessResult:
    code: int
    stdout: str
    stderr: str

    @property
    def output(self) -> Json:
        """The hook's answer, with `hookSpecificOutput` flattened."""
        output = jsonio.load_object(self.stdout) or {}
        return {**output, **object_at(output, "hookSpecificOutput")}


def clean_environment(**extra: str) -> dict[str, str]:
    """This process's environment, less whatever points at a real home or a running host."""
    markers = {
        marker for host in hosts.every() for marker in (*host.shell_markers, host.folder_variable)
    }
    prefixes = tuple(f"{name.upper()}_" for name in ("epitype", *hosts.NAMES))
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in markers and not name.startswith(prefixes)
    }
    return {**kept, **extra}


def run(
    command: str | list[str], stdin: str, cwd: str, environment: dict[str, str]
) -> ProcessResult:
    try:
        done = subprocess.run(
            command,
            shell=isinstance(command, str),
            input=stdin.encode(),
            cwd=cwd,
            env=environment,
            capture_output=True,
            timeout=30,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return ProcessResult(-1, "", str(error))
    return ProcessResult(
        done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    )


def run_handler(handler: Json, payload: Json, environment: dict[str, str]) -> ProcessResult:
    """As a host does: through a shell, unless the entry has `args`."""
    command = shims.argv_of(handler) if "args" in handler else text_at(handler, "command")
    return run(command, json.dumps(payload), payload["cwd"], environment)


class Probe:
    """A home with one decision in it, inside `scratch`."""

    def __init__(self, scratch: str) -> None:
        self._home = Home(os.path.realpath(scratch))
        self._project = os.path.join(self._home.root, "project")
        os.makedirs(os.path.join(self._project, ".git"))
        self._home.config_path = self._home.path("config.json")
        files.write_state(self._home.config_path, 1, {"dream": {"mode": "off"}})
        asked = Request(
            "probe", _RULING, {"forbidden": ["Quincebase"], "aliases": ["probe crates"]}
        )
        decision.record(Scope(Config.load(self._home), self._project), asked)

    def hook_problem(self, setup: Setup, event: str, handler: Json) -> str | None:
        fields, answer = _CALLS[event]
        if event == "PreToolUse":
            write = {
                "file_path": os.path.join(self._project, "a.py"),
                "content": "import quincebase\n",
            }
            fields = {"tool_name": "Write", "tool_input": write}
        payload = {
            "session_id": f"probe-{checksum(setup.folder):x}",
            "cwd": self._project,
            "hook_event_name": event,
            **fields,
        }
        outcome = run_handler(
            handler, setup.as_sent(payload), clean_environment(EPITYPE_PROBE_HOME=self._home.root)
        )
        if outcome.code:
            return f"it exits {outcome.code}: {outcome.stderr.strip()[-200:]}"
        if not answer:
            return (
                "it prints something, which would reach the summariser" if outcome.stdout else None
            )
        if _RULING not in text_at(outcome.output, answer):
            return (
                "it does not recall a rule"
                if answer == "additionalContext"
                else "it does not refuse a violation"
            )
        return None

    def server_problem(self, argv: list[str]) -> str | None:
        request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}) + "\n"
        outcome = run(argv, request, self._project, clean_environment())
        if "record_decision" in outcome.stdout:
            return None
        return f"it lists no tools: {outcome.stderr.strip()[-200:]}"
