"""The database that is derived from the log. Only the log is ever the authority."""

from __future__ import annotations

import os

from epitype.base import files, jsonio
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.sqlite import sqlite3
from epitype.base.startup import Callable, TypeVar
from epitype.base.text import checksum
from epitype.facts import LOG_NAME, replay
from epitype.facts.tables import Tables
from epitype.search import corpus, index
from epitype.vault.vaults import Vault

Result = TypeVar("Result")

LOG_VERSION = 1
FILE_NAME = "facts.sqlite3"

_VERSION = 2
_SEAL_BYTES = 512
_SCHEMA = """
CREATE TABLE nodes (id INTEGER PRIMARY KEY, pool TEXT, name TEXT);
CREATE TABLE names (
    pool TEXT, name TEXT, is_alias INTEGER, node INTEGER, PRIMARY KEY (pool, name, is_alias, node)
) WITHOUT ROWID;
CREATE TABLE name_keys (
    pool TEXT, key TEXT, node INTEGER, name TEXT, PRIMARY KEY (pool, key, node, name)
) WITHOUT ROWID;
CREATE TABLE facts (
    id INTEGER PRIMARY KEY, pool TEXT, source INTEGER, target INTEGER, relation TEXT, text TEXT,
    confidence TEXT, hint TEXT, episode TEXT, session TEXT, agent TEXT, project TEXT,
    began REAL, ended REAL, successor INTEGER
);
CREATE INDEX facts_by_edge ON facts (source, relation, target);
CREATE INDEX facts_by_source ON facts (source);
CREATE INDEX facts_by_target ON facts (target);
CREATE INDEX facts_by_pool ON facts (pool);
CREATE TABLE erasures (id INTEGER PRIMARY KEY, pool TEXT, began REAL, erased REAL);
CREATE TABLE audit (
    pool TEXT, at REAL, type TEXT, old INTEGER, new INTEGER, node INTEGER, session TEXT, detail TEXT
);
CREATE INDEX audit_by_time ON audit (pool, at);
CREATE TABLE ids (kind TEXT, written INTEGER, at REAL, pool TEXT, id INTEGER);
CREATE INDEX ids_as_written ON ids (kind, written);
CREATE TABLE ingested (path TEXT PRIMARY KEY, digest TEXT) WITHOUT ROWID;
"""


def log_path(vault: Vault) -> str:
    return os.path.join(vault.path, LOG_NAME)


class Behind(Exception):
    """Catching up with the log would take longer than the caller has."""


class Graph(Tables):
    def __init__(self, vault: Vault, path: str) -> None:
        super().__init__(path)
        self.vault = vault

    def _is_new(self) -> bool:
        self.rows("PRAGMA synchronous = OFF")
        version = self.rows("PRAGMA user_version")[0][0]
        if version not in (0, _VERSION):
            raise sqlite3.DatabaseError("another version wrote it")
        return bool(version == 0)

    def unread_bytes(self) -> int | None:
        """How much of the log is not replayed yet; None if the log was rewritten."""
        log = log_path(self.vault)
        size = files.size_of(log)
        if self._is_new():
            return None
        offset = self.corpus.get_meta("offset")
        if size == offset:
            return (
                0
                if not size or os.stat(log).st_mtime_ns == self.corpus.get_meta("changed")
                else None
            )
        return (
            size - offset
            if size > offset and _seal(log, offset) == self.corpus.get_meta("seal")
            else None
        )

    def catch_up(self) -> None:
        """Replay what is new in the log. Hold the facts lock."""
        if self._is_new():
            self.connection.executescript(
                f"BEGIN; {corpus.SCHEMA}{_SCHEMA} PRAGMA user_version = {_VERSION}; COMMIT;"
            )
        log = log_path(self.vault)
        if not os.path.exists(log):
            return
        self.rows("BEGIN IMMEDIATE")
        with self.connection, open(log, "rb") as file:
            file.seek(self.corpus.get_meta("offset"))
            last_id, torn = self.corpus.get_meta("last_id"), self.corpus.get_meta("torn")
            for line in filter(bytes.strip, file):
                highest = self._replay(jsonio.load_object(line.removeprefix(b"\xef\xbb\xbf")))
                last_id, torn = max(last_id, highest or 0), torn + (highest is None)
            self.corpus.flush()
            marks = {
                "offset": file.tell(),
                "seal": _seal(log, file.tell()),
                "changed": os.fstat(file.fileno()).st_mtime_ns,
                "last_id": last_id,
                "torn": torn,
            }
            for key, value in marks.items():
                self.corpus.set_meta(key, value)

    def append(self, entry: Json) -> None:
        """Add one line to the log: from then on it counts. Hold the facts lock."""
        line = jsonio.dumps({"version": LOG_VERSION, **entry})
        files.append_line(log_path(self.vault), line, durable=True)
        try:
            self.catch_up()
        except sqlite3.Error:
            pass  # the entry is safe, and the next call replays it

    def _replay(self, entry: Json | None) -> int | None:
        """Apply one line and return the highest id in it, or None if it is unreadable."""
        if entry is None or not isinstance(entry.get("version"), int):
            return None
        if entry["version"] > LOG_VERSION:
            raise EpitypeError(f"A newer Epitype wrote {log_path(self.vault)}. Upgrade to read it.")
        try:
            for path, digest in entry.get("ingested", {}).items():
                self.rows("INSERT OR REPLACE INTO ingested VALUES (?, ?)", path, digest)
            if "episode" not in entry:
                return 0
            return replay.Replay(self, entry).run()
        except (AttributeError, KeyError, TypeError, ValueError, sqlite3.IntegrityError):
            return None


