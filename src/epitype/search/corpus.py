"""Documents in an SQLite FTS5 table, with what ranking needs. Cards and facts both use it."""

from __future__ import annotations

from collections import Counter
from itertools import compress
from math import log

from epitype.base.sqlite import sqlite3
from epitype.base.startup import Mapping
from epitype.search import tokens

SCHEMA = """
CREATE TABLE documents (id INTEGER PRIMARY KEY, head TEXT, terms TEXT, counts BLOB, length INTEGER);
CREATE TABLE frequencies (term TEXT PRIMARY KEY, documents INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE VIRTUAL TABLE postings USING fts5(
    terms, content='', tokenize='ascii', detail=none, columnsize=0
);
CREATE VIRTUAL TABLE vocabulary USING fts5vocab(postings, row);
INSERT INTO postings (postings, rank) VALUES ('hashsize', 8000000);
"""

Condition = tuple[str, tuple[object, ...]]
# Its id, its head's terms, all its distinct terms, a byte for each with its count in the body,
# and the body's length in terms.
Document = tuple[int, str, str, bytes, int]

_FEW_DOCUMENTS = 60  # reading them all is quicker than choosing
_FEW_TERMS = 12  # searching a document for each is quicker than splitting it
_MAX_LISTS = 32
_MAX_FORMS = 30
_FREQUENCY_BUDGET = 1_000
_MAX_CONJUNCTS = 4


