"""Putting a question to one check of one rule. Conditions and waivers are applied here alone."""

from __future__ import annotations

from epitype import checks, conditions
from epitype.base.startup import TYPE_CHECKING, Any, Callable, Iterable, Sequence
from epitype.checks.check import BROKEN, KEPT, UNKNOWN, Check, Evidence, Said
from epitype.conditions import condition
from epitype.gates.verdict import Verdict, gravest_first
from epitype.language import closing
from epitype.rules import requests
from epitype.turns.doubts import CannotKnow, NotYet, TooSlow
from epitype.turns.moments import EDIT, READ, TOTAL, WRITE

if TYPE_CHECKING:
    from epitype.hosts.steps import Step, TurnEnd
    from epitype.rules.candidates import Candidate
    from epitype.rules.model import Rule
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.world import World

    CheckQuestion = Callable[[Check[Any], Any], Iterable[Evidence]]


def applies(
    rule: Rule, world: World, step: Step, checkout: str, rel: str, branch: str | None = None
) -> bool:
    """Whether a rule's conditions hold. If one is known not to, the others do not matter."""
    doubt = None
    for name, entries in rule.conditions.items():
        try:
            place = condition.Place(world, step, checkout, rel, branch)
            if not conditions.get(name).holds(entries, place):
                return False
        except CannotKnow as error:
            doubt = error
    if doubt:
        raise doubt
    return True


class Hearing:
    def __init__(self, book: Rulebook, world: World, candidate: Candidate, moment: str) -> None:
        self.book = book
        self.world = world
        self.rule, self.name, self.value = candidate
        self.moment = moment
        self._slow: list[str] = []

    @property
    def check(self) -> Check[Any]:
        return checks.get(self.name)

    def applies(self, step: Step, checkout: str, rel: str = "", branch: str | None = None) -> bool:
        return applies(self.rule, self.world, step, checkout, rel, branch)

    def ask(
        self,
        question: CheckQuestion,
        step: Step,
        checkout: str = "",
        rels: Sequence[str] = (),
        branch: str | None = None,
    ) -> list[Verdict]:
        """At least one verdict, if the rule applies to any of `rels`."""
        checkout = checkout or self.world.project.checkout
        try:
            covered = (rel for rel in rels or [""] if self.applies(step, checkout, rel, branch))
            if (rel := next(covered, None)) is None:
                return []
            return self.verdicts(self.evidence(question), step, rel)
        except CannotKnow as doubt:
            return [self.unknown(doubt, step, "".join(rels[:1]))]

    def ask_about_reply(self, step: Step, text: str) -> list[Verdict]:
        def requested() -> list[str]:
            noted = self.world.requested.get(rule.key)
            words = "" if noted else self.world.owners_words()
            return requests.in_prompt(book, words).get(rule.key, []) if words else noted or []

        book, rule = self.book, self.rule
        said = Said(text, rule.covers if rule.paths or rule.except_paths else None, requested)
        return self.ask(lambda check, value: check.judge_reply(value, said), step)

    def evidence(self, question: CheckQuestion) -> list[Evidence]:
        if self.check.needs_owner and not self.rule.is_owners:
            return []
        self._slow = []
        return self.book.timed(
            self.rule, self.value, lambda value: question(self.check, value), self._slow
        )

    def verdicts(self, seen: Sequence[Evidence], step: Step, rel: str = "") -> list[Verdict]:
        """A check that saw nothing found the rule kept."""
        waiver = self.book.waiver_for(
            self.rule, rel if self.moment in (WRITE, TOTAL, READ, EDIT) else ""
        )
        slow = [
            self.unknown(
                TooSlow(f"the pattern `{each}` of {self.rule.key} ran out of time"), step, rel
            )
            for each in self._slow
        ]
        found = [
            Verdict(each, self.rule, self.name, self.moment, step, rel, waiver)
            for each in sorted(seen, key=lambda each: each.line)
        ]
        kept = Verdict(Evidence("", result=KEPT), self.rule, self.name, self.moment, step, rel)
        return gravest_first(found) + slow or [kept]

    def unless_put_off(self, found: list[Verdict], end: TurnEnd) -> list[Verdict]:
        """What the rest of the work may yet mend is not held against a turn that is not over."""
        if any(each.result == BROKEN for each in found):
            if self.world.is_still_at_work():
                raise NotYet("work goes on in the background")
            if closing.asks_owner(end.reply):
                raise NotYet("the agent waits for an answer")
        return found

    def unknown(self, doubt: CannotKnow, step: Step, rel: str = "") -> Verdict:
        seen = Evidence(str(doubt), result=UNKNOWN)
        return Verdict(seen, self.rule, self.name, self.moment, step, rel, doubt=doubt)
