"""A vault's search index: derived from its cards, refreshed in place, rebuilt whole."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.errors import EpitypeError
from epitype.base.sqlite import sqlite3
from epitype.base.startup import Callable, Iterable
from epitype.search import corpus
from epitype.search.corpus import Corpus
from epitype.vault import catalog
from epitype.vault.card import MAX_CARD_BYTES, Card
from epitype.vault.catalog import Catalog
from epitype.vault.scan import Stamps
from epitype.vault.vaults import Vault

Report = Callable[[int, int], None]  # cards done, and cards to do

FILE_NAME = "memory_fts.sqlite3"
CURRENT, STALE = "current", "stale"
MISSING, LOCKED, CORRUPT, FOREIGN = "no-index", "index-locked", "index-corrupt", "index-foreign"
OUTDATED, NO_FTS = "index-outdated", "no-fts5"
NO_FTS_FIX = "Install Epitype again with a Python whose SQLite has FTS5, as python.org's does."

_QUICK_BYTES = 4_000_000  # about a second's work
_BYTES_PER_CARD = 1_000  # what opening and storing a card costs, beside its text
_APPLICATION_ID = 0x45504954  # "EPIT"
_VERSION = 2  # of the schema and the tokenizer
_SCHEMA = """
CREATE TABLE cards (
    id INTEGER PRIMARY KEY, path BLOB NOT NULL, stamp INTEGER NOT NULL, labels TEXT NOT NULL
);
"""
_FAULTS = {
    MISSING: "has no search index",
    LOCKED: "has a search index that another process has locked",
    CORRUPT: "has a corrupt search index",
    FOREIGN: "has a search index that another program or version wrote",
    OUTDATED: "has a search index that an earlier version wrote",
    NO_FTS: "cannot be searched, because this Python's SQLite was built without FTS5",
}


class IndexFault(EpitypeError):
    def __init__(self, vault: Vault, code: str) -> None:
        super().__init__(f"The memory folder {vault.path} {_FAULTS[code]}.")
        self.vault = vault
        self.code = code

    @classmethod
    def of(cls, vault: Vault, error: sqlite3.Error) -> IndexFault:
        return cls(vault, LOCKED if is_busy(error) else CORRUPT if has_fts() else NO_FTS)


def has_fts() -> bool:
    connection = sqlite3.connect(":memory:")
    try:
        return bool(connection.execute("CREATE VIRTUAL TABLE probe USING fts5(text)"))
    except sqlite3.OperationalError:
        return False
    finally:
        connection.close()


def is_busy(error: sqlite3.Error) -> bool:
    return _primary_code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def cannot_write(error: sqlite3.Error) -> bool:
    """True if the disk is at fault rather than the database."""
    return _primary_code(error) in (
        sqlite3.SQLITE_READONLY,
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_CANTOPEN,
    )


def _primary_code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def path_of(vault: Vault) -> str:
    """A vault that is read-only just now, as in Codex's sandbox, still has its own index."""
    path, own = vault.state_path(FILE_NAME), os.path.join(vault.own_state_dir, FILE_NAME)
    return own if path != own and not os.path.exists(path) and os.path.exists(own) else path


class Index:
    def __init__(self, vault: Vault, connection: sqlite3.Connection) -> None:
        self.vault = vault
        self.connection = connection
        self.corpus = Corpus(connection)

    @classmethod
    def open(cls, vault: Vault, wait: float = 2.0) -> Index:
        """Never creates an index. Raises `IndexFault`."""
        path = path_of(vault)
        if not os.path.isfile(path):
            raise IndexFault(vault, MISSING)
        try:
            connection = sqlite3.connect(path, timeout=wait, isolation_level=None)
        except sqlite3.Error as error:
            raise IndexFault.of(vault, error) from None
        try:
            marks = [
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version")
            ]
            if marks != [_APPLICATION_ID, _VERSION]:
                connection.close()
                if marks[0] == _APPLICATION_ID and marks[1] < _VERSION:
                    raise IndexFault(vault, OUTDATED)
                raise IndexFault(vault, FOREIGN if files.size_of(path) else CORRUPT)
            connection.execute("PRAGMA synchronous = OFF")  # it can always be rebuilt
        except sqlite3.Error as error:
            connection.close()
            raise IndexFault.of(vault, error) from None
        return cls(vault, connection)

    def close(self) -> None:
        self.connection.close()

    def is_current(self, cards: Catalog) -> bool:
        return self.corpus.get_meta("fingerprint") == cards.fingerprint

    def is_sound(self) -> bool:
        if self.connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            return False
        try:
            self.connection.execute("INSERT INTO postings (postings) VALUES ('integrity-check')")
        except sqlite3.Error as error:
            if not cannot_write(error):
                raise
        return True

    def describe(self, documents: list[int]) -> dict[int, tuple[str, list[str]]]:
        """Each card's path in the vault, and its name followed by its aliases."""
        query = f"SELECT id, path, labels FROM cards WHERE id IN ({corpus.placeholders(documents)})"
        return {
            document: (os.fsdecode(path), labels.split("\n"))
            for document, path, labels in self.connection.execute(query, documents)
        }

    def refresh(
        self, cards: Catalog, only_if_quick: bool = False, progress: Report | None = None
    ) -> tuple[int, int] | None:
        """Index what changed. Returns cards read and removed, or None if that is not quick."""
        self.connection.execute("BEGIN IMMEDIATE")
        with self.connection:
            unread, outdated, removed = self._compare(cards)
            if only_if_quick and (
                len(outdated) > catalog.MAX_EDITED or not is_quick_to_read(self.vault, unread)
            ):
                return None
            for document in outdated:
                self.corpus.remove(document)
                self.connection.execute("DELETE FROM cards WHERE id = ?", (document,))
            for done, rel in enumerate(sorted(unread)):
                self._add(rel, unread[rel])
                if progress:
                    progress(done, len(unread))
            self.corpus.flush()
            self.corpus.set_meta("fingerprint", cards.fingerprint)
            self.corpus.set_meta("base", cards.base)
        return len(unread), removed

    def _compare(self, cards: Catalog) -> tuple[Stamps, list[int], int]:
        """The cards to read, the documents to take out, and how many of those are gone."""
        query, paths = "SELECT id, path, stamp FROM cards", []
        if cards.edited and self.corpus.get_meta("base") == cards.base:
            unread = {rel: stamp for rel, stamp in cards.edited.items() if stamp}
            paths = list(map(os.fsencode, cards.edited))
            query += f" WHERE path IN ({corpus.placeholders(paths)})"
        else:
            unread = dict(cards.stamps)
        outdated, removed = [], 0
        for document, path, stamp in self.connection.execute(query, paths):
            rel = os.fsdecode(path)
            if unread.get(rel) == stamp:
                del unread[rel]
            else:
                outdated.append(document)
                removed += rel not in unread
        return unread, outdated, removed

    def _add(self, rel: str, stamp: int) -> None:
        card = Card.read_if_any(self.vault.path, rel) or Card(self.vault.path, rel, "")
        labels = "\n".join(label.replace("\n", " ") for label in (card.name, *card.aliases))
        row = os.fsencode(rel), stamp, labels.encode("utf-8", "replace").decode()
        cursor = self.connection.execute("INSERT INTO cards VALUES (NULL, ?, ?, ?)", row)
        if not card.is_binary:
            self.corpus.add(cursor.lastrowid or 0, *searchable_text(card))