class Corpus:
    """Writers call `flush` before they commit.

    `only` is an SQL condition on `postings.rowid`, with its parameters, that narrows the
    candidates.
    """

    def __init__(
        self, connection: sqlite3.Connection, only: Condition = ("1", ()), breadth: int = 30
    ) -> None:
        self._breadth = breadth  # how many candidates to rank
        self._only = only
        self.connection = connection
        self._changes: dict[str, int] | None = None  # in frequencies, since the last flush
        self._was_empty = False
        self._size_change = self._postings_change = 0

    def get_meta(self, key: str) -> int:
        row = self.connection.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return int(row[0]) if row else 0

    def set_meta(self, key: str, value: int) -> None:
        self.connection.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))

    @property
    def size(self) -> int:
        return self.get_meta("documents")

    @property
    def postings(self) -> int:
        """The distinct terms of each document, added up."""
        return self.get_meta("postings")

    def add(self, document: int, head: str, body: str = "") -> None:
        """Index a document. `head` is what it is about: a card's name and description."""
        about, said = tokens.terms(head), tokens.terms(body)
        counts = Counter(dict.fromkeys(about, 0))
        counts.update(said)
        text = " ".join(counts)
        try:
            capped = bytes(counts.values())
        except ValueError:  # rare, and capping every count is slow
            capped = bytes(min(count, 255) for count in counts.values())
        self._count(text, 1)
        row = document, " ".join(about), text, capped, len(said)
        self.connection.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?)", row)
        if not self._was_empty:
            self.connection.execute(
                "INSERT INTO postings (rowid, terms) VALUES (?, ?)", (document, text)
            )

    def remove(self, document: int) -> None:
        query = "SELECT terms FROM documents WHERE id = ?"
        for (text,) in self.connection.execute(query, (document,)).fetchall():
            self._count(text, -1)
            self.connection.execute("DELETE FROM documents WHERE id = ?", (document,))
            if not self._was_empty:
                self.connection.execute(
                    "INSERT INTO postings (postings, rowid, terms) VALUES ('delete', ?, ?)",
                    (document, text),
                )

    def _count(self, text: str, step: int) -> None:
        if self._changes is None:
            self._was_empty, self._changes = self.size == 0, {}
        self._size_change += step
        self._postings_change += step * (text.count(" ") + 1)
        for term in () if self._was_empty else text.split():
            self._changes[term] = self._changes.get(term, 0) + step

    def flush(self) -> None:
        if self._changes is None:
            return
        if self._was_empty:  # FTS5 lists and counts a whole corpus far faster in one go
            self.connection.execute(
                "INSERT INTO postings (rowid, terms) SELECT id, terms FROM documents ORDER BY id"
            )
            self.connection.execute("INSERT INTO frequencies SELECT term, doc FROM vocabulary")
        changes = sorted(item for item in self._changes.items() if item[1])
        self.connection.executemany(
            "INSERT INTO frequencies VALUES (?, ?)"
            " ON CONFLICT (term) DO UPDATE SET documents = documents + excluded.documents",
            changes,
        )
        self.connection.executemany(
            "DELETE FROM frequencies WHERE term = ? AND documents <= 0",
            [(term,) for term, change in changes if change < 0],
        )
        self.set_meta("documents", self.size + self._size_change)
        self.set_meta("postings", self.postings + self._postings_change)
        self._changes, self._size_change, self._postings_change = None, 0, 0

    def frequencies(self, terms: list[str]) -> dict[str, int]:
        """How many documents hold each of `terms`, for those that any holds."""
        found: dict[str, int] = {}
        for start in range(0, len(terms), 500):
            batch = terms[start : start + 500]
            query = f"SELECT term, documents FROM frequencies WHERE term IN ({placeholders(batch)})"
            found.update(self.connection.execute(query, batch))
        return found

    def starting_with(self, root: str) -> list[tuple[str, int]]:
        """The terms that begin with `root`, and how many documents hold each."""
        query = "SELECT term, documents FROM frequencies WHERE term BETWEEN ? AND ? LIMIT ?"
        return self.connection.execute(query, (root, root + "\U0010ffff", _MAX_FORMS)).fetchall()

    def candidates(self, frequencies: dict[str, int]) -> list[Document]:
        """The documents worth ranking. The work is bounded."""
        condition, parameters = self._only
        size, budget = self.size, _FREQUENCY_BUDGET
        if frequencies and size <= _FEW_DOCUMENTS:
            query = f"SELECT * FROM documents AS postings WHERE {condition}"
            return self.connection.execute(query, parameters).fetchall()
        by_rarity = sorted(frequencies, key=lambda term: (frequencies[term], term))[:_MAX_LISTS]
        promise: dict[int, float] = {}
        while by_rarity and frequencies[by_rarity[0]] <= budget:
            term = by_rarity.pop(0)
            budget -= frequencies[term]
            weight = log(1 + size / frequencies[term])
            for document in self._holding([term], _FREQUENCY_BUDGET):
                promise[document] = promise.get(document, 0.0) + weight
        found = sorted(promise, key=promise.__getitem__, reverse=True)[: self._breadth]
        found += self._holding_most(by_rarity[:_MAX_CONJUNCTS], settle_for_one=not found)
        query = f"SELECT * FROM documents WHERE id IN ({placeholders(found)})"
        return self.connection.execute(query, found).fetchall()

    def _holding_most(self, common: list[str], settle_for_one: bool) -> list[int]:
        """Terms too common to list still single out the few documents that hold them all."""
        limit = self._breadth if settle_for_one else self._breadth // 2
        for count in range(len(common), 0 if settle_for_one else 1, -1):
            if found := self._holding(common[:count], limit):
                return found
        return []

    def _holding(self, terms: list[str], limit: int) -> list[int]:
        expression = " AND ".join('"' + term.replace('"', '""') + '"' for term in terms)
        condition, parameters = self._only
        query = f"SELECT rowid FROM postings WHERE postings MATCH ? AND {condition} LIMIT ?"
        return [row[0] for row in self.connection.execute(query, (expression, *parameters, limit))]


def counts_in(document: Document, wanted: Mapping[str, object]) -> dict[str, int]:
    """Those of `wanted` that a document holds, in its order, each with its count in the body."""
    _, _, stored, counts, _ = document
    if len(wanted) > _FEW_TERMS:
        terms = stored.split()
        return dict(compress(zip(terms, counts, strict=True), map(wanted.__contains__, terms)))
    stored = f" {stored} "
    places = sorted((at, term) for term in wanted if (at := stored.find(f" {term} ")) >= 0)
    found, number, start = {}, 0, 0
    for at, term in places:
        number, start = number + stored.count(" ", start, at), at
        found[term] = counts[number]
    return found


def placeholders(values: list[str] | list[int] | list[bytes]) -> str:
    return ",".join("?" * len(values))
