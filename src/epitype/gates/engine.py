"""Asking the checks. Every gate comes through here, and differs only in its question."""

from __future__ import annotations

from epitype import checks
from epitype.base.startup import Callable, Iterable, Iterator
from epitype.checks.check import BLOCK, NOTE, OUTCOMES, WAIVED, Check, Judgement
from epitype.rules.candidates import Suspects
from epitype.rules.model import Decision, Rule
from epitype.rules.rulebook import Rulebook

Question = Callable[[Check, Rule, list[str]], Iterable[Judgement]]


def ask(book: Rulebook, suspects: Suspects, question: Question, rel: str = "") -> list[Judgement]:
    """What the checks say, with waivers and `enforcement: warn` applied; the gravest first."""

    def answers(rule: Decision, field: str, entries: list[str]) -> Iterator[Judgement]:
        check = checks.get(field)
        for found in book.timed(rule, entries, lambda usable: question(check, rule, usable)):
            found.rule, found.check, found.rel = rule, check, found.rel or rel
            if found.outcome == BLOCK:
                found.waiver = book.waiver_for(rule, found.rel)
                found.outcome = WAIVED if found.waiver else NOTE if rule.warns else BLOCK
            yield found

    found = [each for suspect in suspects for each in answers(*suspect)]
    return sorted(found, key=lambda each: (OUTCOMES.index(each.outcome), each.line))


def one_per_rule(judgements: Iterable[Judgement]) -> list[Judgement]:
    """The gravest that each check of a rule has; of equals, the first."""
    gravest: dict[object, Judgement] = {}
    for each in sorted(judgements, key=lambda each: OUTCOMES.index(each.outcome)):
        gravest.setdefault((each.rule.path, each.check.field), each)
    return list(gravest.values())
