"""The Stop gate on what a turn did: it is watched at each tool call, and judged at its end."""

from __future__ import annotations

import os

from epitype import checks
from epitype.base import dates, git, globs, outages
from epitype.base.projects import find_checkout
from epitype.base.startup import Iterator, Sequence
from epitype.checks.check import Judgement
from epitype.gates import commits, deeds, engine, journal, leftovers
from epitype.gates.journal import Journal
from epitype.hosts import history
from epitype.hosts.base import Event
from epitype.hosts.steps import REFUSED, Command, Step
from epitype.language import closing
from epitype.rules.candidates import Suspects
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.rules.turn import Deed, Message, Turn

_LONGEST_SCRIPT = 1024 * 1024


def watch(book: Rulebook, notes: Journal, steps: list[Step]) -> None:
    """Note what Stop will need to know about steps that are about to be taken."""
    script = "\n".join(step.text for step in steps if isinstance(step, Command))
    if len(script) > _LONGEST_SCRIPT:
        return
    project = book.scope.project
    owing, guarding = (
        book.suspects(script, "turn"),
        book.suspects(script, "write") if script else [],
    )
    done = list(deeds.of(steps, project)) if owing or guarding else []
    # A project's rule has no say in a repository elsewhere.
    own = [d for d in done if not d.run or deeds.place_of(d.run.path("_"), project)[1]]
    awaiting = [
        [rule.key, field]
        for rule, field, _ in owing
        if any(checks.get(field).awaits(rule, d) for d in (own if book.is_local(rule) else done))
    ]
    if awaiting:
        notes.note(journal.AWAITS, by=awaiting)
    runs = [deed.run for deed in done if deed.run]
    # The folder may be one that only the shell can name, as in `cd "$root"`.
    committing = [find_checkout(r.cwd) or r.cwd for r in runs if awaiting and r.is_git("commit")]
    for folder in set(committing):
        place = {"folder": folder, "entries": len(commits.reflog(folder))}
        notes.note(journal.COMMITS, **place, count=committing.count(folder))
    for run in runs if guarding else ():
        leftovers.watch(book, notes, run, guarding, script)


def judge(book: Rulebook, notes: Journal, event: Event) -> list[Judgement]:
    awaiting = {tuple(pair) for row in notes.open_rows(journal.AWAITS) for pair in row["by"]}
    suspects = [
        (rule, field, rule.entries(field))
        for key, field in sorted(awaiting)
        if (rule := book.decisions.get(key)) and field in rule.checks
    ]
    turn = _LiveTurn(book, notes, event)
    found = _ask(book, suspects, turn)
    if found or not all(turn.shows_cause(rule, field) for rule, field, _ in suspects):
        event.await_record()
        turn = _LiveTurn(book, notes, event, is_close=True)
        found = _ask(book, suspects, turn)
    if copies := notes.open_rows(journal.COPY):
        found += leftovers.judge(book, copies, turn.refused())
    return found


def judge_known(book: Rulebook, turn: Turn, place: str = "") -> list[Judgement]:
    """Outside an agent, where the files of a diff or a commit's message are all that is known."""
    suspects = [
        (rule, field, rule.entries(field))
        for rule in book.decisions.values()
        for field in rule.checks
        if checks.get(field).judges_diffs
    ]
    found = _ask(book, suspects, turn)
    for each in found:
        each.rel = place
    return found


def _ask(book: Rulebook, suspects: Suspects, turn: Turn) -> list[Judgement]:
    return engine.ask(book, suspects, lambda check, *asked: check.judge_turn(*asked, turn))


class _LiveTurn(Turn):
    """The transcript is opened only when a check asks, and then once.

    Git is asked which changes count only in a close look, taken when something seems to be owed.
    """

    def __init__(
        self, book: Rulebook, notes: Journal, event: Event, is_close: bool = False
    ) -> None:
        self._book = book
        self._notes = notes
        self._event = event
        self._is_close = is_close
        self._read: list[list[Step]] = []
        self._unread = self._turns()
        self._done: dict[int, list[Deed]] = {}
        self._made: list[Message] | None = None

    def shows_cause(self, rule: Rule, field: str) -> bool:
        return any(checks.get(field).awaits(rule, deed) for deed in next(self.history(), ()))

    def history(self) -> Iterator[Sequence[Deed]]:
        project = self._book.scope.project
        for age, steps in enumerate(self._steps()):
            if age not in self._done:
                done = list(deeds.of(steps, project))
                self._done[age] = deeds.lasting(done, project) if self._is_close else done
            yield self._done[age]

    def _steps(self) -> Iterator[list[Step]]:
        yield from self._read
        for steps in self._unread:
            self._read.append(steps)
            yield steps

    def _turns(self) -> Iterator[list[Step]]:
        try:
            yield from history.turns(self._event)
        except OSError as error:
            outages.record(self._book.scope.home, "unreadable-turn", f"No step was owed: {error}")

    def refused(self) -> list[str]:
        steps = next(self._steps(), [])
        return [s.text for s in steps if isinstance(s, Command) and s.outcome == REFUSED]

    def touched(self, wanted: Sequence[str]) -> bool:
        project, steps = self._book.scope.project, next(self._steps(), [])
        start = dates.parse_or_none(steps[0].timestamp) if steps else None
        if not (self._is_close and start and project.in_git):
            return False
        rels = git.listed(project.checkout)
        paths = (os.path.join(project.checkout, r) for r in rels if globs.matches_any(wanted, r))
        return any(os.path.exists(path) and os.path.getmtime(path) >= start for path in paths)

    def messages(self) -> Sequence[Message]:
        if self._made is None:
            done, marks = next(self.history(), ()), self._notes.open_rows(journal.COMMITS)
            self._made = [*commits.made(marks, done), *commits.pull_request(done)]
        return self._made

    def asks_owner(self) -> bool:
        return closing.asks_owner(self._event.reply)
