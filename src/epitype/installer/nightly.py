"""The daily task that runs the dream: a marked crontab line, or a Windows scheduled task."""

from __future__ import annotations

import os
import shutil
import subprocess

from epitype.base import launch
from epitype.base.config import Home
from epitype.base.errors import EpitypeError
from epitype.installer import shims
from epitype.installer.plan import Plan, Undo

MARK = "# epitype-dream"
TASK = r"Epitype\Dream"


def _run(*command: str, stdin: bytes | None = None) -> subprocess.CompletedProcess[bytes]:
    if shutil.which(command[0]) is None:
        raise EpitypeError(
            f"A nightly dream needs `{command[0]}`, which is not on PATH. Use --dream piggyback."
        )
    return subprocess.run(command, input=stdin or b"", capture_output=True, timeout=30, check=False)


def _must(*command: str, stdin: bytes | None = None) -> None:
    done = _run(*command, stdin=stdin)
    if done.returncode:
        raise EpitypeError(f"`{command[0]}` failed: {done.stderr.decode(errors='replace').strip()}")


def _crontab() -> bytes:
    done = _run("crontab", "-l")
    complaint = done.stderr.decode(errors="replace").strip()
    # Writing after a failed read would wipe the user's other entries.
    if (
        done.returncode
        and complaint
        and "no crontab" not in complaint.lower()
        and "no such file" not in complaint.lower()
    ):
        raise EpitypeError(f"`crontab -l` failed: {complaint}")
    return b"" if done.returncode else done.stdout


def is_available(windows: bool = shims.WINDOWS) -> bool:
    return shutil.which("schtasks" if windows else "crontab") is not None


def is_registered(windows: bool = shims.WINDOWS) -> bool:
    if not is_available(windows):
        return False
    return (
        _run("schtasks", "/Query", "/TN", TASK).returncode == 0
        if windows
        else MARK.encode() in _crontab()
    )


def set_task(
    plan: Plan, home: Home, at: str | None, was_at: str | None = None, windows: bool = shims.WINDOWS
) -> None:
    """Plan a dream every day at `at` (HH:MM), or with None no longer."""
    if windows:
        _set_windows_task(plan, home, at, was_at)
        return
    before = _crontab()
    lines = [line for line in before.splitlines() if not line.rstrip().endswith(MARK.encode())]
    if at:
        hour, minute = map(int, at.split(":"))
        command = launch.quote(home.launcher).replace("%", "\\%")
        line = os.fsencode(
            f"{minute} {hour} * * * {command} dream --scheduled >/dev/null 2>&1 {MARK}"
        )
        if line in before.splitlines() and len(lines) + 1 == len(before.splitlines()):
            return
        lines.append(line)
    elif lines == before.splitlines():
        return

    def apply() -> Undo:
        _must("crontab", "-", stdin=b"".join(line + b"\n" for line in lines))
        return lambda: _must("crontab", "-", stdin=before)

    plan.add(
        f"schedule the dream daily at {at} (crontab)"
        if at
        else "remove the dream from the crontab",
        apply,
    )


def _set_windows_task(plan: Plan, home: Home, at: str | None, was_at: str | None) -> None:
    def put(time: str | None) -> None:
        if time:
            command = shims.command_line(home.launcher, "dream", "--scheduled", windows=True)
            _must(
                "schtasks",
                "/Create",
                "/F",
                "/SC",
                "DAILY",
                "/ST",
                time,
                "/TN",
                TASK,
                "/TR",
                command,
            )
        else:
            _must("schtasks", "/Delete", "/F", "/TN", TASK)

    current = (was_at or "03:30") if is_registered(windows=True) else None

    def apply() -> Undo:
        put(at)
        return lambda: put(current)

    if at != current:
        plan.add(
            f"schedule the dream daily at {at} (schtasks)" if at else f"remove the task {TASK}",
            apply,
        )
