"""The graph's database, as both its readers and the replay of the log use it."""

from __future__ import annotations

from epitype.base.sqlite import sqlite3
from epitype.base.startup import Any
from epitype.facts import names
from epitype.search.corpus import Corpus


class Tables:
    def __init__(self, path: str) -> None:
        self.connection = sqlite3.connect(path, timeout=5.0, isolation_level=None)
        self.corpus = Corpus(self.connection)

    def rows(self, query: str, *parameters: object) -> list[Any]:
        return self.connection.execute(query, parameters).fetchall()

    def node_named(self, pool: str, name: str) -> tuple[int, bool] | None:
        """The node that a name leads to, and whether the name is only its alias."""
        query = "SELECT node, is_alias FROM names WHERE pool = ? AND name = ? ORDER BY is_alias"
        return next(iter(self.rows(query, pool, names.fold(name))), None)
