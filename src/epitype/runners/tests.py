"""Whether a command is a run of tests."""

from __future__ import annotations

from epitype.hosts.steps import Command
from epitype.runners import naming, scripts
from epitype.runners.known import Worker
from epitype.runners.scripts import Reader
from epitype.shell.effects import Run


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


def is_cause(step: Command, run: Run) -> bool:
    """Whether a failure of `run` is one of its tests, and not of whatever else it does."""
    from epitype.runners.evidence import RunOutput

    is_only_tests = naming.names_tests(run) and not Worker(run).is_whole_build
    return RunOutput(step, run).blames_tests(is_only_tests)
