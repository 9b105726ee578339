"""The stable scripts in `~/.epitype/hooks/`, and the commands that the hosts run them by."""

from __future__ import annotations

import json
import os
import re

from epitype import hosts
from epitype.base import files, launch
from epitype.base.config import Home
from epitype.base.jsonio import Json, list_at, text_at
from epitype.hosts.base import Answer, Event
from epitype.hosts.setup import batch

WINDOWS = os.name == "nt"

# What the shim answers at session start when Python cannot. No shell finds anything special in it.
_OFF = (
    "Epitype is off, so none of its rules is enforced: the Python or the package that it was "
    "installed with is gone or broken. To mend it, run epitype install again."
)


def argv(shim: str, *arguments: str, windows: bool = WINDOWS) -> list[str]:
    """On Windows the first word is never a quoted path, which PowerShell reads as a string."""
    return ["cmd.exe", "/d", "/c", "call", shim, *arguments] if windows else [shim, *arguments]


def argv_of(entry: Json) -> list[str]:
    return [text_at(entry, "command"), *map(str, list_at(entry, "args"))]


def command_line(shim: str, *arguments: str, windows: bool = WINDOWS) -> str:
    return " ".join(launch.quote(word, windows) for word in argv(shim, *arguments, windows=windows))


def server_argv(home: Home, host: str) -> list[str]:
    return argv(home.launcher, "mcp", "--host", host)


def scripts(home: Home, python: str, import_root: str, windows: bool = WINDOWS) -> dict[str, bytes]:
    """Each file of the `hooks` folder, and what it holds."""
    paths = {
        "python": python,
        "import_root": import_root,
        "hook_module": os.path.join(import_root, "epitype", "hook.py"),
        "home": home.root,
    }
    made: dict[str, bytes] = {}
    if windows:
        letters = batch.Letters([python, import_root, home.root])
        values = {key: letters.quoted(path) for key, path in paths.items()}
        values["home_setting"] = letters.quoted(f"EPITYPE_HOME={home.root}")
        values["letters"] = letters.loader
        made = {home.path("hooks", name): b"" for name in letters.file_names}
    else:
        values = {key: launch.quote(path, False) for key, path in paths.items()}
    for path, name in ((home.hook_shim, "hook"), (home.launcher, "launcher")):
        text = template(f"{name}.{'cmd' if windows else 'sh'}.in")
        text = re.sub(".*@off@.*\n", _for_each_host, text)
        text = re.sub(r"@(\w+)@", lambda match: values[match[1]], text)
        made[path] = files.encode(text.replace("\n", "\r\n") if windows else text, "utf-8")
    return made


def on_disk(home: Home) -> list[str]:
    """What `scripts` gave for any earlier install."""
    names = (name for name in files.names_in(home.path("hooks")) if name.startswith(batch.PREFIX))
    return [home.hook_shim, home.launcher, *(home.path("hooks", name) for name in names)]


def _for_each_host(line: re.Match[str]) -> str:
    """The line that says Epitype is off, in each host's dialect."""
    lines = []
    for host in hosts.every():
        notice = host.render(Event(host, "session-start", {"cwd": "."}), Answer(_OFF, "", _OFF))
        lines.append(line[0].replace("@host@", host.name).replace("@off@", json.dumps(notice)))
    return "".join(lines)


def template(name: str) -> str:
    return files.read_text(launch.data_path("shims", name)).replace("\r\n", "\n")
