"""What a command's own words say about whether it tests."""

from __future__ import annotations

from epitype.runners import known, scripts
from epitype.runners.known import Worker
from epitype.shell import programs
from epitype.shell.effects import Run

_UMBRELLAS = frozenset("check verify validate ci all qa precommit preflight coverage".split())
_OTHER_WORK = frozenset(
    "lint format fmt typecheck tsc ruff mypy eslint prettier clippy vet".split()
)
_SERVING = frozenset("dev serve server runserver start watch preview uvicorn vite".split())
_BUILDING = _SERVING | {"build", "assemble", "compile", "check", "install"}
_GENERATING = frozenset("gen generate codegen regen regenerate".split())
# They show a run that took place elsewhere, or earlier.
_REPORTERS = (
    "git",
    "gh",
    "glab",
    "docker",
    "docker-compose",
    "podman",
    "kubectl",
    "journalctl",
    "tmux",
    "ssh",
)


def may_test(run: Run) -> bool:
    """False for what only reads, edits or lints, and for a runner that is only asked about."""
    tool = Worker(run)
    if tool.runs_nothing or not (tool.is_runner or scripts.tasks_of(run) or _may_do_anything(run)):
        return False
    return names_tests(run) or not _is_called(run, _OTHER_WORK)


def names_tests(run: Run) -> bool:
    """A known runner, or a script, target or program that is called a test."""
    tool = Worker(run)
    if tool.runs_nothing or tool.is_runner:
        return not tool.runs_nothing
    if tasks := scripts.tasks_of(run):
        return any(map(known.says_test, tasks))
    if run.program in ("tox", "nox"):
        chosen = run.option("-e", "-s")
        return not chosen or chosen.startswith("py") or known.says_test(chosen)
    file = _file_of(run)
    is_local = bool(file) and "/" in run.command.call.words[0].replace("\\", "/")
    is_script = file != run.program or is_local or "." in file
    return is_script and (known.says_test(file) or (is_local and tool.subcommand == "test"))


def is_umbrella(run: Run) -> bool:
    names = scripts.tasks_of(run) or [_file_of(run)]
    return any(_UMBRELLAS.intersection(known.words_in(name)) for name in names)


def is_routine(run: Run) -> bool:
    """Whether it installs, builds, lints or serves. That takes long, and makes no commit."""
    is_building = run.program != "git" and _is_called(run, _OTHER_WORK | _BUILDING)
    return is_building or scripts.manages_packages(run)


def serves(run: Run) -> bool:
    """Whether it is a server or a watcher, which has no end to wait for."""
    return _is_called(run, _SERVING) and not (names_tests(run) or _is_called(run, {"build"}))


def regenerates(run: Run) -> bool:
    """Whether it plainly writes files anew, over whatever was done to them by hand."""
    return run.is_git("checkout", "restore", "reset", "merge") or _is_called(run, _GENERATING)


def _is_called(run: Run, words: frozenset[str] | set[str]) -> bool:
    names = scripts.tasks_of(run) or [_file_of(run), Worker(run).subcommand]
    return any(words.intersection(known.words_in(name)) for name in names[:2])


def _may_do_anything(run: Run) -> bool:
    """Unlike a plain utility, an inline script or a package manager at its own work."""
    traits = (programs.READ_ONLY, programs.TEXT, programs.EDITS_EACH, programs.EDITS_LAST)
    if run.program in _REPORTERS or run.command.body or any(map(run.command.call.is_a, traits)):
        return False
    return bool(_file_of(run)) and not scripts.manages_packages(run)


def _file_of(run: Run) -> str:
    """The name of the program's own file: `check.py` in `python tools/check.py`."""
    if programs.has_trait(run.program, programs.INTERPRETER):
        is_inline = run.has_flag("-c", "-e") or run.operands[:1] == ["-"]
        return "" if is_inline else programs.name_of("".join(run.operands[:1]))
    if run.program in ("pwsh", "powershell"):
        return programs.name_of(run.option("-file") or "".join(run.operands[:1]))
    return run.program
