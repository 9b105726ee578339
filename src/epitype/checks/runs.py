"""What `requires_run` and `requires_tests` share: whether the runs that count have passed."""

from __future__ import annotations

from epitype.base import secret_scan
from epitype.base.startup import TYPE_CHECKING, Iterable, Iterator
from epitype.checks.check import KEPT, Evidence
from epitype.language import closing
from epitype.runners import results
from epitype.turns.actions import Due, Ran
from epitype.turns.doubts import CannotKnow, NotYet

if TYPE_CHECKING:
    from epitype.turns.world import World

Result = tuple[Ran, str]


def results_of(commands: Iterable[Ran], world: World) -> list[Result]:
    """Without those that ran nothing, such as `pytest --version`."""
    if not world.shows_commands:
        raise CannotKnow("no command is known")
    found = ((ran, results.result_of(ran.step, ran.run)) for ran in commands)
    return [(ran, result) for ran, result in found if result != results.NOT_RUN]


def judged(latest: list[Result], due: Due, matched: str, command: str = "") -> Iterator[Evidence]:
    """A run that ended with its status hidden, and no failure in sight, pays."""
    if any(result == results.RUNNING for _, result in latest):
        raise NotYet("it is still running")
    for ran in [ran for ran, result in latest if result == results.FAILED][-1:]:
        why = f"{due.cause}, and `{command or named(ran)}` failed"
        if closing.discloses_failure(due.reply):
            yield Evidence(f"{why}, as the reply says", matched, result=KEPT)
        else:
            yield Evidence(
                why, matched, remedy="mend the cause and run it again, or say that it fails"
            )


def named(ran: Ran) -> str:
    return secret_scan.excerpt(" ".join([ran.run.program, *ran.run.arguments]), 80)
