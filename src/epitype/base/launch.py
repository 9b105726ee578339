"""How to start Epitype on this machine: for a message, and as a detached process."""

from __future__ import annotations

import os
import sys

from epitype.base.config import Config, Home

PACKAGE_DIR = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
IMPORT_ROOT = os.path.dirname(PACKAGE_DIR)

_DETACHED = (
    "import os, sys; hasattr(os, 'nice') and os.nice(10); sys.path.append(sys.argv.pop(1)); "
    "from epitype.cli.main import main; sys.exit(main())"
)


def data_path(*parts: str) -> str:
    """A shim, template or exam that ships with Epitype: in the wheel, or else the checkout."""
    packaged = os.path.join(PACKAGE_DIR, "_data")
    base = packaged if os.path.isdir(packaged) else os.path.dirname(IMPORT_ROOT)
    return os.path.join(base, *parts)


def quote(word: str, windows: bool = os.name == "nt") -> str:
    """`word` as one argument of a shell command."""
    safe = "@%+=:,./-_\\" if windows else "@%+=:,./-_"
    if word and all(char.isascii() and (char.isalnum() or char in safe) for char in word):
        return word
    if windows:
        return '"' + word.replace('"', '""') + '"'
    return "'" + word.replace("'", "'\"'\"'") + "'"


def command(config: Config, *arguments: str) -> str:
    """A command line that runs this Epitype here, for a person to paste."""
    home = config.home
    words = [*_program(config), *arguments]
    if not home.is_own and words[0] != home.launcher:
        words += ["--home", home.root]
    return " ".join(map(quote, words))


def running_script() -> str | None:
    """The installed `epitype` script that started this process, if one did."""
    folder, name = os.path.split(os.path.realpath(sys.argv[0]))
    script = os.path.join(folder, "epitype.exe" if os.name == "nt" else "epitype")
    return script if name.startswith("epitype") and os.path.isfile(script) else None


def plugin_command() -> str | None:
    """If a host's plugin started this process, the path to `epitype` that outlasts its upgrades."""
    path = os.environ.get("EPITYPE_PLUGIN_COMMAND", "")
    return path if os.path.isfile(path) else None


def _program(config: Config) -> list[str]:
    if of_plugin := plugin_command():
        return [of_plugin]
    script = running_script()
    if (on_path := _first_on_path()) and on_path in (script, config.data.get("entry_point")):
        return ["epitype"]
    launcher = config.home.launcher
    if config.data.get("import_root") == IMPORT_ROOT and os.path.isfile(launcher):
        return [launcher]
    return [sys.executable, data_path("shims", "epitype")]


def _first_on_path() -> str | None:
    for folder in os.get_exec_path():
        path = os.path.join(folder, "epitype.exe" if os.name == "nt" else "epitype")
        if os.path.isfile(path):
            return os.path.realpath(path)
    return None


def exit_code(*argv: str) -> int:
    """Run a program in silence. Where it can, this spares a hook the import of `subprocess`."""
    if sys.platform != "win32":
        silence = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_RDWR, 0) for fd in (0, 1, 2)]
        started = os.posix_spawnp(argv[0], argv, os.environ, file_actions=silence)
        return os.waitstatus_to_exitcode(os.waitpid(started, 0)[1])
    import subprocess

    return subprocess.run(argv, input=b"", capture_output=True).returncode


def start_detached(home: Home, *arguments: str) -> int:
    """Run a command at low priority, holding none of this process's pipes. Returns its pid."""
    argv = [sys.executable, "-I", "-S", "-X", "utf8", "-c", _DETACHED, IMPORT_ROOT, *arguments]
    argv += ["--home", home.root]
    if sys.platform == "linux":  # spares a hook the import of `subprocess`
        silence = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_RDWR, 0) for fd in (0, 1, 2)]
        try:
            return os.posix_spawn(argv[0], argv, os.environ, file_actions=silence, setsid=True)
        except NotImplementedError:
            pass  # built against an old C library, as conda-forge's Python is
    import subprocess

    null = subprocess.DEVNULL
    flags = sum(
        getattr(subprocess, name, 0) for name in ("DETACHED_PROCESS", "IDLE_PRIORITY_CLASS")
    )
    return subprocess.Popen(
        argv, stdin=null, stdout=null, stderr=null, start_new_session=True, creationflags=flags
    ).pid