def searchable_text(card: Card) -> tuple[str, str]:
    """What a card is about, and the rest of what it says."""
    about = ("decision_key", "forbidden", "scope", "incident", "advice")
    head = [card.name, card.summary[:500], *card.aliases, *map(card.get, about)]
    return "\n".join(head), f"{card.description[500:]}\n{card.get('owner_quote')}\n{card.body}"


def build(
    cards: Catalog, wait: float = 2.0, verify: bool = True, progress: Report | None = None
) -> tuple[int, int]:
    """Refresh the index, or make it anew if it is unusable. Returns cards read and removed.

    Raises `LockBusy` if another build is running, and `IndexFault` if the index is locked.
    """
    vault = cards.vault
    if not has_fts():
        raise IndexFault(vault, NO_FTS)
    with vault.lock("index", wait):
        try:
            counts = _refresh_if_sound(cards, wait, verify)
        except IndexFault as fault:
            if fault.code == LOCKED:
                raise
            counts = None
        return counts or _rebuild(cards, progress)


def is_quick_to_read(vault: Vault, rels: Iterable[str]) -> bool:
    """Whether these cards can be indexed while somebody waits."""
    budget = _QUICK_BYTES
    for rel in rels:
        budget -= _BYTES_PER_CARD + min(
            files.size_of(os.path.join(vault.path, rel)), MAX_CARD_BYTES
        )
        if budget < 0:
            return False
    return True


def is_quick_to_build(cards: Catalog) -> bool:
    is_small = cards.is_whole and cards.count <= catalog.LARGE_VAULT
    return is_small and is_quick_to_read(cards.vault, cards.stamps)


def keep_up(cards: Catalog) -> None:
    """Index what a command has just written. A large first build is left to the hooks."""
    if has_fts() and (is_quick_to_build(cards) or os.path.exists(path_of(cards.vault))):
        build(cards, verify=False)


def inspect(vault: Vault) -> str:
    """`current`, `stale` or the code of a fault, found without writing anything."""
    if not has_fts():
        return NO_FTS
    try:
        opened = Index.open(vault, wait=1.0)
    except IndexFault as fault:
        return STALE if fault.code == OUTDATED else fault.code
    try:
        if opened.connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            return CORRUPT
        fingerprint = catalog.fingerprint(vault.walk()[0])
        return CURRENT if opened.corpus.get_meta("fingerprint") == fingerprint else STALE
    except sqlite3.Error as error:
        return IndexFault.of(vault, error).code
    finally:
        opened.close()


def _refresh_if_sound(cards: Catalog, wait: float, verify: bool) -> tuple[int, int] | None:
    if path_of(cards.vault) != cards.vault.state_path(FILE_NAME):
        return None
    index = Index.open(cards.vault, wait)
    try:
        if verify and not index.is_sound():
            return None
        return (0, 0) if index.is_current(cards) else index.refresh(cards, only_if_quick=True)
    except sqlite3.Error as error:
        raise IndexFault.of(cards.vault, error) from None
    finally:
        index.close()


def _rebuild(cards: Catalog, progress: Report | None) -> tuple[int, int]:
    """Build under another name and rename, so that no reader sees half. Hold the index lock."""
    path = cards.vault.state_path(FILE_NAME)
    draft = path + ".new"
    files.remove(draft)
    files.touch(draft)  # private, as SQLite would not make it
    try:
        connection = sqlite3.connect(draft, isolation_level=None)
        try:
            connection.executescript(
                f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {_VERSION};"
                f"{corpus.SCHEMA}{_SCHEMA}"
            )
            Index(cards.vault, connection).refresh(cards, progress=progress)
        finally:
            connection.close()
        discard_sidecars(path)
        files.replace(draft, path)
    except sqlite3.Error as error:
        raise OSError(f"cannot write {path}: {error}") from None
    finally:
        files.remove(draft)
    return cards.count, 0


def discard_sidecars(path: str) -> None:
    for suffix in ("-journal", "-wal", "-shm"):
        files.remove(path + suffix)
