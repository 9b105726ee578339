"""The live world at Stop: all the work since the last Stop that settled it, as one turn."""

from __future__ import annotations

import os
from itertools import chain

from epitype.base import dates, errors, git, globs, head
from epitype.base.jsonio import Json
from epitype.base.projects import find_checkout
from epitype.base.startup import TYPE_CHECKING, Iterable, Iterator, Sequence
from epitype.gates import journal
from epitype.gates.worlds import (
    commits,
    fingerprints,
    recounts,
    shell_changes,
    snapshots,
    undone,
    watch,
)
from epitype.gates.worlds.live import LiveWorld
from epitype.hosts import history
from epitype.hosts.steps import FAILED, REFUSED, RUNNING, Command, Step, Write
from epitype.runners import naming, tests
from epitype.turns import actions, written
from epitype.turns.actions import Action, FileChanged, Message, Ran, Recount
from epitype.turns.doubts import Unreadable

if TYPE_CHECKING:
    from epitype.gates.journal import Journal
    from epitype.gates.worlds.shell_changes import ShellChange
    from epitype.hosts.base import Event
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.actions import Counter
    from epitype.turns.change import KnownWrite

_MOST_TURNS = 20
_ROUNDING = 0.002  # a transcript's times are cut to the millisecond


def started(step: Step) -> float:
    return dates.of_utc_stamp(step.timestamp) or 0.0


def ended(step: Step) -> float:
    return (dates.of_utc_stamp(step.ended) or float("inf")) + _ROUNDING


