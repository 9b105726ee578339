"""`requires_run`: commands that must run, without failing, after the last change."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Callable, Iterator
from epitype.checks import runs
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Commands, Entries
from epitype.runners import results, scripts

if TYPE_CHECKING:
    from epitype.turns.actions import Due, Ran
    from epitype.turns.world import World


class RequiresRun(Commands, Check[Entries]):
    name = "requires_run"
    options = (Option("--require-run", "PATTERN", name, "a command that must pass after a change"),)
    example = "write {path} then run {}"

    def describe(self, named: str) -> str:
        return f"without {named} passing"

    def judge_due(self, value: Entries, due: Due, world: World) -> Iterator[Evidence]:
        for entry in value:
            command = " ".join(entry.replace("*", " ").split())
            latest = _latest_of_each([entry], due, world)
            if not latest or latest[0][1] == results.FAILED:
                behind = _latest_of_each(
                    scripts.behind(command, due.checkout, world.read), due, world
                )
                latest = max(latest, behind, key=lambda way: _position(way, due))
            if latest:
                yield from runs.judged(latest, due, entry, command)
            else:
                why = f"{due.cause}, and `{command}` has not run since the last change"
                yield Evidence(why, entry, remedy=f"run `{command}`")


def _latest_of_each(patterns: list[str], due: Due, world: World) -> list[runs.Result]:
    """Empty unless every one of them has run."""
    found = [runs.latest(due.ran, world, _amounts_to(pattern)) for pattern in patterns]
    return list(filter(None, found)) if all(found) else []


def _amounts_to(pattern: str) -> Callable[[Ran], bool]:
    return lambda ran: ran.run.amounts_to(pattern)


def _position(latest: list[runs.Result], due: Due) -> int:
    return max((due.ran.index(ran) for ran, _ in latest), default=-1)


CHECK = RequiresRun()
