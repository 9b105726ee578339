"""What the judge says of one rule at one step: broken, kept, or that it cannot be known."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Iterable
from epitype.base.text import clip
from epitype.checks.check import BROKEN, KEPT, Evidence
from epitype.turns.moments import DUE, EDIT, MESSAGE, READ, TOTAL, WRITE

if TYPE_CHECKING:
    from epitype.hosts.steps import Step
    from epitype.rules.model import Decision, Waiver
    from epitype.turns.doubts import CannotKnow

# What follows from a verdict, the gravest first.
BLOCK, WAIVED, NOTE, PASS = OUTCOMES = "block", "waived", "note", "pass"


class Verdict(Evidence):
    """`check` is the field's name, and `rel` the file that it is about, if any.

    `doubt` is why the world had no answer. Nothing follows from that, not even a note.
    """

    rule: Decision
    check: str
    moment: str
    step: Step
    rel: str
    waiver: Waiver | None
    doubt: CannotKnow | None

    def __init__(
        self,
        evidence: Evidence,
        rule: Decision,
        check: str,
        moment: str,
        step: Step,
        rel: str,
        waiver: Waiver | None = None,
        doubt: CannotKnow | None = None,
    ) -> None:
        vars(self).update(vars(evidence), rule=rule, check=check, moment=moment, step=step)
        vars(self).update(rel=rel, waiver=waiver, doubt=doubt)

    @property
    def outcome(self) -> str:
        if self.result == KEPT or self.doubt:
            return PASS
        if self.waiver:
            return WAIVED
        is_ours_to_stop = not self.rule.warns and self.moment not in (READ, EDIT)
        return BLOCK if self.result == BROKEN and is_ours_to_stop else NOTE

    @property
    def cause(self) -> str:
        """What happened, and where, as a clause."""
        if self.moment == WRITE:
            return f"{clip(self.rel, 120)}{f':{self.line}' if self.line else ''} {self.why}"
        quoted = f' ("{clip(self.excerpt, 160)}")' if self.excerpt else ""
        subject = "this turn" if self.moment in (DUE, MESSAGE, TOTAL) else "it"
        return f"{subject} {self.why}{quoted}"

    @property
    def name_in_log(self) -> str:
        return "question" if self.check == "aliases" else self.check


def gravest_first(verdicts: Iterable[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda each: OUTCOMES.index(each.outcome))


def one_per_check(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The gravest that each check of a rule has; of equals, the first."""
    gravest: dict[object, Verdict] = {}
    for each in gravest_first(verdicts):
        gravest.setdefault((each.rule.path, each.check), each)
    return list(gravest.values())
