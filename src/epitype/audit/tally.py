"""What an audit counts for one rule."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from epitype.base import dates
from epitype.base.jsonio import Json
from epitype.checks.check import BROKEN, KEPT, UNKNOWN
from epitype.rules.model import Decision

IN_FORCE, ADOPT, PRESET = "in force", "adopt", "preset"  # the last two are commands that take it


class Example(NamedTuple):
    moment: float
    transcript: str
    line: int
    prompt_line: int  # where its turn starts
    host: str
    evidence: str

    @property
    def opened_with(self) -> tuple[str, ...]:
        """The arguments of the command that shows its turn."""
        return "source", self.transcript, "--line", str(self.prompt_line)

    def as_json(self) -> Json:
        fields = self._asdict()
        return {"date": dates.day_of(fields.pop("moment")), **fields}


@dataclass
class Tally:
    """It counts turns. `recorded` is when the rule's first version was."""

    rule: Decision
    standing: str
    recorded: float = 0.0
    before: Counter[str] = field(default_factory=Counter)
    after: Counter[str] = field(default_factory=Counter)
    weeks: dict[str, Counter[str]] = field(default_factory=dict)  # by their Monday
    examples: list[Example] = field(default_factory=list)  # one for each broken turn

    def add(self, moment: float, result: str) -> None:
        self.weeks.setdefault(monday_of(moment), Counter())[result] += 1
        (self.after if 0 < self.recorded <= moment else self.before)[result] += 1

    @property
    def kept(self) -> int:
        return self.before[KEPT] + self.after[KEPT]

    @property
    def broken(self) -> int:
        return self.before[BROKEN] + self.after[BROKEN]

    @property
    def unknown(self) -> int:
        return self.before[UNKNOWN] + self.after[UNKNOWN]

    @property
    def applied(self) -> int:
        return self.kept + self.broken + self.unknown

    @property
    def taken_with(self) -> tuple[str, ...]:
        """The arguments of the command that puts it in force."""
        return {IN_FORCE: (), ADOPT: (ADOPT,), PRESET: (PRESET, self.rule.key)}[self.standing]

    def before_and_after(self) -> str:
        """ "" unless the audit reaches back to before it was recorded."""
        if not (self.recorded and self.before[KEPT] + self.before[BROKEN]):
            return ""
        before, after = (
            f"broken in {each[BROKEN]:,} of {each.total():,}" if each else "no turn yet"
            for each in (self.before, self.after)
        )
        return f"Before it was recorded on {dates.day_of(self.recorded)}: {before}. After: {after}."


def monday_of(moment: float) -> str:
    day = date.fromtimestamp(max(moment, dates.WEEK))
    return (day - timedelta(day.weekday())).isoformat()


def counts_as_json(counts: Counter[str]) -> Json:
    return {"applied": counts.total(), **{each: counts[each] for each in (KEPT, BROKEN, UNKNOWN)}}
