"""Searching the vaults of a scope. Results are read from the files, never from the index."""

from __future__ import annotations

from epitype.base import files, outages
from epitype.base.sqlite import sqlite3
from epitype.language.script import fold
from epitype.search import index
from epitype.search.index import Index, IndexFault
from epitype.search.rank import Hit, Ranking
from epitype.vault import catalog
from epitype.vault.card import Card
from epitype.vault.catalog import Catalog
from epitype.vault.vaults import Vault

MAX_QUERY_CHARS = 32_000

_HOOK_WAIT = 0.3
_EXCERPT_SCAN_CHARS = 200_000


class Match:
    def __init__(self, vault: Vault, rel: str, labels: list[str], hit: Hit) -> None:
        self.vault = vault
        self.rel = rel
        self.name, *self.aliases = labels
        self.hit = hit

    def read(self) -> Card | None:
        return Card.read_if_any(self.vault.path, self.rel)


class Search:
    """One query. `updated` and `stale` say whether an index was, or could not be, refreshed."""

    def __init__(self, catalogs: list[Catalog], text: str, in_hook: bool = False) -> None:
        """Raises `IndexFault`; never creates an index."""
        self.updated = False
        self.stale: list[Vault] = []
        self.skipped: list[Vault] = []
        indexes: list[Index] = []
        try:
            for cards in catalogs:
                indexes.append(Index.open(cards.vault, _HOOK_WAIT if in_hook else 2.0))
                self._refresh(indexes[-1], cards, in_hook)
            self._rank(indexes, bounded(text))
        finally:
            for opened in indexes:
                opened.close()

    def _refresh(self, opened: Index, cards: Catalog, only_if_quick: bool) -> None:
        try:
            if opened.is_current(cards):
                return
            if opened.refresh(cards, only_if_quick):
                self.updated = True
                return
        except sqlite3.Error as error:
            if not (index.is_busy(error) or index.cannot_write(error)):
                raise IndexFault.of(cards.vault, error) from None
        self.stale.append(cards.vault)

    def _rank(self, indexes: list[Index], text: str) -> None:
        try:
            self.ranking = Ranking([opened.corpus for opened in indexes], text)
            hits = self.ranking.hits
            cards = [
                opened.describe([hit.document for hit in hits if hit.source == source])
                for source, opened in enumerate(indexes)
            ]
        except sqlite3.Error as error:
            for opened in indexes[:-1]:  # find the one at fault
                self._rank([opened], text)
            raise IndexFault.of(indexes[-1].vault, error) from None
        self.matches = [
            Match(indexes[hit.source].vault, *cards[hit.source][hit.document], hit)
            for hit in hits
            if hit.document in cards[hit.source]
        ]


def bounded(text: str) -> str:
    """Of a huge prompt, its start and end: that is where a person writes around a paste."""
    half = MAX_QUERY_CHARS // 2
    return text if len(text) <= MAX_QUERY_CHARS else f"{text[:half]}\n{text[-half:]}"


def search_and_heal(catalogs: list[Catalog], text: str) -> Search:
    """Search without failing: mend an unusable index, or else go on without that vault."""
    usable = [cards for cards in catalogs if cards.count]
    mended: list[Vault] = []
    while True:
        try:
            search = Search(usable, text, in_hook=True)
        except IndexFault as fault:
            cards = next(cards for cards in usable if cards.vault is fault.vault)
            if fault.vault in mended or not _mend(cards, fault):
                usable.remove(cards)
            mended.append(fault.vault)
            continue
        for vault in search.stale:
            catalog.start_sweep(vault, unless_within=10)
        search.skipped = [cards.vault for cards in catalogs if cards.count and cards not in usable]
        return search


def _mend(cards: Catalog, fault: IndexFault) -> bool:
    vault = cards.vault
    is_expected = fault.code in (index.MISSING, index.OUTDATED)
    if is_expected and not index.has_fts():
        fault, is_expected = IndexFault(vault, index.NO_FTS), False
    if not is_expected:
        kind = "lock-contention" if fault.code == index.LOCKED else fault.code
        outages.record(vault.home, kind, str(fault))
    if fault.code in (index.LOCKED, index.NO_FTS):
        return False
    with outages.tolerated(vault.home, f"indexing {vault.path}"):
        if fault.code != index.MISSING:
            files.remove(vault.state_path(index.FILE_NAME))
        if index.is_quick_to_build(cards):
            index.build(cards, wait=3.0, verify=False)
            return True
        catalog.start_sweep(vault, unless_within=10 if fault.code == index.MISSING else 0)
    return False


def excerpt(card: Card, terms: list[str], length: int = 300) -> str:
    """The part of the body that best matches `terms`, unless the summary already says it."""
    stems = [
        term[:-1] if term.endswith("i") else term for term in terms[:8]
    ]  # "retri" is in "retry"
    lines = [line for line in card.body[:_EXCERPT_SCAN_CHARS].splitlines() if line.strip()]
    if not lines:
        return ""
    scores = [sum(map(fold(line).__contains__, stems)) for line in lines]
    best = scores.index(max(scores)) if len(card.body) > length else 0
    places = [place for place in map(fold(lines[best]).find, stems) if place >= 0]
    skip = max(0, min(places, default=0) - length // 3) if len(lines[best]) > length else 0
    text = " ".join(
        " ".join([lines[best][skip : skip + 2 * length], *lines[best + 1 : best + 6]]).split()
    )
    if text in card.summary:
        return ""
    return ("…" if skip else "") + (text if len(text) <= length else text[: length - 1] + "…")
