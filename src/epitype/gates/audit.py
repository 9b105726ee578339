"""The gates without an agent: what `check` finds in files and diffs, and what it cannot judge."""

from __future__ import annotations

import os

from epitype import checks
from epitype.base import files
from epitype.base.projects import Project
from epitype.checks.check import Judgement
from epitype.gates import turn, write
from epitype.gates.diff import Diff, WholeFiles
from epitype.hosts.steps import Write
from epitype.rules.rulebook import Rulebook
from epitype.rules.turn import Deed, Turn


class Audit:
    """`book` alone judges if `is_only`. Otherwise a file has the rules that a hook gives it."""

    def __init__(self, book: Rulebook, is_only: bool) -> None:
        self._book = book
        self._is_only = is_only
        self._books = write.Books(book, lambda scope: Rulebook.load(scope.with_team()))
        self.unjudged: dict[tuple[str, str], None] = {}  # each place, and why

    def of_files(self, paths: list[str], explain: bool) -> list[Judgement]:
        """With `explain`, the mentions that pass too."""
        batch = WholeFiles(list(map(os.path.realpath, paths)))
        return list(self._by_line(batch, explain).values())

    def of_diffs(self, diffs: list[Diff]) -> list[Judgement]:
        """What every one of `diffs` shows."""
        first, *others = (self._by_line(each, explain=False) for each in diffs)
        found = [each for line, each in first.items() if all(line in other for other in others)]
        paths = set.intersection(*({each.path for each in diff.writes} for diff in diffs))
        checkout = self._book.scope.project.checkout
        rels = sorted(files.relative_to(path, checkout) or "" for path in paths)
        return found + self.of_turn(Turn([Deed(rel) for rel in rels]), "".join(rels[:1]))

    def of_turn(self, known: Turn, place: str) -> list[Judgement]:
        found = turn.judge_known(self._book, known, place)
        self.note_skipped(self._book, place)
        return found

    def note_skipped(self, book: Rulebook, place: str) -> None:
        for rule, pattern in book.skipped:
            self.unjudged[place, f"the pattern `{pattern}` of {rule.key} ran out of time"] = None
        book.skipped.clear()

    def _by_line(self, batch: WholeFiles, explain: bool) -> dict[tuple[str, int, str], Judgement]:
        found: list[Judgement] = []
        for each in batch.writes:
            book, checkout = self._book_for(each)
            found += write.explain(book, batch, each, checkout) if explain else ()
            found += write.judge(book, batch, each, checkout)
            rel = files.relative_to(each.path, checkout) or each.path
            self.note_skipped(book, rel)
            if each.path in batch.unread and _reads(book, rel):
                self.unjudged[rel, batch.unread[each.path]] = None
        return {(each.rel, each.line, each.rule.key): each for each in found}

    def _book_for(self, each: Write) -> tuple[Rulebook, str]:
        """The rules for a file, and the checkout from which its path starts."""
        if files.relative_to(each.path, self._book.scope.project.checkout) is None:
            return self._book, Project(os.path.dirname(each.path)).checkout
        book = self._book if self._is_only else self._books.for_file(each.path)
        return book, book.scope.project.checkout


def _reads(book: Rulebook, rel: str) -> bool:
    """Whether any rule is about this file's text."""
    return any(
        check.shows_in == "files" and check.fails_without_author
        for rule in book.decisions.values()
        if rule.covers(rel)
        for check in map(checks.get, rule.checks)
    )
