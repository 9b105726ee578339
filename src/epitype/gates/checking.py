"""What `check` finds in files, diffs and messages, and what it could not judge."""

from __future__ import annotations

import os

from epitype import checks
from epitype.base import files
from epitype.gates import at_writes
from epitype.gates.books import Books
from epitype.gates.diff import Diff, WholeFiles
from epitype.gates.judge import judge
from epitype.gates.verdict import OUTCOMES, PASS, Verdict
from epitype.gates.worlds.checkout import CheckoutWorld
from epitype.hosts.steps import Reply, Step, TurnEnd, Write
from epitype.rules.rulebook import Rulebook
from epitype.turns.actions import Message
from epitype.turns.doubts import TooSlow
from epitype.turns.moments import WRITE


class Checking:
    """`book` alone judges if `is_only`. Otherwise a file has the rules that a hook gives it."""

    def __init__(self, book: Rulebook, is_only: bool) -> None:
        self._book = book
        self._project = book.scope.project
        self._is_only = is_only
        self._books = Books(book, lambda scope: Rulebook.load(scope.with_team()))
        self.unjudged: dict[tuple[str, str], None] = {}  # each place, and why

    def of_files(self, paths: list[str], explain: bool, all_new: bool = False) -> list[Verdict]:
        """With `explain`, the mentions that pass too."""
        changed = WholeFiles(list(map(os.path.realpath, paths)), all_new)
        return list(self._by_line(changed, explain).values())

    def of_diffs(self, diffs: list[Diff]) -> list[Verdict]:
        """What every one of `diffs` shows."""
        first, *others = (self._by_line(each, explain=False) for each in diffs)
        found = [each for line, each in first.items() if all(line in other for other in others)]
        touched = ({p for w in diff.writes for p in (w.path, w.source) if p} for diff in diffs)
        paths = {p for p in set.intersection(*touched) if not at_writes.is_note(self._book, p)}
        whole, *again = (self._as_turn(diff, paths) for diff in diffs)
        shown = [{(each.rule, each.check) for each in other} for other in again]
        return found + [v for v in whole if all((v.rule, v.check) in other for other in shown)]

    def _as_turn(self, diff: Diff, paths: set[str]) -> list[Verdict]:
        shared = (each for each in diff.writes if paths & {each.path, each.source})
        turn = sorted(shared, key=lambda each: each.path, reverse=True)  # the last is the cause
        return self._told(TurnEnd(), CheckoutWorld(self._project, turn=turn), "the diff")

    def of_message(self, text: str, rels: list[str], place: str) -> list[Verdict]:
        message = Message(text, "the message", end := TurnEnd(), self._project.checkout, rels=rels)
        return self._told(end, CheckoutWorld(self._project, messages=[message]), place)

    def of_reply(self, text: str) -> list[Verdict]:
        return self._told(Reply(text), CheckoutWorld(self._project), "the reply")

    def _told(self, step: Step, world: CheckoutWorld, place: str) -> list[Verdict]:
        found = judge(self._book, [step], world)
        self._note_slow(found, place)
        return [each for each in found if each.why and not each.doubt]

    def _note_slow(self, verdicts: list[Verdict], place: str = "") -> None:
        for each in verdicts:
            if isinstance(each.doubt, TooSlow):
                self.unjudged[place or each.rel, each.why] = None

    def _by_line(self, changed: WholeFiles, explain: bool) -> dict[object, Verdict]:
        found: list[Verdict] = []
        for book, writes in self._sorted(changed.writes).items():
            world = CheckoutWorld(book.scope.project, changed)
            for write in writes if explain else ():
                found += at_writes.explain(book, write, world)
            verdicts = judge(book, writes, world)
            found += (each for each in verdicts if each.outcome != PASS)
            self._note_slow(verdicts)
            for path in changed.unread.keys() & {write.path for write in writes}:
                rel = files.relative_to(path, world.checkout_of(path)) or path
                if any(r.covers(rel) and checks.get(n).reads_text for r, n in book.at(WRITE)):
                    self.unjudged[rel, changed.unread[path]] = None
        return one_per_line(found)

    def _sorted(self, writes: list[Write]) -> dict[Rulebook, list[Write]]:
        own: list[Write] = []
        others: list[Write] = []
        for write in writes:
            is_outside = files.relative_to(write.path, self._project.checkout) is None
            (own if self._is_only or is_outside else others).append(write)
        found = self._books.sort(others)
        return found | {self._book: found.get(self._book, []) + own}


def one_per_line(verdicts: list[Verdict]) -> dict[object, Verdict]:
    """The gravest for each place and key. Of equals the last, in the place of the first."""
    found: dict[object, Verdict] = {}
    for each in verdicts:
        place = each.rel, each.line, each.rule.key, each.moment == WRITE or each.check
        if OUTCOMES.index(each.outcome) <= OUTCOMES.index(found.get(place, each).outcome):
            found[place] = each
    return found
