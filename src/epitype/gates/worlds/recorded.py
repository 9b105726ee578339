"""The world of a past session: its transcript, and nothing of today's files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from epitype.base.projects import Project
from epitype.hosts.steps import Reply, Step, TurnEnd, Write
from epitype.turns.change import KnownWrite
from epitype.turns.world import World


def turns(project: Project, newest_first: Sequence[Sequence[Step]]) -> Iterator[RecordedWorld]:
    """A world for each turn of a session, oldest first."""
    earlier: list[Sequence[Step]] = []
    for turn in reversed(newest_first):
        yield RecordedWorld(project, turn, earlier)
        earlier = [turn, *earlier]


class RecordedWorld(World):
    def steps(self) -> list[Step]:
        """As the hooks would have met them. Stop sees only a turn's last reply."""
        turn = self.turn()
        closing = [step for step in turn if isinstance(step, Reply)][-1:]
        taken = [_as_shown(step) for step in turn if not isinstance(step, Reply)]
        return [*taken, *closing, TurnEnd("".join(step.text for step in closing))]

    def has_read(self, glob: str, checkout: str, before: Step | None) -> bool:
        recorded = (step for step in self.turn() if before and step.call == before.call)
        return super().has_read(glob, checkout, next(recorded, None))


def _as_shown(step: Step) -> Step:
    """The file as it was then is gone, so only what the call itself shows is compared."""
    if not isinstance(step, Write):
        return step
    shown = KnownWrite(step.path, step.removed or None, step.added, is_whole=False)
    vars(shown).update({k: v for k, v in vars(step).items() if k in vars(Step)}, source=step.source)
    return shown
