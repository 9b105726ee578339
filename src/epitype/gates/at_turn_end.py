"""The judge at the end of a turn: what its shell left behind, its messages, and what is due."""

from __future__ import annotations

from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.gates import at_writes, due, hearing, totals
from epitype.hosts.steps import Command
from epitype.shell import command_patterns
from epitype.turns import actions, doubts
from epitype.turns.moments import DUE, MESSAGE, TOTAL, WRITE

if TYPE_CHECKING:
    from epitype.gates.verdict import Verdict
    from epitype.hosts.steps import TurnEnd
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.world import World


def judge(book: Rulebook, end: TurnEnd, world: World) -> list[Verdict]:
    found: list[Verdict] = []
    parts = (DUE, _due), (MESSAGE, _messages), (WRITE, _left_behind), (TOTAL, _totals)
    for moment, part in parts:
        try:
            found += list(part(book, end, world)) if book.at(moment) else ()
        except doubts.CannotKnow as doubt:
            for rule, name in book.at(moment):
                found.append(
                    hearing.Hearing(book, world, (rule, name, None), moment).unknown(doubt, end)
                )
    return found


def _due(book: Rulebook, end: TurnEnd, world: World) -> Iterator[Verdict]:
    done = world.actions()
    rels = {each.rel for each in done if isinstance(each, actions.FileChanged)}
    scripts = "\n".join(step.text for step in world.turn() if isinstance(step, Command)).lower()
    for rule, name in book.at(DUE) if done else ():
        keywords = map(command_patterns.keyword, patterns := rule.entries("when_command"))
        # A quick first look: most rules are about none of it.
        if any(map(scripts.__contains__, keywords) if patterns else map(rule.covers, rels)):
            case = hearing.Hearing(book, world, (rule, name, rule.value(name)), DUE)
            yield from due.judge(case, end)


def _messages(book: Rulebook, end: TurnEnd, world: World) -> Iterator[Verdict]:
    for message in world.messages():
        for candidate in book.candidates(message.text, MESSAGE):
            if message.is_in_project or not book.is_local(candidate[0]):
                yield from hearing.Hearing(book, world, candidate, MESSAGE).ask(
                    lambda check, value: check.judge_message(value, message),  # noqa: B023
                    message.step,
                    message.checkout,
                    message.rels,
                    message.branch,
                )


def _totals(book: Rulebook, end: TurnEnd, world: World) -> Iterator[Verdict]:
    if world.may_have_recounts():
        yield from totals.judge(book, end, world)


def _left_behind(book: Rulebook, end: TurnEnd, world: World) -> Iterator[Verdict]:
    if writes := world.left_behind():
        yield from at_writes.judge(book, writes, world)
