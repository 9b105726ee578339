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
# They show a run that took place elsewhere, or earlier.
_REPORTERS = ("git", "gh", "glab", "docker", "podman", "kubectl", "journalctl", "tmux", "ssh")


def may_test(run: Run) -> bool:
    """False for what only reads, edits or lints, and for a runner that is only asked about."""
    tool = Worker(run)
    if tool.runs_nothing or tool.is_runner:
        return not tool.runs_nothing
    is_inline = programs.has_trait(run.program, programs.INTERPRETER) and not _file_of(run)
    if run.program in _REPORTERS or is_inline or run.command.body or _is_plain_utility(run):
        return False
    if scripts.manages_packages(run):
        return False
    names = scripts.tasks_of(run) or [_file_of(run), tool.subcommand]
    return names_tests(run) or not any(name and _is_other_work(name) for name in names[:2])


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
    is_local = "/" in run.command.call.words[0] if file else False
    is_script = file != run.program or is_local or "." in file
    return is_script and (known.says_test(file) or (is_local and tool.subcommand == "test"))


def is_umbrella(run: Run) -> bool:
    names = scripts.tasks_of(run) or [_file_of(run)]
    return any(_UMBRELLAS.intersection(known.words_in(name)) for name in names)


def _is_other_work(name: str) -> bool:
    return not _OTHER_WORK.isdisjoint(known.words_in(name))


def _is_plain_utility(run: Run) -> bool:
    call = run.command.call
    traits = (programs.READ_ONLY, programs.TEXT, programs.EDITS_EACH, programs.EDITS_LAST)
    return not run.program or any(map(call.is_a, traits))


def _file_of(run: Run) -> str:
    """The name of the program's own file: `check.py` in `python tools/check.py`."""
    if programs.has_trait(run.program, programs.INTERPRETER):
        is_inline = run.has_flag("-c", "-e") or run.operands[:1] == ["-"]
        return "" if is_inline else programs.name_of("".join(run.operands[:1]))
    return run.program
