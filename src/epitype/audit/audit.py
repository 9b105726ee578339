"""Playing a project's past sessions through the judge, and counting."""

from __future__ import annotations

import gc
from collections.abc import Callable
from dataclasses import dataclass, field

from epitype.audit import offers, sessions, turn
from epitype.audit.sessions import TORN, UNREADABLE, Unread
from epitype.audit.tally import IN_FORCE, PRESET, Example, Tally
from epitype.base import dates, files
from epitype.checks.check import BROKEN, KEPT, UNKNOWN
from epitype.gates import log
from epitype.gates.verdict import Verdict
from epitype.gates.worlds.recorded import PastProject, RecordedWorld
from epitype.hosts.past import PastSession, PastTurn
from epitype.hosts.steps import Words
from epitype.rules import pause, schema
from epitype.rules.model import Waiver
from epitype.rules.rulebook import Rulebook
from epitype.turns.doubts import NotYet
from epitype.vault.card import Card
from epitype.vault.vaults import Scope

DAYS = 30

_LIFT_SECONDS = 60  # between a prompt and its row in the gate log


@dataclass
class Audit:
    since: float
    rules: list[Tally]  # the most broken first
    unread: list[Unread]
    sessions: int = 0
    turns: int = 0
    paused_turns: int = 0
    hosts: set[str] = field(default_factory=set)
    failing: list[Example] = field(default_factory=list)  # tests that the reply did not mention


def of(scope: Scope, since: float, progress: Callable[[int, int], None]) -> Audit:
    """This changes no card. `progress` hears how many bytes have been read, and of how many."""
    past = PastProject(scope.project)
    found, unread = sessions.find(scope, past, since)
    counter = _Counter(scope, Audit(since, [], unread), with_offers=bool(found))
    sizes = [files.size_of(each.transcript.path) or 1 for each in found]
    gc.freeze()
    gc.set_threshold(50_000)  # rows are many and short-lived; looking for cycles cost a tenth
    done, total = 0, sum(sizes)
    for session, size in zip(found, sizes, strict=True):
        try:
            counter.play(session, past, lambda end: progress(done + end, total))  # noqa: B023
        except (OSError, ValueError, OverflowError):  # such as a path or a date that cannot be
            unread.append(Unread(session.transcript.path, UNREADABLE))
        else:
            unread += [Unread(session.transcript.path, TORN)] if session.torn_lines else []
        done += size
        progress(done, total)
    return counter.result()


def _end_of(waiver: Waiver) -> float:
    card = Card.read_if_any(waiver.vault, waiver.rel)
    ended_early = dates.parse_or_none(card.get("retired_at")) if card else None
    return min(waiver.ends, ended_early or waiver.ends)


class _Counter:
    def __init__(self, scope: Scope, audit: Audit, with_offers: bool) -> None:
        self.audit = audit
        self.book = book = Rulebook.load(scope)
        tallies = [
            Tally(
                rule, IN_FORCE, min(each.starts or rule.starts for each in book.versions(rule.key))
            )
            for rule in reversed(book.decisions.values())  # so that a key's strongest stands for it
            if schema.in_words(rule)
        ]
        untaken = list(offers.untaken(book)) if with_offers else []
        self.tallies = {each.rule.key: each for each in tallies + untaken}
        # A waiver counts for the time in which it held, not for all of the past.
        self.waivers = {rule: _end_of(rule) for rule in book.rules if isinstance(rule, Waiver)}
        book.waivers = []
        book.decisions = {name: r for name, r in book.decisions.items() if r.key in self.tallies}
        book.decisions |= {each.rule.key: each.rule for each in untaken}
        rows = log.read([path for vault in scope.with_logs() for path in log.paths_of(vault)])[0]
        self.lifts = [row for row in rows if row["kind"] == log.DISPUTED]
        self.pauses = pause.spans(scope)
        self.seen: set[int] = set()

    def play(self, session: PastSession, past: PastProject, at: Callable[[int], object]) -> None:
        world, before = RecordedWorld(past, session), self.audit.turns
        put_off: list[tuple[str, float]] = []
        for each, verdicts in world.play(self.book, self._is_wanted):
            at(each.end)
            put_off = [(key, each.started) for key in self._count(world, verdicts)]
        for key, moment in put_off:  # the session ended with the debt open
            self.tallies[key].add(moment, UNKNOWN)
        if self.audit.turns > before:
            self.audit.sessions += 1
            self.audit.hosts.add(session.transcript.host.title)

    def _is_wanted(self, each: PastTurn) -> bool:
        if each.started < self.audit.since or not self._is_new(each):
            return False
        if is_paused := self._is_paused(each):
            self.audit.paused_turns += 1
        return not is_paused

    def _is_new(self, each: PastTurn) -> bool:
        """A session that is resumed or forked starts with a copy of the turns before."""
        steps = each.steps
        prompt = next((step.text for step in steps if isinstance(step, Words)), None)
        mark = hash((each.started, prompt, next((step.call for step in steps if step.call), "")))
        is_new = mark not in self.seen and not all(isinstance(step, Words) for step in steps)
        self.seen.add(mark)
        return is_new

    def _is_paused(self, each: PastTurn) -> bool:
        ended = (dates.of_utc_stamp(each.steps[-1].timestamp) or 0.0) if self.pauses else 0.0
        return any(
            start <= max(ended, each.started) and each.started < end for start, end in self.pauses
        )

    def _count(self, world: RecordedWorld, verdicts: list[Verdict]) -> list[str]:
        """Returns the rules whose debts are put off to the next turn."""
        self.audit.turns += 1
        latest = world.latest
        results, put_off = dict.fromkeys(turn.kept_unasked(self.book, world), KEPT), []
        standing = [each for each in verdicts if not self._is_excused(each, world)]
        for key, verdict in turn.gravest(standing).items():
            results[key] = turn.result_of(verdict)
            if isinstance(verdict.doubt, NotYet):
                put_off.append(key)
                del results[key]
            elif results[key] == BROKEN:
                self.tallies[key].examples.append(turn.example(verdict, world))
        for key, result in results.items():
            self.tallies[key].add(latest.started, result)
        if failure := turn.unmentioned_failure(world):
            self.audit.failing.append(failure)
        return put_off

    def _is_excused(self, verdict: Verdict, world: RecordedWorld) -> bool:
        """By a waiver at the time, or because the owner had just called its block wrong."""
        if verdict.result != BROKEN:
            return False
        key, started = verdict.rule.key, world.latest.started
        moment = dates.of_utc_stamp(verdict.step.timestamp) or started
        return any(
            each.key == key and each.starts <= moment < ends and each.covers(verdict.rel)
            for each, ends in self.waivers.items()
        ) or any(
            (log.label_of(row), row.get("session_id")) == (key, world.session.transcript.session_id)
            and abs(row["moment"] - started) < _LIFT_SECONDS
            for row in self.lifts
        )

    def result(self) -> Audit:
        shown = [
            each
            for each in self.tallies.values()
            if each.standing != PRESET or (each.applied and not offers.is_foreign(self.book, each))
        ]
        for examples in (self.audit.failing, *(each.examples for each in shown)):
            examples.sort(reverse=True)
        self.audit.rules = sorted(
            shown, key=lambda each: (-each.broken, each.standing != IN_FORCE, -each.applied)
        )
        return self.audit