def _seal(log: str, offset: int) -> int:
    """A checksum of the log just before `offset`, to notice that it was rewritten."""
    with open(log, "rb") as file:
        start = file.seek(max(0, offset - _SEAL_BYTES))
        return checksum(file.read(offset - start).decode("latin-1"))


def discard(vault: Vault) -> None:
    path = vault.state_path(FILE_NAME)
    files.remove(path)
    index.discard_sidecars(path)


def run(
    vault: Vault, job: Callable[[Graph], Result], writes: bool = False, at_most: int | None = None
) -> Result:
    """Run `job` on an up-to-date graph, which is made anew if it is damaged.

    With `at_most`, raises `Behind` rather than replay more bytes than that.
    """
    if writes:
        vault.create()
    elif not os.path.exists(log_path(vault)):
        return _in_memory(vault, job)
    path = vault.state_path(FILE_NAME)
    try:
        if not writes and os.path.exists(path):
            graph = Graph(vault, path)
            try:
                if at_most:
                    graph.rows("PRAGMA busy_timeout = 300")
                if graph.unread_bytes() == 0:
                    return job(graph)
            finally:
                graph.connection.close()
    except sqlite3.Error as error:
        if at_most and index.is_busy(error):
            raise Behind from None
    try:
        with vault.lock("facts", wait=1.0 if at_most else 120.0):
            return _run_locked(vault, job, at_most)
    except (OSError, sqlite3.Error) as error:
        if writes or at_most:
            raise OSError(f"the fact graph in {vault.path} is unavailable: {error}") from None
        return _in_memory(vault, job)  # a sandbox may read the vault but write nowhere


def _run_locked(
    vault: Vault, job: Callable[[Graph], Result], at_most: int | None, retry: bool = True
) -> Result:
    graph = _open_own(vault)
    try:
        unread = graph.unread_bytes()
        if at_most and (files.size_of(log_path(vault)) if unread is None else unread) > at_most:
            raise Behind
        if unread is None:
            graph.connection.close()
            discard(vault)
            graph = _open_own(vault)
        if unread != 0:
            graph.catch_up()
        return job(graph)
    except sqlite3.Error as error:
        if not retry or index.is_busy(error):
            raise
    finally:
        graph.connection.close()
    discard(vault)
    return _run_locked(vault, job, at_most, retry=False)


def _open_own(vault: Vault) -> Graph:
    files.touch(vault.state_path(FILE_NAME))  # private, as SQLite would not make it
    return Graph(vault, vault.state_path(FILE_NAME))


def _in_memory(vault: Vault, job: Callable[[Graph], Result]) -> Result:
    graph = Graph(vault, ":memory:")
    try:
        graph.catch_up()
        return job(graph)
    finally:
        graph.connection.close()
