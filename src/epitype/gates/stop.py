"""What a Stop finds, and whether it settles the session's open work or leaves it to the next."""

from __future__ import annotations

from epitype.base import outages
from epitype.base.startup import TYPE_CHECKING
from epitype.base.text import checksum, clip
from epitype.gates import denied, git_refusals, journal, outcomes, receipt, verdict
from epitype.gates.judge import judge
from epitype.gates.worlds import open_work
from epitype.hosts.steps import RUNNING, Reply, TurnEnd
from epitype.turns import doubts
from epitype.turns.moments import DUE, MESSAGE

if TYPE_CHECKING:
    from epitype.checks.runs import Result
    from epitype.gates.journal import Journal
    from epitype.gates.verdict import Verdict
    from epitype.hosts.base import Event
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.world import World


class Ending:
    """With no write and no shell command, it opens neither git nor the transcript."""

    def __init__(
        self,
        book: Rulebook,
        event: Event,
        notes: Journal,
        is_at_work: bool,
        staged: World | None,
    ) -> None:
        self._book = book
        self._notes = notes
        self._faults: list[str] = []
        self._told = {mark for row in notes.open_rows(journal.TOLD) for mark in row["marks"]}
        self._marks: list[int] = []
        self._world: open_work.OpenWork | None = None
        self.verdicts: list[Verdict] = []
        self.stays_open = False
        self._refused_by_git: list[str] = []  # a rule's key for each time
        self._owed: set[str] = set()  # the keys of the rules that are not met, or not yet
        is_open = bool(notes.open_rows(journal.STEP))
        is_blind = not is_open and bool(book.decisions) and bool(notes.write_error())
        if staged:
            self.verdicts = judge(book, [TurnEnd(event.reply)], staged) + self._denied(staged)
        elif is_open or is_blind:
            self._world = open_work.OpenWork(book, event, notes, is_at_work, is_blind)
            self._judge(self._world, event)

    def _judge(self, world: open_work.OpenWork, event: Event) -> None:
        found = judge(self._book, [TurnEnd(event.reply)], world)
        found += self._denied(world) if any(row.get("is_command") for row in world.rows) else ()
        self.stays_open = world.is_still_at_work() or any(
            isinstance(each.doubt, doubts.NotYet) for each in found
        )
        self._owed = {
            each.rule.key
            for each in found
            if each.outcome == verdict.BLOCK or isinstance(each.doubt, doubts.NotYet)
        }
        self._faults = [each.why for each in found if isinstance(each.doubt, doubts.Unreadable)]
        self._faults += world.faults
        for fault in self._faults[:1]:
            outages.record(self._book.scope.home, "unreadable-turn", f"Nothing was owed: {fault}")
        told = [each for each in found if each.why and not each.doubt]
        self.verdicts = [each for each in told if _mark(each) not in self._told]

    def _denied(self, world: World) -> list[Verdict]:
        """Only here, since any other world has judged each command as it came."""
        try:
            rules = self._book.denying()
            return list(denied.judge(self._book, rules, world)) if rules else []
        except doubts.CannotKnow:
            return []

    def log_git_refusals(self, event: Event) -> None:
        book, world = self._book, self._world
        is_watched = book.denying() or book.at(MESSAGE) or book.at(DUE)
        if world and is_watched and any(row.get("is_command") for row in world.rows):
            try:
                self._refused_by_git = git_refusals.log_missing(book, event, world.turn())
            except doubts.Unreadable:
                return

    def receipt(self, owed: list[Verdict]) -> list[str]:
        """What the person should hear, now that the turn does end."""
        said = []
        if self._book.scope.config.data.get("receipt") is not False:
            said = receipt.sentences(owed, self._last_test_run()) if self._world else []
        unread = [f"Not every rule was checked in this turn: {clip(f, 200)}." for f in self._faults]
        return said + unread[:1]

    def _last_test_run(self) -> Result | None:
        world = self._world
        if not (world and any(row.get("is_command") for row in world.rows)):
            return None
        try:
            found, latest = receipt.last_test_run(world), world.turns()[:1]
        except doubts.Unreadable:
            return None
        if not found:
            return None
        step = found[0].step
        if step.outcome == RUNNING:
            self.stays_open = True
            return None
        # One of an earlier turn is news only if it has ended during this one.
        is_news = step in latest[0] or open_work.ended(step) > open_work.started(latest[0][0])
        self._marks.append(mark := checksum(f"{step.call} {step.timestamp} {step.text}"))
        return found if is_news and mark not in self._told else None

    def log_outcomes(self, event: Event, world: World) -> None:
        """Call it when the turn does end, between `log_git_refusals` and `note`."""
        notes, book = self._notes, self._book
        had_blocks = notes.unaccounted(journal.BLOCK) or notes.unaccounted(journal.WARNED)
        if (had_blocks or self._refused_by_git) and not (
            self._world and self._world.is_still_at_work()
        ):
            said = judge(book, [Reply(event.reply)], world)  # a second reply is never blocked
            broken = self._owed | {each.rule.key for each in said if each.outcome == verdict.BLOCK}
            outcomes.record(book, event, notes, self._world, broken, self._refused_by_git)

    def note(self, is_sent_back: bool) -> None:
        if self.stays_open and not is_sent_back:
            self._notes.note(journal.TOLD, marks=self._marks + list(map(_mark, self.verdicts)))
        elif not is_sent_back:
            self._notes.settle()
        elif not self.stays_open and self._notes.exists:
            self._notes.note(journal.SENT_BACK)


def _mark(found: Verdict) -> int:
    return checksum(f"{found.rule.key} {found.step.call} {found.rel} {found.why}")
