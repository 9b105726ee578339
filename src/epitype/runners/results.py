"""How one command of a script ended: by its own exit status, else by what the runner printed."""

from __future__ import annotations

from epitype.hosts import steps
from epitype.hosts.steps import Command
from epitype.runners.known import Worker
from epitype.runners.summaries import CUES_OF_NO_TESTS
from epitype.shell.effects import Run

PASSED, FAILED = "passed", "failed"
UNKNOWN = "unknown"  # it ended with its status hidden, and no failure is in sight
RUNNING = "running"
NOT_RUN = "not run"  # it was only asked about, refused, cut short, not found or found no tests


def result_of(step: Command, run: Run) -> str:
    if step.outcome == steps.REFUSED or Worker(run).runs_nothing:
        return NOT_RUN
    if step.outcome == steps.RUNNING:
        return RUNNING
    has_status = step.outcome in (steps.DONE, steps.FAILED)
    is_ok = run.succeeded(step.outcome == steps.DONE) if has_status else None
    if is_ok and not any(cue in step.output for cue in CUES_OF_NO_TESTS):
        return PASSED  # the usual end of a turn, which cannot afford to import `re`
    from epitype.runners.evidence import RunOutput

    seen = RunOutput(step, run)
    if is_ok is None:
        is_ok = seen.echoed_status()
    if seen.found_no_tests() or (not is_ok and seen.was_not_found()):
        return NOT_RUN
    if is_ok is None and step.outcome == steps.INTERRUPTED and not seen.has_ended():
        return NOT_RUN
    if is_ok is None:
        is_ok = seen.summed_up()
    if is_ok is None:
        return NOT_RUN if seen.may_not_have_started() else UNKNOWN
    return PASSED if is_ok else FAILED
