"""The one judge. Hooks, `check`, examples, trials and the exam differ only in their world."""

from __future__ import annotations

import os

from epitype.base.startup import TYPE_CHECKING, Iterator, Sequence
from epitype.gates import at_access, at_turn_end, at_writes, hearing
from epitype.hosts.steps import (
    FAILED,
    MAX_WRITE_CHARS,
    REFUSED,
    Command,
    Question,
    Read,
    Reply,
    Step,
    TurnEnd,
    Write,
)
from epitype.rules.rulebook import Rulebook
from epitype.turns.moments import COMMAND, EDIT, READ, REPLY, WRITE

if TYPE_CHECKING:
    from epitype.gates.verdict import Verdict
    from epitype.turns.world import World

MAX_REPLY_CHARS = 1024 * 1024


def judge(book: Rulebook, steps: Sequence[Step], world: World) -> list[Verdict]:
    """A verdict for each check that a step gives something to look at, in the steps' order.

    The writes of one call are judged together, so that a line may move between their files.
    """
    found: list[Verdict] = []
    calls: dict[str, list[Write]] = {}
    for step in steps:
        if isinstance(step, Write) and step.outcome not in (FAILED, REFUSED):
            calls.setdefault(step.call, []).append(step)
    for step in steps:
        if isinstance(step, (Read, Write, Command)) and (book.at(READ) or book.at(EDIT)):
            found += at_access.judge(book, step, world)
        if isinstance(step, Write) and (writes := calls.pop(step.call, [])):
            found += at_writes.judge(book, writes, world) if book.at(WRITE) else ()
        elif isinstance(step, Command):
            found += _at_command(book, step, world)
        elif isinstance(step, (Reply, Question)):
            found += _at_reply(book, step, world)
        elif isinstance(step, TurnEnd):
            found += at_turn_end.judge(book, step, world)
    return found


def _at_command(book: Rulebook, step: Command, world: World) -> Iterator[Verdict]:
    script = step.text[:MAX_WRITE_CHARS]
    for candidate in book.candidates(script, COMMAND):
        tree = world.place_of(os.path.join(step.cwd, "_"))[0]
        yield from hearing.Hearing(book, world, candidate, COMMAND).ask(
            lambda check, value: check.judge_command(value, script), step, tree
        )


def _at_reply(book: Rulebook, step: Reply | Question, world: World) -> Iterator[Verdict]:
    text = step.text[:MAX_REPLY_CHARS]
    for candidate in book.candidates(text, REPLY):
        yield from hearing.Hearing(book, world, candidate, REPLY).ask_about_reply(step, text)
