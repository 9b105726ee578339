"""The judge at the files that a step reads or edits. Only a host's own rules can stop that."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.gates import hearing
from epitype.hosts.steps import REFUSED, Command, Write
from epitype.turns.moments import EDIT, READ

if TYPE_CHECKING:
    from epitype.gates.verdict import Verdict
    from epitype.hosts.steps import Read
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.world import World

_LONGEST_SCRIPT = 1024 * 1024


def judge(book: Rulebook, step: Read | Write | Command, world: World) -> Iterator[Verdict]:
    if isinstance(step, Command):
        named = f"{step.cwd}\n{step.text}" if len(step.text) <= _LONGEST_SCRIPT else ""
    else:
        named = f"{step.path}\n{getattr(step, 'source', '')}"
    for moment in (READ, EDIT) if step.outcome != REFUSED else ():
        candidates = book.candidates(named, moment)
        for checkout, rel in _files(step, moment, world) if candidates else ():
            for candidate in candidates:
                yield from hearing.Hearing(book, world, candidate, moment).ask(
                    lambda check, value: check.judge_access(value, rel),  # noqa: B023
                    step,
                    checkout,
                    [rel],
                )


def _files(step: Read | Write | Command, moment: str, world: World) -> list[tuple[str, str]]:
    if moment == READ:
        paths = world.paths_read(step)
    elif isinstance(step, Write):
        paths = [step.path, step.source]
    else:
        paths = [path for ran in world.runs_of(step) for path in ran.run.edits()]
    return [place for place in dict.fromkeys(map(world.place_of, paths)) if place[1]]
