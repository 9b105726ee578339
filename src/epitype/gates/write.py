"""The write gate. The hook, `check` and the backtest all judge a change here."""

from __future__ import annotations

import os

from epitype.base.startup import Callable, Iterator
from epitype.checks.check import Check, Judgement
from epitype.gates import engine
from epitype.hosts.steps import Write
from epitype.rules.change import Batch, Change
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.vault import places
from epitype.vault.vaults import Scope

MAX_WRITE_CHARS = 8 * 1024 * 1024


class Books:
    """Whose rules a file falls under. A nested repository without any has the enclosing one's."""

    def __init__(self, here: Rulebook, load: Callable[[Scope], Rulebook]) -> None:
        self._here = here.scope
        self._load = load
        self._by_checkout = {here.scope.project.checkout: here}
        self._by_folder: dict[str, Rulebook] = {}

    def for_file(self, path: str) -> Rulebook:
        folder = os.path.dirname(os.path.realpath(path))
        if folder not in self._by_folder:
            around = map(self._book_of, places.scopes_around(self._here, folder))
            book = next(around)
            if book.catalogs and not book.has_own_decisions:  # a paused project has no catalogs
                book = next((outer for outer in around if outer.has_own_decisions), book)
            self._by_folder[folder] = book
        return self._by_folder[folder]

    def _book_of(self, scope: Scope) -> Rulebook:
        if scope.project.checkout not in self._by_checkout:
            self._by_checkout[scope.project.checkout] = self._load(scope)
        return self._by_checkout[scope.project.checkout]


def judge(book: Rulebook, batch: Batch, write: Write, checkout: str = "") -> list[Judgement]:
    """`write` is one of `batch`. Paths start at `checkout`, by default the book's own."""
    changes = batch.changes(write, checkout or book.scope.project.checkout)
    return [each for change in changes for each in _judge(book, change)]


def explain(book: Rulebook, batch: Batch, write: Write, checkout: str) -> list[Judgement]:
    """The mentions in `write` that pass, each with the reason."""
    change = Change(batch, write, checkout, write.path)
    exemption = "a note in a vault" if _is_note(book, change) else ""

    def passes(check: Check, rule: Rule, entries: list[str]) -> Iterator[Judgement]:
        outside = "" if rule.covers(change.rel) else "outside the rule's paths"
        for found in check.mentions(rule, entries, change):
            found.why = exemption or outside or found.why
            if found.why:
                yield found

    suspects = book.suspects(change.first_look()[:MAX_WRITE_CHARS], "write")
    return engine.ask(book, suspects, passes, change.rel)


def _is_note(book: Rulebook, change: Change) -> bool:
    vaults = [*book.scope.vaults, book.scope.team]
    return any(vault and vault.holds_note(change.path) for vault in vaults)


def _judge(book: Rulebook, change: Change) -> list[Judgement]:
    text = f"{change.rel}\n{change.first_look()[:MAX_WRITE_CHARS]}"
    suspects = [each for each in book.suspects(text, "write") if each[0].covers(change.rel)]
    if not suspects or _is_note(book, change):
        return []  # a note may mention anything
    return engine.ask(
        book,
        suspects,
        lambda check, rule, entries: check.judge_change(rule, entries, change),
        change.rel,
    )
