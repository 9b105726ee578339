"""The Stop gate on what a turn did: it is watched at each tool call, and judged at its end."""

from __future__ import annotations

from epitype.base import outages
from epitype.base.startup import Iterator, Sequence
from epitype.gates import deeds, engine, journal
from epitype.gates.journal import Journal
from epitype.hosts.base import Event
from epitype.hosts.steps import Command, Step
from epitype.rules import checks
from epitype.rules.checks.check import Judgement
from epitype.rules.rulebook import Rulebook
from epitype.rules.turn import Deed, Message, Turn

_LONGEST_SCRIPT = 1024 * 1024


def watch(book: Rulebook, notes: Journal, steps: list[Step]) -> None:
    """Note what Stop will need to know about steps that are about to be taken."""
    script = "\n".join(step.text for step in steps if isinstance(step, Command))
    suspects = book.suspects(script) if len(script) <= _LONGEST_SCRIPT else []
    done = list(deeds.of(steps, book.scope.project)) if suspects else []
    awaiting = [
        [rule.key, field]
        for rule, field, _ in suspects
        if any(checks.get(field).awaits(rule, deed) for deed in done)
    ]
    if awaiting:
        notes.note(journal.AWAITS, by=awaiting)
    runs = [deed.run for deed in done if deed.run]
    committing = [run.cwd for run in runs if awaiting and run.is_git("commit")]
    for folder in set(committing):
        from epitype.gates.commits import reflog

        place = {"folder": folder, "entries": len(reflog(folder))}
        notes.note(journal.COMMITS, **place, count=committing.count(folder))
    for run in runs:
        from epitype.gates import leftovers

        leftovers.watch(book, notes, run, suspects)


def judge(book: Rulebook, notes: Journal, event: Event) -> list[Judgement]:
    awaiting = {tuple(pair) for row in notes.open_rows(journal.AWAITS) for pair in row["by"]}
    suspects = [
        (rule, field, rule.entries(field))
        for key, field in sorted(awaiting)
        if (rule := book.decisions.get(key)) and field in rule.checks
    ]
    found = _ask(book, suspects, _LiveTurn(book, notes, event))
    if copies := notes.open_rows(journal.COPY):
        from epitype.gates import leftovers

        found += leftovers.judge(book, copies)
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


def _ask(book: Rulebook, suspects: engine.Suspects, turn: Turn) -> list[Judgement]:
    return engine.ask(book, suspects, lambda check, *asked: check.judge_turn(*asked, turn))


class _LiveTurn(Turn):
    """The transcript and git are opened only when a check asks, and then once."""

    def __init__(self, book: Rulebook, notes: Journal, event: Event) -> None:
        self._book = book
        self._notes = notes
        self._event = event
        self._read: list[list[Deed]] = []
        self._unread = self._turns()
        self._made: list[Message] | None = None

    def history(self) -> Iterator[Sequence[Deed]]:
        yield from self._read
        for turn in self._unread:
            self._read.append(turn)
            yield turn

    def _turns(self) -> Iterator[list[Deed]]:
        from epitype.base import git
        from epitype.hosts import history

        project = self._book.scope.project
        try:
            for steps in history.turns(self._event):
                done = list(deeds.of(steps, project))
                rels = [deed.rel for deed in done if deed.rel and project.in_git]
                ignored = git.ignored(project.checkout, rels)
                yield [deed for deed in done if deed.rel not in ignored]
        except OSError as error:
            outages.record(self._book.scope.home, "unreadable-turn", f"No step was owed: {error}")

    def messages(self) -> Sequence[Message]:
        from epitype.gates import commits

        if self._made is None:
            done, marks = next(self.history(), ()), self._notes.open_rows(journal.COMMITS)
            self._made = [*commits.made(marks, done), *commits.pull_request(done)]
        return self._made

    def asks_owner(self) -> bool:
        from epitype.language.prose import asks_owner

        return asks_owner(self._event.reply)
