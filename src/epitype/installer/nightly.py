"""The daily task that runs the dream: a marked crontab line, or a Windows scheduled task."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from html import escape

from epitype.base import files, launch
from epitype.base.config import DEFAULT_DREAM_AT, Home
from epitype.base.errors import EpitypeError
from epitype.hosts.setup import shims
from epitype.hosts.setup.plan import Plan, Undo

MARK = "# epitype-dream"
TASK = r"Epitype\Dream"

# By default a task neither starts on battery nor makes up for a missed time; only XML can say so.
_ON_BATTERY = "<DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>"
_TASK_XML = """<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><CalendarTrigger>
    <StartBoundary>2020-01-01T{at}:00</StartBoundary>
    <ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>
  </CalendarTrigger></Triggers>
  <Settings>
    {on_battery}
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions><Exec><Command>{program}</Command><Arguments>{arguments}</Arguments></Exec></Actions>
</Task>
"""


def _run(*command: str, stdin: bytes | None = None) -> subprocess.CompletedProcess[bytes]:
    if (program := shutil.which(command[0])) is None:
        raise EpitypeError(
            f"A nightly dream needs `{command[0]}`, which is not on PATH. Use --dream piggyback."
        )
    return subprocess.run(
        [program, *command[1:]], input=stdin or b"", capture_output=True, timeout=30, check=False
    )


def _must(*command: str, stdin: bytes | None = None) -> None:
    done = _run(*command, stdin=stdin)
    if done.returncode:
        raise EpitypeError(f"`{command[0]}` failed: {done.stderr.decode(errors='replace').strip()}")


def _crontab() -> bytes:
    done = _run("crontab", "-l")
    complaint = done.stderr.decode(errors="replace").strip()
    # Writing after a failed read would wipe the user's other entries.
    if done.returncode and not any(s in complaint.lower() for s in ("no crontab", "no such file")):
        cause = complaint or f"it exits {done.returncode} and gives no reason"
        raise EpitypeError(f"`crontab -l` failed, so the crontab was left untouched: {cause}")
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
            _create_windows_task(home, time)
        else:
            _must("schtasks", "/Delete", "/F", "/TN", TASK)

    query = _run("schtasks", "/Query", "/TN", TASK, "/XML")
    current = None if query.returncode else was_at or DEFAULT_DREAM_AT

    def apply() -> Undo:
        put(at)
        return lambda: put(current)

    if at != current or (at and _ON_BATTERY.encode() not in query.stdout):
        plan.add(
            f"schedule the dream daily at {at} (schtasks)" if at else f"remove the task {TASK}",
            apply,
        )


def _create_windows_task(home: Home, at: str) -> None:
    command = shims.command_line(home.launcher, "dream", "--scheduled", windows=True)
    program, arguments = escape(command, quote=False).split(" ", 1)
    text = _TASK_XML.format(at=at, on_battery=_ON_BATTERY, program=program, arguments=arguments)
    with tempfile.TemporaryDirectory() as scratch:
        files.write_atomic(path := os.path.join(scratch, "task.xml"), text.encode("utf-16"))
        _must("schtasks", "/Create", "/F", "/TN", TASK, "/XML", path)