class OpenWork(LiveWorld):
    """`is_blind` if the hooks could note nothing, so that only the transcript is known."""

    def __init__(
        self, book: Rulebook, event: Event, notes: Journal, is_at_work: bool, is_blind: bool
    ) -> None:
        super().__init__(book, event, {})
        self._is_at_work = is_at_work
        self._notes = notes
        self._is_blind = is_blind
        self.rows = notes.open_rows(journal.STEP)
        self.faults = [fault for row in self.rows for fault in row.get("faults", ())]
        self._row_of: dict[Step, Json] = {}
        self._open: list[list[Step]] | None = None  # newest first
        self._older: Iterator[list[Step]] = iter(())
        self._actions: list[Action] | None = None
        self._changes: list[ShellChange] | None = None

    # The session.

    def turns(self) -> list[list[Step]]:
        """The host's own, newest first."""
        if self._open is None:
            self.event.await_record()
            try:
                self._open = list(self._read_back())
            except OSError as error:
                raise Unreadable(f"the transcript cannot be read ({error})") from None
        return self._open

    def _read_back(self) -> Iterator[list[Step]]:
        since, settled = self.rows[0]["at"] if self.rows else float("inf"), self._notes.settled_at
        self._older = history.turns(self.event)
        for _, turn in zip(range(_MOST_TURNS), self._older, strict=False):
            done = [step for step in turn if settled and ended(step) < settled]
            yield [step for step in turn if step not in done] if done else turn
            if next(filter(None, map(started, turn)), 0.0) <= since:
                self._older = chain([done] if done else [], self._older)
                return

    def turn(self) -> Sequence[Step]:
        self._turn = self._turn or [step for turn in reversed(self.turns()) for step in turn]
        return self._turn

    def earlier_turns(self) -> Iterable[Sequence[Step]]:
        self.turns()
        for age in range(_MOST_TURNS):
            if age == len(self._earlier):
                self._earlier = [*self._earlier, next(self._older, [])]
            yield self._earlier[age]

    def is_still_at_work(self) -> bool:
        if not self._is_at_work or self.event.has_background_agents:
            return self._is_at_work
        try:
            running = [ran.run for ran in self.ran() if ran.step.outcome == RUNNING]
        except Unreadable:
            return True
        programs = list(filter(naming.may_test, running))
        return not (programs and all(map(naming.serves, programs)))

    def row_of(self, step: Step) -> Json:
        """What the hook noted before a step; empty if it did not see it."""
        if step not in self._row_of:
            mark, end = watch.mark_of(step), ended(step)
            alike = [row for row in self.rows if row["mark"] == mark and row["at"] <= end]
            same = [row for row in alike if step.call == row["call"] != ""]
            self._row_of[step] = (same or alike or [{}])[-1]
        return self._row_of[step]

    def branch_before(self, step: Step, checkout: str) -> str:
        noted = self.row_of(step).get("branches", {}).get(checkout)
        return super().branch_before(step, checkout) if noted is None else str(noted)

    # What changed.

    def actions(self) -> list[Action]:
        if self._actions is None:
            self._actions = self._without_undone(super().actions())
        return self._actions

    def edited_by(self, ran: Ran) -> Iterable[str]:
        if not self.row_of(ran.step):  # of an earlier turn, or no hook saw it
            return () if written.has_failed(ran) else super().edited_by(ran)
        changes = self._shell_changes() if ran.run.edits_by_hand else ()
        return [each.path for each in changes if each.ran is ran and each.is_edit]

    def left_behind(self) -> list[KnownWrite]:
        if self._is_blind and any(ran.run.edits_by_hand for ran in self.ran()):
            raise Unreadable("what its shell commands changed could not be noted")
        return shell_changes.standing(changes) if (changes := self._shell_changes()) else []

    def _shell_changes(self) -> list[ShellChange]:
        if self._changes is None:
            is_watched = any("named" in row for row in self.rows)
            self._changes = list(self._attribute()) if is_watched else []
        return self._changes

    def _attribute(self) -> Iterator[ShellChange]:
        noted = ((self.row_of(step), step) for step in self.turn() if isinstance(step, Command))
        watched = {row["at"]: (row, step) for row, step in noted if "named" in row}

        def going_on_at(moment: float) -> list[float]:
            """A host may fire the hooks of several calls first, and only then run them."""
            known = ((at, step) for at, (_, step) in watched.items() if step.ended)
            return [at for at, step in known if at < moment < ended(step)]

        looks = watch.snapshots_for(self.book, self._notes)
        looks.close(even_if_closed=bool(going_on_at(looks.taken_at)))
        for around in self._notes.open_rows(journal.CHANGED):
            self.faults += around["faults"]
            steps = {*around["steps"], *going_on_at(around.get("since", 0))}
            for row, step in (watched[at] for at in sorted(steps) if at in watched):
                runs = self.runs_of(step)
                programs = [ran for ran in runs if self._may_generate(ran)]
                yield from shell_changes.attributed(
                    around["files"], runs, programs, row["named"], ended(step)
                )

    def _may_generate(self, ran: Ran) -> bool:
        return ran.run.is_generator and not tests.is_test_run(ran.step, ran.run, self.read)

    def _without_undone(self, done: list[Action]) -> list[Action]:
        held = [(row["at"], *each) for row in self.rows for each in row.get("was", {}).items()]
        held += [
            (self.row_of(each.ran.step)["at"], self.real(each.path), each.noted["was"])
            for each in self._shell_changes()
        ]
        return undone.without(done, sorted(held), ended)

    def ignored(self, changes: Sequence[FileChanged]) -> set[FileChanged]:
        """What git ignores, and the removal of a file that it never had."""
        idle = {
            self.real(each.path)
            for each in self._shell_changes()
            if not (each.noted["is"] or each.noted["was_tracked"])
        }
        return super().ignored(changes) | {e for e in changes if e.path in idle}

    def may_have_recounts(self) -> bool:
        return self._is_blind or any("counts" in row or "named" in row for row in self.rows)

    def recounts(self, count: Counter) -> list[Recount]:
        if self._is_blind:
            if any(isinstance(each, FileChanged) for each in self.actions()):
                raise Unreadable("what its files held could not be noted")
            return []
        noted: dict[float, list[recounts.Noted]] = {}  # by when the step's hook ran
        for step in self.turn():
            if isinstance(step, Write) and step.outcome not in (FAILED, REFUSED):
                counts = (row := self.row_of(step)).get("counts", ())
                noted[row.get("at", 0)] = [(step, path, old, new) for path, old, new in counts]
        for change in self._shell_changes():
            step, at = change.ran.step, self.row_of(change.ran.step)["at"]
            noted.setdefault(at, []).append((step, change.path, *change.counts()))
        in_order = (each for at in sorted(noted) for each in noted[at])
        found = [
            Recount(step, each.checkout, each.rel, gained)
            for step, path, gained in recounts.gains(in_order, count)
            for each in self.changes_to(step, [path] if gained else [])
        ]
        # The owner's new test is lost for good, so it counts though git never had it.
        return actions.without_ignored(found, super().ignored)

    def generated(self, wanted: Sequence[str], checkout: str) -> bool:
        programs = [ran for ran in self.ran() if self._may_generate(ran)]
        with_git = {ran.step for ran in programs if ran.run.program == "git"}
        steps = {ran.step for ran in programs if ran.run.program != "git" and started(ran.step)}
        if not steps:
            return False
        try:
            unsaved, committed = _changed_since(checkout, min(map(started, steps)))
        except errors.UsageError as error:
            raise Unreadable(str(error)) from None
        # Git sets the time of each file that it checks out, without changing a thing.
        return any(
            started(step) <= fingerprints.changed_at(status) <= ended(step)
            for rels, among in ((unsaved, steps), (committed, steps - with_git))
            for rel in rels
            if globs.matches_any(wanted, rel)
            and (status := fingerprints.status_of(os.path.join(checkout, rel)))
            for step in among
        )

    # What was committed.

    def messages(self) -> list[Message]:
        if not (self._is_blind or any(row.get("may_commit") for row in self.rows)):
            return []
        by_tree: dict[str, dict[Step, Ran]] = {}
        for ran in self.ran():
            is_able = ran.run.program == "git" or ran.run.is_generator
            if is_able and (tree := find_checkout(os.path.realpath(ran.run.cwd))):
                by_tree.setdefault(tree, {}).setdefault(ran.step, ran)
        try:
            made = [each for tree, steps in by_tree.items() for each in self._made_in(tree, steps)]
        except errors.UsageError as error:
            raise Unreadable(str(error)) from None
        return made + self.pull_request()

    def _made_in(self, tree: str, steps: dict[Step, Ran]) -> Iterator[Message]:
        marks = [row["moves"][tree] for row in self.rows if tree in row.get("moves", ())]
        starts = {step: self.row_of(step).get("moves", {}).get(tree) for step in steps}
        length, last = head.moves(tree)
        if not length or all(start and start[0] == length for start in starts.values()):
            return
        moves = commits.reflog(tree, length)
        exact = {count - 1: at for count, at in [(length, last), *reversed(marks)] if at}
        made: dict[commits.ReflogEntry, Step] = {}
        for at, move in enumerate(moves):
            when = exact.get(move.number, move.at)
            for step, start in starts.items():
                is_after = move.number >= start[0] if start else when >= int(started(step)) > 0
                if is_after and when <= ended(step) and self._may_commit(step):
                    made |= {move: step} if commits.is_worded(move, moves[:at]) else {}
        if made:
            is_ours = any(ran.is_in_project for ran in steps.values())
            yield from commits.messages(tree, made, moves, is_ours, head.branch(tree))

    def _may_commit(self, step: Step) -> bool:
        """The owner may commit while the tests run, or a build, or a server."""
        runs = self.runs_of(step)
        programs = (ran.run for ran in runs if step.outcome != RUNNING and self._may_generate(ran))
        return any(ran.run.is_git("commit") for ran in runs) or not all(
            map(naming.is_routine, programs)
        )

    def text_given_to(self, reader: Ran, path: str) -> str | None:
        from_steps = super().text_given_to(reader, path)
        return from_steps or self.read(path) or watch.kept_body(self._notes, path)


def _changed_since(checkout: str, moment: float) -> tuple[Iterable[str], Iterable[str]]:
    """The files that are not committed, and those of the commits since."""
    if not find_checkout(checkout):
        found = snapshots.files_under(checkout, snapshots.MOST_FILES)
        return [os.path.relpath(path, checkout).replace(os.sep, "/") for path in found], ()
    commit, unsaved = git.changes(checkout)
    listing = ("log", "-z", f"--since=@{int(moment)}", "--format=", "--name-only")
    return unsaved, git.names(checkout, *listing) if commit else ()
