"""When a required step is due: what `requires_run` and `requires_change` share."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.checks.check import Check, Judgement
from epitype.rules.model import Rule
from epitype.rules.turn import Deed, Turn

_EARLIER_TURNS = 20


class Owed(Check):
    subject = "this turn"
    pays_once = False  # true if a step that paid for one `when_command` cannot pay for the next

    def awaits(self, rule: Rule, deed: Deed) -> bool:
        triggers = rule.entries("when_command")
        return deed.runs_any(triggers) if triggers else is_change(rule, deed)

    def judge_turn(self, rule: Rule, entries: list[str], turn: Turn) -> Iterator[Judgement]:
        history = turn.history()
        deeds = list(next(history, ()))
        causes = self._causes(rule, deeds)
        if not causes:
            return
        cause = deeds[causes[-1]]
        before, after = deeds[: causes[-1] + 1], deeds[causes[-1] + 1 :]
        named = f"ran `{cause.run.name}`" if cause.run else f"changed {cause.rel}"
        owed = list(self.unpaid(rule, entries, named, before, after))
        if owed and cause.run:  # the change, or the step, may have been made some turns ago
            turns = [each for _, each in zip(range(_EARLIER_TURNS), history, strict=False)]
            earlier = [deed for each in reversed(turns) for deed in each]
            since = earlier[max(self._causes(rule, earlier), default=0) :]
            if rule.paths and not any(is_change(rule, deed) for deed in since + before):
                return
            before = (since if self.pays_once else earlier) + before
            owed = list(self.unpaid(rule, entries, named, before, after))
        if owed and not (self.is_paid_unseen(entries, turn) or turn.asks_owner()):
            yield from owed

    def _causes(self, rule: Rule, deeds: list[Deed]) -> list[int]:
        return [at for at, deed in enumerate(deeds) if self.awaits(rule, deed) and not deed.failed]

    def is_paid_unseen(self, entries: list[str], turn: Turn) -> bool:
        return False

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
