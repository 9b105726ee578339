"""The receipt: one line to the person at the end of a turn, and only what is certain."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Sequence
from epitype.base.text import clip
from epitype.checks import runs
from epitype.runners import results, tests

if TYPE_CHECKING:
    from epitype.gates.verdict import Verdict
    from epitype.turns.world import World

_MOST_RULES = 3


def last_test_run(world: World) -> runs.Result | None:
    """None for a script such as `verify` that failed, if its tests may not be the cause."""
    found = runs.latest_tests(world.ran(), world)
    is_failed = found and found[1] == results.FAILED
    return (
        None if found and is_failed and not tests.is_cause(found[0].step, found[0].run) else found
    )


def sentences(owed: Sequence[Verdict], last_test: runs.Result | None) -> list[str]:
    causes = {each.rule.key: each.cause for each in reversed(owed)}
    named = [f"{clip(key, 60)} ({clip(cause, 200)})" for key, cause in reversed(causes.items())]
    more = f", and {len(named) - _MOST_RULES} more" if named[_MOST_RULES:] else ""
    said = [f"The turn ends against {'; '.join(named[:_MOST_RULES])}{more}."] if named else []
    if last_test and last_test[1] == results.FAILED:
        command = runs.named(last_test[0])
        if f"`{command}` failed" not in "".join(said):
            said.append(f"The turn's last test run, `{command}`, failed.")
    return said
