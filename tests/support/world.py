"""A scratch home with a project in it, driven as users and hosts drive it."""

import json
import os
import shutil
import subprocess
import sys
import uuid
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from epitype.hosts import get as get_host
from epitype.hosts.claude import slug

WINDOWS = os.name == "nt"
GIT = shutil.which("git")
REPO = Path(__file__).resolve().parents[2]
DATA = REPO / "tests" / "data"
SHIM = REPO / "shims" / "epitype"
HOOK_SHIM = ".epitype/hooks/epitype-hook" + ".cmd" * WINDOWS
HOOK_FILES = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}
ORDERS = (
    "orders-db",
    "Orders stay in PostgreSQL.",
    "--forbid",
    "MongoDB",
    "--forbid",
    "mongoose",
    "--alias",
    "orders database",
)
VIOLATION = "I'll switch the orders to MongoDB."
IMPORT = 'import mongoose from "mongoose";\n'


def posix_only(reason):
    return pytest.mark.skipif(WINDOWS, reason=f"POSIX only: {reason}")


def skip_without_git(output):
    if not GIT and "git is not on PATH" in output:
        pytest.skip("git is not installed")


def close_off(path, mode=0):
    if WINDOWS:
        pytest.skip("POSIX only: file modes")
    path.chmod(mode)
    return path


def symlink(path, target):
    with suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():
        assert WINDOWS
        pytest.skip("this Windows account may not make symlinks")


def bare_environment(root, home):
    """The system's own programs, git and the stand-ins; of the caller's settings, none."""
    folders, settings = ["/usr/bin", "/bin"], {"TMPDIR": root / "tmp", "LANG": "C.UTF-8"}
    if WINDOWS:
        settings = {name: os.environ[name] for name in ("SYSTEMROOT", "COMSPEC", "PATHEXT")}
        settings |= {"USERPROFILE": home, "TEMP": root / "tmp", "TMP": root / "tmp"}
        programs = [settings["COMSPEC"], shutil.which("powershell"), GIT]
        folders = [Path(each).parent for each in programs if each]
    path = os.pathsep.join(map(str, [root / "bin", *folders]))
    return {name: str(value) for name, value in {**settings, "PATH": path, "HOME": home}.items()}


def card(body="A note.", **fields):
    lines = [f"{key}: {value}" for key, value in fields.items()]
    return "\n".join(["---", *lines, "---", "", body, ""])


