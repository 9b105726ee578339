"""Running a command again and again, killed one write later each time."""

import itertools
import subprocess
import sys

from support.world import REPO

_KILLED = 137
_PROGRAM = f"""
import os, sys
sys.path.insert(0, {str(REPO / "src")!r})
sys.dont_write_bytecode = True
from epitype.cli.main import main
left = int(sys.argv.pop(1))

def count(event, arguments):
    global left
    appends = event == "open" and "a" in (arguments[1] or "")
    if appends or event in ("os.rename", "os.remove", "sqlite3.connect"):
        left -= 1
        if left < 0:
            os._exit({_KILLED})  # as sudden as SIGKILL, which Windows lacks

sys.addaudithook(count)
sys.exit(main())
"""


def at_each_write(fresh_world, *arguments, stdin=""):
    """Yield a world for each point at which the command can be killed."""
    for number in itertools.count():
        world = fresh_world(number)
        command = [sys.executable, "-c", _PROGRAM, str(number), *arguments]
        done = subprocess.run(
            command,
            cwd=world.project,
            env=world.env,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode != _KILLED:
            assert done.returncode == 0 and number > 1, done.stderr
            return
        yield world
