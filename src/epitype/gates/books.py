"""Whose rules a file falls under. A nested repository without any has the enclosing one's."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.startup import Callable, Iterable
from epitype.hosts.steps import Write
from epitype.rules.rulebook import Rulebook
from epitype.vault import places
from epitype.vault.vaults import Scope


class Books:
    def __init__(self, here: Rulebook, load: Callable[[Scope], Rulebook]) -> None:
        self._here = here.scope
        self._load = load
        self._by_checkout = {here.scope.project.checkout: here}
        self._by_folder: dict[str, Rulebook] = {}

    def sort(self, writes: Iterable[Write]) -> dict[Rulebook, list[Write]]:
        """A write through a symlink falls under the rules of both its names."""
        found: dict[Rulebook, list[Write]] = {}
        for write in writes:
            paths = [os.path.realpath(write.path)]
            if files.relative_to(write.path, self._here.project.checkout):
                paths.append(write.path)
            for book in dict.fromkeys(self._in(os.path.dirname(path)) for path in paths):
                found.setdefault(book, []).append(write)
        return found

    def _in(self, folder: str) -> Rulebook:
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
