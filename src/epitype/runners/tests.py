"""Whether a command is a run of tests, and of which."""

from __future__ import annotations

import os

from epitype.hosts.steps import Command
from epitype.runners import naming, scripts
from epitype.runners.known import Worker
from epitype.runners.scripts import Reader
from epitype.runners.selection import Selection, reaches
from epitype.shell.effects import Run

_NODE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
# The runners that a bare `test` script stands for. A browser's tests usually have their own.
_BEHIND_TEST = {
    **dict.fromkeys(_NODE_MANAGERS, ("jest", "vitest", "mocha", "jasmine", "ava", "node", "bun")),
    "composer": ("phpunit", "pest", "artisan"),
    **dict.fromkeys(("make", "just", "task", "mise"), ("pytest", "unittest", "go", "cargo")),
}


def is_test_run(step: Command, run: Run, read: Reader) -> bool:
    if not naming.may_test(run):
        return False
    if naming.names_tests(run):
        return True
    for leaf in filter(naming.may_test, scripts.leaves(run, read)):
        if any(map(naming.names_tests, [leaf, *scripts.in_shell_file(leaf, read)])):
            return True
    if not step.output:
        return False
    from epitype.runners import attribution  # imports `re`

    return attribution.shows_tests(step, run)


def suite_of(run: Run) -> str:
    tool = Worker(run)
    name = "npm" if tool.name in _NODE_MANAGERS and not tool.is_runner else tool.name
    return " ".join([run.cwd, name, *Selection(tool).words])


def covers(later: Run, earlier: Run) -> bool:
    """Whether a pass of `later` settles a failure of `earlier`."""
    if suite_of(later) == suite_of(earlier):
        return True
    new, old = Worker(later), Worker(earlier)
    wide, narrow = Selection(new), Selection(old)
    if not (wide.filters <= narrow.filters and narrow.switches <= wide.switches):
        return False
    tasks = scripts.tasks_of(later), scripts.tasks_of(earlier)
    if new.is_runner and old.is_runner:
        is_alike = new.name == old.name
    elif new.is_runner or old.is_runner:
        runner, script = (new, earlier) if new.is_runner else (old, later)
        is_bare = scripts.tasks_of(script) == ["test"]
        is_alike = is_bare and runner.name in _BEHIND_TEST.get(script.program, ())
    else:
        is_alike = new.name == old.name and bool(tasks[1]) and set(tasks[1]) <= set(tasks[0])
    places = _places(later, wide, tasks[0])
    return is_alike and all(
        any(reaches(place, each) for place in places) for each in _places(earlier, narrow, tasks[1])
    )


def _places(run: Run, chosen: Selection, tasks: list[str]) -> list[str]:
    targets = [each for each in chosen.targets if each not in tasks] or ["."]
    return [os.path.normpath(os.path.join(run.cwd, each)) for each in targets]
