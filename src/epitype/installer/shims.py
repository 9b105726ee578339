"""The stable scripts in `~/.epitype/hooks/`, and the commands that the hosts run them by."""

from __future__ import annotations

import json
import os
import re

from epitype.base import files, launch
from epitype.base.config import Home
from epitype.installer.plan import Plan

WINDOWS = os.name == "nt"


def argv(shim: str, *arguments: str, windows: bool = WINDOWS) -> list[str]:
    """On Windows the first word is never a quoted path, which PowerShell reads as a string."""
    return ["cmd.exe", "/d", "/c", "call", shim, *arguments] if windows else [shim, *arguments]


def command_line(shim: str, *arguments: str, windows: bool = WINDOWS) -> str:
    return " ".join(launch.quote(word, windows) for word in argv(shim, *arguments, windows=windows))


def server_argv(home: Home, host: str) -> list[str]:
    return argv(home.launcher, "mcp", "--host", host)


def render(
    template: str, home: Home, python: str, import_root: str, windows: bool = WINDOWS
) -> bytes:
    values = {
        "python": python,
        "import_root": import_root,
        "hook_module": os.path.join(import_root, "epitype", "hook.py"),
        "home": home.root,
    }

    def quoted(match: re.Match[str]) -> str:
        value = values[match[1]]
        return '"' + value.replace("%", "%%") + '"' if windows else launch.quote(value, False)

    text = _template(f"{template}.{'cmd' if windows else 'sh'}.in")
    text = text.replace("\n", "\r\n") if windows else text
    return re.sub(f"@({'|'.join(values)})@", quoted, text).encode("utf-8", "surrogateescape")


def add_to(plan: Plan, home: Home, python: str, import_root: str) -> None:
    for path, template in ((home.hook_shim, "hook"), (home.launcher, "launcher")):
        plan.write(path, render(template, home, python, import_root), mode=0o755)


def pi_extension(home: Home, with_tools: bool) -> bytes:
    commands = {
        "hook": argv(home.hook_shim),
        "server": server_argv(home, "pi") if with_tools else [],
    }
    text = _template("pi-extension.js")
    return re.sub(
        r"/\* @(\w+)@ \*/ \[\]", lambda match: json.dumps(commands[match[1]]), text
    ).encode()


def skill() -> bytes:
    return _template("SKILL.md").encode()


def _template(name: str) -> str:
    return files.read_text(launch.data_path("shims", name)).replace("\r\n", "\n")