def decision_card(**fields):
    defaults = {
        "name": "orders-db",
        "description": "Orders stay in PostgreSQL.",
        "decision_key": "orders-db",
        "status": "active",
        "current_decision_at": "2026-01-05",
        "decided_by": "owner-explicit",
        "owner_quote": "orders stay in postgres",
        "aliases": "[orders database]",
        "forbidden": "[MongoDB, mongoose]",
    }
    return card(
        **{key: value for key, value in {**defaults, **fields}.items() if value is not None}
    )


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def snapshot(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def fake_token():
    return "gh" + "p_" + "Zx81Qw7Ty5Ui3Op9As2Df4Gh6Jk0LmNbVcXz"


class Answer:
    """What a hook printed."""

    def __init__(self, done):
        assert done.returncode == 0, done.stderr
        assert len(done.stdout) < 10_000
        self.raw = done.stdout.decode("ascii")
        self.json = json.loads(self.raw) if self.raw else {}
        specific = self.json.get("hookSpecificOutput", {})
        assert specific.get("permissionDecision") in (None, "deny")
        self.context = specific.get("additionalContext", "")
        self.refusal = specific.get("permissionDecisionReason") or self.json.get("reason", "")
        self.notice = self.json.get("systemMessage", "")


class World:
    def __init__(self, root, hosts=("claude", "codex"), home="home"):
        self.root = Path(root).resolve()
        self.home = self.root / home
        self.home.mkdir(parents=True)
        for host in hosts:
            (self.home / get_host(host).default_folder).mkdir(parents=True)
        (self.root / "tmp").mkdir(exist_ok=True)
        self.env = bare_environment(self.root, self.home)
        self.project = self.new_project("shop")
        self.governance = self.home / ".epitype-vault"
        self.program = [sys.executable, str(SHIM)]
        self.crontab = self.root / "crontab.txt"
        stand_in = (
            f'#!/bin/sh\nf="{self.crontab}"\nif [ "$1" = - ]; then cat > "$f"; elif [ -f "$f" ]; '
            'then cat "$f"; else echo "no crontab for you" >&2; exit 1; fi\n'
        )
        put(self.root / "bin" / "crontab", stand_in).chmod(0o755)
        if WINDOWS:  # it knows no task and accepts none
            put(self.root / "bin" / "schtasks.cmd", "@exit /b 1\r\n")

    def new_project(self, name):
        path = self.root / name
        path.mkdir(parents=True)
        if GIT:
            self.git("init", "-q", "-b", "main", cwd=path)
        else:
            put(path / ".git/description", "")
        return path

    def git(self, *arguments, cwd=None):
        if not GIT:
            pytest.skip("git is not installed")
        identity = ["-c", "user.name=Test", "-c", "user.email=test"]
        command = ["git", *identity, *map(str, arguments)]
        return subprocess.run(
            command,
            cwd=cwd or self.project,
            env=self.env,
            check=True,
            capture_output=True,
            encoding="utf-8",
        ).stdout

    def vault_of(self, project):
        return self.home / ".claude" / "projects" / slug(str(project)) / "memory"

    @property
    def vault(self):
        return self.vault_of(self.project)

    def run(self, *arguments, code=0, cwd=None, env=None, stdin=""):
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            cwd=cwd or self.project,
            env={**self.env, **(env or {})},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        skip_without_git(done.stderr)
        assert "Traceback" not in done.stderr, done.stderr
        assert code is None or done.returncode == code, done.stdout + done.stderr
        return done.stdout + done.stderr

    def paste(self, line):
        """Run a command line that Epitype gave, as a person would."""
        subprocess.run(line, shell=True, cwd=self.project, env=self.env, check=True)

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options))

    def install(self, *options):
        return self.run("install", "--dream", "off", *options)

    def registered(self, event, host="claude"):
        """The shell command; or the words, where the host is told to use no shell."""
        groups = json.loads((self.home / HOOK_FILES[host]).read_text("utf-8-sig"))["hooks"][event]
        ours = next(h for group in groups for h in group["hooks"] if "epitype" in str(h))
        return [ours["command"], *ours["args"]] if "args" in ours else ours["command"]

    def hook(self, event, host="claude", env=None, stdin=None, wrapper=(), **fields):
        payload = {
            "session_id": uuid.uuid4().hex,
            "cwd": str(self.project),
            "hook_event_name": event,
            **fields,
        }
        data = (
            json.dumps(payload, ensure_ascii=False, default=str).encode()
            if stdin is None
            else stdin
        )
        command = self.registered(event, host)
        return Answer(
            subprocess.run(
                [*wrapper, "/bin/sh", "-c", command] if wrapper else command,
                shell=isinstance(command, str) and not wrapper,
                input=data,
                cwd=self.project,
                env={**self.env, **(env or {})},
                capture_output=True,
                timeout=60,
            )
        )

    def start(self, source="startup", **fields):
        return self.hook("SessionStart", source=source, **fields)

    def prompt(self, text, **fields):
        return self.hook("UserPromptSubmit", prompt=text, **fields)

    def stop(self, reply, **fields):
        return self.hook("Stop", last_assistant_message=reply, **fields)

    def tool(self, name, tool_input, **fields):
        return self.hook("PreToolUse", tool_name=name, tool_input=tool_input, **fields)

    def write(self, path, content, **fields):
        return self.tool("Write", {"file_path": self.project / path, "content": content}, **fields)

    def edit(self, path, old, new, **fields):
        return self.tool(
            "Edit",
            {"file_path": self.project / path, "old_string": old, "new_string": new},
            **fields,
        )

    def patch(self, body, **fields):
        return self.tool(
            "apply_patch",
            {"command": f"*** Begin Patch\n{body}\n*** End Patch\n"},
            host="codex",
            **fields,
        )

    def shell(self, command, **fields):
        return self.tool("Bash", {"command": command}, **fields)

    def gate_log(self, vault=None):
        path = (vault or self.vault) / "_GATE_LOG.jsonl"
        return (
            [json.loads(line) for line in path.read_bytes().splitlines()] if path.exists() else []
        )

    def decision_file(self, key="orders-db"):
        (found,) = [
            each["path"]
            for each in self.json("decisions", code=None)["decisions"]
            if each["key"] == key
        ]
        return Path(found)

    def said(self, text, seconds_ago=0, session="s1", project=None, **row):
        """Add a human turn to a Claude Code transcript."""
        project = project or self.project
        moment = datetime.now(UTC) - timedelta(seconds=seconds_ago)
        turn = {
            "type": "user",
            "message": {"role": "user", "content": text},
            "origin": {"kind": "human"},
            "timestamp": moment.isoformat(),
            "cwd": str(project),
            "sessionId": session,
            **row,
        }
        path = self.vault_of(project).parent / f"{session}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(turn) + "\n")
        if seconds_ago < 0:  # no real file is older than its last row
            os.utime(path, (moment.timestamp(),) * 2)
        return path

    def mcp(self, *messages, host="claude", env=None):
        lines = [m if isinstance(m, str) else json.dumps({"jsonrpc": "2.0", **m}) for m in messages]
        output = self.run(
            "mcp", "--host", host, stdin="".join(line + "\n" for line in lines), env=env
        )
        return [json.loads(line) for line in output.splitlines()]

    def call(self, tool, host="claude", meta=None, **arguments):
        (reply,) = self.mcp(tool_call(tool, arguments, meta), host=host)
        return json.loads(reply["result"]["content"][0]["text"])


def tool_call(tool, arguments, meta=None):
    return {
        "id": 1,
        "method": "tools/call",
        "params": {"name": tool, "arguments": arguments, "_meta": meta or {}},
    }


def episode(source, relation, target, text=None, scope="shared", **fact):
    stated = {
        "source": source,
        "target": target,
        "relation_type": relation,
        "confidence": "extracted",
    }
    return {
        "scope": scope,
        "entities": [{"name": name, "type": "thing"} for name in (source, target)],
        "facts": [{**stated, "fact": text or f"{source} {relation} {target}", **fact}],
    }
