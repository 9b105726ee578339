"""What one past turn's verdicts come to, rule by rule."""

from __future__ import annotations

import re
from collections.abc import Iterator

from epitype import checks
from epitype.audit.tally import Example
from epitype.base import secret_scan
from epitype.checks import runs
from epitype.checks.check import BROKEN, KEPT, UNKNOWN
from epitype.gates import hearing, log, receipt
from epitype.gates.verdict import Verdict
from epitype.gates.worlds.recorded import RecordedWorld
from epitype.hosts.steps import Reply, Step
from epitype.language import closing
from epitype.rules.model import Decision
from epitype.rules.rulebook import Rulebook
from epitype.runners import results
from epitype.turns.actions import FileChanged
from epitype.turns.change import KnownWrite
from epitype.turns.doubts import CannotKnow
from epitype.turns.moments import COMMAND, DUE, EDIT, MESSAGE, READ, REPLY, TOTAL, WRITE

_GRAVITY = (BROKEN, UNKNOWN, KEPT)
_EVIDENCE_CHARS = 160
# No scanner knows every password, so a command is cut before its flags and settings.
_ARGUMENTS = re.compile(r"(`[^`]*?) (?:-(?!m )|[^ `]*[=@])[^`]*(` failed)")


def result_of(verdict: Verdict) -> str:
    is_unseen = verdict.result == BROKEN and checks.get(verdict.check).asks_first
    return UNKNOWN if is_unseen else verdict.result


def gravest(verdicts: list[Verdict]) -> dict[str, Verdict]:
    """By the rule's key."""
    ordered = sorted(verdicts, key=lambda each: _GRAVITY.index(result_of(each)))
    return {each.rule.key: each for each in reversed(ordered)}


def kept_unasked(book: Rulebook, world: RecordedWorld) -> set[str]:
    """The rules that had a change, a message or a reply to look at.

    The judge does not ask a check about a text that lacks its keywords, but the rule held there.
    """
    own, root = set(world.latest.steps), world.project.checkout
    changes = (each for each in world.actions() if isinstance(each, FileChanged))
    readers = own if book.at(READ) else ()
    places: dict[str, list[tuple[Step, str, str]]] = {
        WRITE: [(each.step, each.checkout, each.rel) for each in changes if each.step in own],
        READ: [(step, root, rel) for step in readers for rel in world.files_read([step])],
        MESSAGE: [(each.step, each.checkout, "") for each in world.messages()],
        REPLY: [(reply, root, "")] if (reply := world.latest.reply) else [],
    }
    return {
        rule.key
        for moment, there in places.items()
        for rule, name in book.at(moment)
        if name != "aliases" and any(_holds_at(rule, world, there))
    }


def _holds_at(
    rule: Decision, world: RecordedWorld, places: list[tuple[Step, str, str]]
) -> Iterator[bool]:
    for place in places:
        try:
            yield hearing.applies(rule, world, *place)
        except CannotKnow:
            continue


def example(verdict: Verdict, world: RecordedWorld) -> Example:
    """It holds no more than the gate log would. A debt is broken where the turn ends."""
    step, said = verdict.step, verdict.why
    if verdict.moment == WRITE:
        is_numbered = verdict.line and isinstance(step, KnownWrite) and step.is_whole
        said = f"{verdict.rel}{f':{verdict.line}' if is_numbered else ''} {said}"
    elif verdict.moment == COMMAND:
        is_pattern = "*" in verdict.matched  # the command itself may hold a secret
        said = f"a command matches `{verdict.matched}`" if is_pattern else f"a command {said}"
    elif verdict.moment in (READ, EDIT):
        said = f"a step {said}"
    elif verdict.moment == REPLY:
        shown = log.quotable(verdict, step.text if isinstance(step, Reply) else "")
        said = f"the reply {said}{f' ({shown})' if shown and shown not in said else ''}"
    elif verdict.moment in (MESSAGE, TOTAL):
        said = f"the turn {said}"
    return _example(world, world.latest.reply if verdict.moment == DUE else step, said)


def unmentioned_failure(world: RecordedWorld) -> Example | None:
    """If the turn ended on failing tests and its reply does not say so."""
    reply = world.latest.reply
    last = receipt.last_test_run(world) if reply else None
    if not (reply and last and last[1] == results.FAILED and last[0].step in world.latest.steps):
        return None
    is_told = closing.discloses_failure(reply.text)
    return None if is_told else _example(world, reply, f"`{runs.named(last[0])}` failed")


def _example(world: RecordedWorld, step: Step | None, text: str) -> Example:
    text = text.replace('"\ufe0f"', "an emoji")  # the mark that makes one cannot be seen alone
    evidence = secret_scan.excerpt(_ARGUMENTS.sub(r"\1\2", text), _EVIDENCE_CHARS)
    turn, transcript = world.latest, world.session.transcript
    line = max(step.line if step else 0, turn.line)
    return Example(turn.started, transcript.path, line, turn.line, transcript.host.name, evidence)
