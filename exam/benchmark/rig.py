"""A throwaway home with Epitype installed, and timing a process in it."""

import json
import os
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from epitype.hosts.claude import slug

EXAM = Path(__file__).resolve().parents[1]
OURS = [sys.executable, str(EXAM.parent / "shims" / "epitype")]

# A child's peak memory starts at its parent's, so a small process does the starting.
_METER = """
import os, sys
pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ)
_, status, usage = os.wait4(pid, 0)
os.write(2, f"\\n{status} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss}".encode())
"""


class Cost(NamedTuple):
    cpu: float  # seconds, user and system, children included
    wall: float
    megabytes: float
    stdout: str


class Rig:
    def __init__(self, root: Path, program: list[str]) -> None:
        self.root = root
        self.program = program
        self.project = root / "project"
        self.vault = root / ".claude" / "projects" / slug(str(self.project)) / "memory"
        for folder in (self.vault, self.project / ".git", root / "tmp"):
            folder.mkdir(parents=True)
        (root / ".claude" / "settings.json").write_text("{}")
        self.env = {
            "PATH": os.defpath,
            "HOME": str(root),
            "TMPDIR": str(root / "tmp"),
            "LANG": "C.UTF-8",
        }

    def measure(self, argv: list[str], stdin: str = "") -> Cost:
        started = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-I", "-S", "-c", _METER, *argv],
            input=stdin,
            cwd=self.project,
            env=self.env,
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        status, cpu, peak = done.stderr.rpartition("\n")[2].split()
        if int(status):
            raise SystemExit(f"{argv} failed: {done.stdout}{done.stderr}")
        megabytes = int(peak) / (1024**2 if sys.platform == "darwin" else 1024)
        return Cost(float(cpu), time.perf_counter() - started, megabytes, done.stdout)

    def command(self, *arguments: object, stdin: str = "") -> Cost:
        return self.measure([*self.program, *map(str, arguments)], stdin)

    def hook(self, event: str, **fields: Any) -> Cost:
        """Each call is a new session, so that nothing is skipped as already shown."""
        settings = json.loads((self.root / ".claude" / "settings.json").read_text())
        registered = settings["hooks"][event][0]["hooks"][0]["command"]
        payload = {
            "session_id": str(uuid.uuid4()),
            "cwd": str(self.project),
            "hook_event_name": event,
            **fields,
        }
        return self.measure(["/bin/sh", "-c", registered], json.dumps(payload))

    def write_card(self, name: str, description: str, body: str, extra: str = "") -> None:
        quoted = json.dumps(description, ensure_ascii=False)
        (self.vault / f"{name}.md").write_text(
            f"---\nname: {name}\ndescription: {quoted}\n{extra}---\n\n{body}\n", "utf-8"
        )


@contextmanager
def rig(program: list[str] = OURS) -> Iterator[Rig]:
    with tempfile.TemporaryDirectory(prefix="epitype-bench-", ignore_cleanup_errors=True) as root:
        yield Rig(Path(root).resolve(), program)


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
