"""Running a command again and again, killed one write later each time."""

import itertools
import signal
import subprocess
import sys

from support.world import REPO

_PROGRAM = f"""
import os, signal, sys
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
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(count)
sys.exit(main())
"""


def at_each_write(fresh_world, *arguments, stdin=""):
    """Yield a world for each point at which the command can be killed."""
    for number in itertools.count():
        world = fresh_world(number)
        command = [sys.executable, "-c", _PROGRAM, str(number), *arguments]
        done = subprocess.run(
            command, cwd=world.project, env=world.env, input=stdin, capture_output=True, text=True
        )
        if done.returncode != -signal.SIGKILL:
            assert done.returncode == 0 and number > 1, done.stderr
            return
        yield world
