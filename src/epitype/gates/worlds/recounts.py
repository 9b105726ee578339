"""How a turn changed what the rules count, from the numbers that were noted at each step."""

from __future__ import annotations

from epitype.base.jsonio import Json
from epitype.base.startup import TYPE_CHECKING, Iterable, Iterator
from epitype.gates.worlds import fingerprints
from epitype.turns.change import text_of

if TYPE_CHECKING:
    from epitype.hosts.steps import Step
    from epitype.turns.actions import Counter

    Noted = tuple[Step, str, Json, Json]


def gains(noted: Iterable[Noted], count: Counter) -> Iterator[tuple[Step, str, dict[str, int]]]:
    """`noted` are, oldest first, a step of the agent's with a file's counts before and after.

    Only those steps are summed, so what the owner removed meanwhile is not blamed. What git or a
    generator has put back since is no loss.
    """
    first: dict[str, dict[str, int]] = {}
    gained: dict[str, dict[str, int]] = {}
    steps: dict[str, Step] = {}
    for step, path, before, after in noted:
        steps[path], held, sums = step, first.setdefault(path, {}), gained.setdefault(path, {})
        for entry in before | after:
            held.setdefault(entry, before.get(entry, 0))
            sums[entry] = sums.get(entry, 0) + after.get(entry, 0) - before.get(entry, 0)
    for path, sums in gained.items():
        if lost := [entry for entry, gain in sums.items() if gain < 0]:
            if (now := count(text_of(fingerprints.content_of(path)))) is None:
                continue
            for entry in lost:
                sums[entry] = min(max(sums[entry], now.get(entry, 0) - first[path][entry]), 0)
        yield steps[path], path, sums
