"""What `requires_run` and `requires_tests` share: whether the runs that count have passed."""

from __future__ import annotations

from epitype.base import secret_scan
from epitype.base.startup import TYPE_CHECKING, Callable, Iterator, Sequence
from epitype.checks.check import KEPT, Evidence
from epitype.language import closing
from epitype.runners import results, tests
from epitype.turns.actions import Due, Ran
from epitype.turns.doubts import CannotKnow, NotYet

if TYPE_CHECKING:
    from epitype.turns.world import World

Result = tuple[Ran, str]


def latest(
    commands: Sequence[Ran], world: World, is_wanted: Callable[[Ran], bool]
) -> Result | None:
    """The last wanted one that ran something, as `pytest --version` does not."""
    if not world.shows_commands:
        raise CannotKnow("no command is known")
    for ran in filter(is_wanted, reversed(_of_the_work(commands))):
        if (result := results.result_of(ran.step, ran.run)) != results.NOT_RUN:
            return ran, result
    return None


def latest_tests(commands: Sequence[Ran], world: World) -> Result | None:
    """A script may show only once that it runs tests, so its later runs count too."""

    def is_test_run(ran: Ran) -> bool:
        if ran not in world.test_runs:
            world.test_runs[ran] = tests.is_test_run(ran.step, ran.run, world.read)
        return world.test_runs[ran]

    found = latest(commands, world, is_test_run)
    if not (found and found[1] == results.FAILED):
        return found
    name = found[0].run.name
    return latest(commands, world, lambda ran: ran.run.name == name)


def _of_the_work(commands: Sequence[Ran]) -> list[Ran]:
    """A run between `git stash` and its `pop` tries the code as it was before."""
    kept: list[Ran] = []
    stashed_at = None
    for ran in commands:
        verb = "".join(ran.run.operands[1:2]) if ran.run.is_git("stash") else None
        if verb in ("pop", "apply") and stashed_at is not None:
            del kept[stashed_at:]
            stashed_at = None
        elif verb in ("", "push", "save") and not ran.run.has_flag("-k", "--keep-index"):
            stashed_at = len(kept)
        kept.append(ran)
    return kept


def judged(ended: list[Result], due: Due, matched: str, command: str = "") -> Iterator[Evidence]:
    """A run that ended with its status hidden, and no failure in sight, pays."""
    if any(result == results.RUNNING for _, result in ended):
        raise NotYet("it is still running")
    for ran in [ran for ran, result in ended if result == results.FAILED][-1:]:
        why = f"{due.cause}, and `{command or named(ran)}` failed"
        if closing.discloses_failure(due.reply):
            yield Evidence(f"{why}, as the reply says", matched, result=KEPT)
        else:
            yield Evidence(
                why, matched, remedy="mend the cause and run it again, or say that it fails"
            )


def named(ran: Ran) -> str:
    return secret_scan.excerpt(" ".join([ran.run.program, *ran.run.arguments]), 80)
