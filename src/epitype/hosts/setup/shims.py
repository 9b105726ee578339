"""The stable scripts in `~/.epitype/hooks/`, and the commands that the hosts run them by."""

from __future__ import annotations

import json
import os
import re

from epitype.base import files, launch
from epitype.base.config import Home
from epitype.base.jsonio import Json, list_at, text_at

WINDOWS = os.name == "nt"

# What the shim answers at session start when Python cannot. No shell finds anything special in it.
_OFF = (
    "Epitype is off, so none of its rules is enforced: the Python or the package that it was "
    "installed with is gone or broken. To mend it, run epitype install again."
)
_OFF_NOTICE = {
    "systemMessage": _OFF,
    "hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": _OFF},
}


def argv(shim: str, *arguments: str, windows: bool = WINDOWS) -> list[str]:
    """On Windows the first word is never a quoted path, which PowerShell reads as a string."""
    return ["cmd.exe", "/d", "/c", "call", shim, *arguments] if windows else [shim, *arguments]


def argv_of(entry: Json) -> list[str]:
    return [text_at(entry, "command"), *map(str, list_at(entry, "args"))]


def command_line(shim: str, *arguments: str, windows: bool = WINDOWS) -> str:
    return " ".join(launch.quote(word, windows) for word in argv(shim, *arguments, windows=windows))


def server_argv(home: Home, host: str) -> list[str]:
    return argv(home.launcher, "mcp", "--host", host)


def render(name: str, home: Home, python: str, import_root: str, windows: bool = WINDOWS) -> bytes:
    values = {
        "python": python,
        "import_root": import_root,
        "hook_module": os.path.join(import_root, "epitype", "hook.py"),
        "home": home.root,
    }

    def quoted(match: re.Match[str]) -> str:
        value = values[match[1]]
        return '"' + value.replace("%", "%%") + '"' if windows else launch.quote(value, False)

    text = template(f"{name}.{'cmd' if windows else 'sh'}.in")
    text = text.replace("@off@", json.dumps(_OFF_NOTICE))
    text = text.replace("\n", "\r\n") if windows else text
    return re.sub(f"@({'|'.join(values)})@", quoted, text).encode("utf-8", "surrogateescape")


def scripts(home: Home, python: str, import_root: str) -> dict[str, bytes]:
    names = {home.hook_shim: "hook", home.launcher: "launcher"}
    return {path: render(name, home, python, import_root) for path, name in names.items()}


def script(name: str, **commands: list[str]) -> bytes:
    """A host's JavaScript extension, with each `/* @key@ */ []` filled in."""
    return re.sub(
        r"/\* @(\w+)@ \*/ \[\]", lambda match: json.dumps(commands[match[1]]), template(name)
    ).encode()


def template(name: str) -> str:
    return files.read_text(launch.data_path("shims", name)).replace("\r\n", "\n")
