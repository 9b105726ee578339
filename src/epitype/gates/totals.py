"""Counts over all the files of a turn or a diff, between which a text is free to move."""

from __future__ import annotations

from epitype import checks
from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.gates import hearing
from epitype.turns.doubts import CannotKnow
from epitype.turns.moments import TOTAL

if TYPE_CHECKING:
    from epitype.gates.verdict import Verdict
    from epitype.hosts.steps import TurnEnd
    from epitype.rules.model import Waiver
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.actions import Counter, Counts, Recount
    from epitype.turns.world import World


def counter(book: Rulebook) -> Counter:
    """What the rules count in a text, by entry; None if that cannot be known."""

    def count(text: str | None) -> Counts | None:
        if text and "\n>>>>>>> " in text and "<<<<<<< " in text:
            return None  # a merge conflict holds both sides, and resolving it drops one
        found: Counts = {}
        slow: list[str] = []
        for rule, name, entries in book.candidates(text, TOTAL) if text else ():
            check = checks.get(name)
            found.update(
                book.timed(
                    rule,
                    [entry for entry in entries if entry not in found],
                    lambda left: ((each, check.count(each, text or "")) for each in left),  # noqa: B023
                    slow,
                )
            )
        return None if slow else {entry: number for entry, number in found.items() if number}

    return count


def judge(book: Rulebook, end: TurnEnd, world: World) -> Iterator[Verdict]:
    files = world.recounts(counter(book))
    for rule, name in book.at(TOTAL) if files else ():
        if own := [each for each in files if rule.covers(each.rel)]:
            case = hearing.Hearing(book, world, (rule, name, rule.value(name)), TOTAL)
            try:
                yield from case.unless_put_off(list(_judged(case, own)), end)
            except CannotKnow as doubt:
                yield case.unknown(doubt, end)


def _judged(case: hearing.Hearing, files: list[Recount]) -> Iterator[Verdict]:
    """Each work tree by itself, and what a waiver lets go apart from the rest."""
    groups: dict[tuple[str, Waiver | None], list[Recount]] = {}
    for each in files:
        if case.applies(each.step, each.checkout, each.rel):
            if not each.is_known:
                raise CannotKnow(f"what {each.rel} held is not known")
            waiver = case.book.waiver_for(case.rule, each.rel) if each.lost(case.value) else None
            groups.setdefault((each.checkout, waiver), []).append(each)
    for group in groups.values():
        first = next((each for each in group if each.lost(case.value)), group[0])
        seen = case.evidence(lambda check, value: check.judge_total(value, group))  # noqa: B023
        yield from case.verdicts(seen, first.step, first.rel)
