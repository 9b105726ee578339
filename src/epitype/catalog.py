"""The rule cache: what a vault holds right now, checked against the files on every hook.

It stands apart from the search index so that the gates work whatever state that is in.
The file has two lines, the rules and then the stamp of every card. A hook that finds
nothing changed reads only the first. In a large vault an edited rule is noted in the first
line alone, as `edited`, so that it costs no work for each card.
"""

from __future__ import annotations

import os

from epitype import files, jsonio, outages
from epitype.cards import rule, scan
from epitype.cards.card import MAX_CARD_BYTES, Card
from epitype.cards.rule import Rule
from epitype.cards.scan import Stamps
from epitype.jsonio import Json
from epitype.vaults import Vault

LARGE_VAULT = 2_000
SWEEP_SECONDS = 60

_VERSION = 1
_FILE = "rules.jsonl"
_SWEPT = "swept"
_FINGERPRINTS = 2**62
_EMPTY: Json = {
    "fingerprint": 0,
    "base": 0,
    "count": 0,
    "folders": {},
    "watched": {},
    "edited": {},
    "rules": {},
}


class Catalog:
    def __init__(self, vault: Vault, head: Json, stamps: Stamps | None = None) -> None:
        self.vault = vault
        self.fingerprint: int = head["fingerprint"]  # changes whenever any card does
        self.base: int = head["base"]  # the fingerprint before `edited`
        self.edited: Stamps = head["edited"]
        self.count: int = head["count"]
        self.rules = [Rule(vault.path, rel, row) for rel, row in head["rules"].items()]
        self._stamps = stamps

    @classmethod
    def of_card(cls, vault: Vault, card: Card) -> Catalog:
        """As if `vault` held this one rule card, which need not be on disk."""
        return cls(vault, {**_EMPTY, "count": 1, "rules": {card.rel: rule.row_of(card)}}, {})

    @property
    def stamps(self) -> Stamps:
        if self._stamps is None:
            self._stamps = _read(self.vault, whole=True)[1] or self.vault.walk()[0]
        return self._stamps


def fingerprint(stamps: Stamps) -> int:
    return sum(stamps.values()) % _FINGERPRINTS


def load(vault: Vault, thorough: bool = True) -> Catalog:
    """The vault as it is now.

    Unless `thorough`, a large vault is checked only for added and removed cards and for
    edits to its rules; `sweep_if_due` finds the other edits.
    """
    if not vault.exists:
        return Catalog(vault, _EMPTY, {})
    head, _ = _read(vault, whole=False)
    if thorough or head["count"] <= LARGE_VAULT:
        stamps, folders = vault.walk()
        settled = len(stamps) <= LARGE_VAULT or folders == head["folders"]
        if fingerprint(stamps) == head["fingerprint"] and settled:
            return Catalog(vault, head, stamps)
        return _refresh(vault, *_read(vault, whole=True), stamps, folders)
    if not scan.changed(vault.path, head["folders"]):
        edited = scan.changed(vault.path, head["watched"])
        if not edited:
            return Catalog(vault, head)
        if noted := _note_edits(vault, head, edited):
            return noted
    head, known = _read(vault, whole=True)
    for rel in scan.changed(vault.path, head["watched"]):
        known.pop(rel, None)
    return _refresh(vault, head, known, *vault.walk(known))


def _note_edits(vault: Vault, old: Json, edited: Stamps) -> Catalog | None:
    """None if another process has rewritten the cache meanwhile, or a rule's file is gone."""
    try:
        first, _, listing = files.read_bytes(vault.state_path(_FILE)).partition(b"\n")
    except OSError:
        return None
    if jsonio.load_object(first) != old or not all(edited.values()):
        return None
    rules = {**old["rules"], **{rel: _read_row(vault, rel) for rel in edited}}
    shift = sum(stamp - old["watched"][rel] for rel, stamp in edited.items())
    head = {
        **old,
        "fingerprint": (old["fingerprint"] + shift) % _FINGERPRINTS,
        "watched": {**old["watched"], **edited},
        "edited": {**old["edited"], **edited},
        "rules": {rel: row for rel, row in rules.items() if row},
    }
    _save(vault, head, listing)
    return Catalog(vault, head)


def sweep_if_due(catalog: Catalog) -> None:
    if (
        catalog.count > LARGE_VAULT
        and files.age_of(catalog.vault.state_path(_SWEPT)) > SWEEP_SECONDS
    ):
        start_sweep(catalog.vault)


def start_sweep(vault: Vault, unless_within: float = 0.0) -> None:
    """Bring the catalog and the index up to date in a detached process."""
    from epitype import launch

    if files.age_of(vault.state_path(_SWEPT)) < unless_within:
        return
    try:
        mark_swept(vault)
        launch.start_detached(vault.home, "search", "build", vault.path, "--quick")
    except OSError as error:
        outages.record(vault.home, "unwritable-vault", f"{vault.path}: {error}")


def mark_swept(vault: Vault) -> None:
    vault.prepare_state()
    files.touch(vault.state_path(_SWEPT))


def _read(vault: Vault, whole: bool) -> tuple[Json, Stamps]:
    try:
        with open(vault.state_path(_FILE), "rb") as file:
            head = jsonio.load_object(file.readline()) or {}
            stamps = jsonio.load_object(file.readline()) if whole else {}
    except OSError:
        return _EMPTY, {}
    intact = all(isinstance(head.get(key), type(value)) for key, value in _EMPTY.items())
    if head.get("version") != _VERSION or not intact or stamps is None:
        return _EMPTY, {}
    if whole:
        stamps.update(head["edited"])
    return head, stamps


def _refresh(vault: Vault, old: Json, known: Stamps, stamps: Stamps, folders: Stamps) -> Catalog:
    rules = {}
    for rel, stamp in stamps.items():
        row = old["rules"].get(rel) if known.get(rel) == stamp else _read_row(vault, rel)
        if row:
            rules[rel] = row
    large, whole = len(stamps) > LARGE_VAULT, fingerprint(stamps)
    head = {
        "version": _VERSION,
        "fingerprint": whole,
        "base": whole,
        "edited": {},
        "count": len(stamps),
        "folders": folders if large else {},
        "watched": {rel: stamps[rel] for rel in rules} if large else {},
        "rules": dict(sorted(rules.items())),
    }
    _save(vault, head, jsonio.dumps(stamps).encode())
    return Catalog(vault, head, stamps)


def _save(vault: Vault, head: Json, listing: bytes) -> None:
    try:
        vault.prepare_state()
        data = jsonio.dumps(head).encode() + b"\n" + listing
        files.write_atomic(vault.state_path(_FILE), data, durable=False)
    except OSError as error:
        outages.record(vault.home, "unwritable-vault", f"{vault.path}: {error}")


def _read_row(vault: Vault, rel: str) -> Json | None:
    try:
        text, encoding = files.decode(
            files.read_bytes(os.path.join(vault.path, rel), MAX_CARD_BYTES)
        )
    except OSError:
        return None
    lowered = text.lower()
    if not any(marker in lowered for marker in rule.MARKERS):
        return None
    return rule.row_of(Card(vault.path, rel, text, encoding))
