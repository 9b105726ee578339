"""When a required step is due: what `requires_run` and `requires_change` share."""

from __future__ import annotations

from epitype.base.startup import Iterator, Sequence
from epitype.rules.checks.check import Check, Judgement
from epitype.rules.model import Rule
from epitype.rules.turn import Deed, Turn

_EARLIER_TURNS = 20


class Owed(Check):
    subject = "this turn"

    def awaits(self, rule: Rule, deed: Deed) -> bool:
        triggers = rule.entries("when_command")
        return deed.runs_any(triggers) if triggers else is_change(rule, deed)

    def judge_turn(self, rule: Rule, entries: list[str], turn: Turn) -> Iterator[Judgement]:
        history = turn.history()
        deeds = list(next(history, ()))
        causes = [
            at for at, deed in enumerate(deeds) if self.awaits(rule, deed) and not deed.failed
        ]
        if not causes or turn.asks_owner():
            return
        cause = deeds[causes[-1]]
        before, after = deeds[: causes[-1] + 1], deeds[causes[-1] + 1 :]
        if cause.run:
            before = self._since_last_time(rule, history) + before
            if rule.paths and not any(is_change(rule, deed) for deed in before):
                return
        named = (
            f"ran `{' '.join(cause.run.command.words[:3])}`"
            if cause.run
            else f"changed {cause.rel}"
        )
        yield from self.unpaid(rule, entries, named, before, after)

    def _since_last_time(self, rule: Rule, earlier: Iterator[Sequence[Deed]]) -> list[Deed]:
        """Tests that ran a turn ago, with no change since, still count for this commit."""
        deeds: list[Deed] = []
        for _, turn in zip(range(_EARLIER_TURNS), earlier, strict=False):
            if any(self.awaits(rule, deed) and not deed.failed for deed in turn):
                break
            deeds[:0] = turn
        return deeds

    def unpaid(
        self, rule: Rule, entries: list[str], cause: str, before: list[Deed], after: list[Deed]
    ) -> Iterator[Judgement]:
        """`before` ends with the last deed that made the step due, which `cause` tells of."""
        raise NotImplementedError

    def occasion(self, rule: Rule) -> str:
        triggers = rule.entries("when_command")
        return (
            f"ending a turn that {'ran ' + ', '.join(triggers) if triggers else 'changed a file'}"
        )


def is_change(rule: Rule, deed: Deed) -> bool:
    return bool(deed.rel) and rule.covers(deed.rel)
