"""What a vault holds right now, and its rules: a cache that is checked on every hook.

It stands apart from the search index so that the gates work whatever state that is in.
The file has two lines, the rules and then the stamp of every card. A hook that finds
nothing changed reads only the first. In a large vault an edited rule is noted in the first
line alone, as `edited`, so that it costs no work for each card.
"""

from __future__ import annotations

import time

from epitype.base import files, jsonio, outages
from epitype.base.jsonio import Json
from epitype.base.startup import Callable
from epitype.vault import scan
from epitype.vault.scan import Stamps
from epitype.vault.vaults import Vault

# What to keep of the card at a path, or None if it holds no rule.
RowReader = Callable[[Vault, str], "Json | None"]

LARGE_VAULT = 2_000
SWEEP_SECONDS = 60

_VERSION = [2, *time.tzname, time.timezone]  # a row holds moments that were read in this zone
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
        self.rows: dict[str, Json] = head["rules"]
        self._stamps = stamps

    @property
    def stamps(self) -> Stamps:
        if self._stamps is None:
            self._stamps = _read(self.vault, whole=True)[1] or self.vault.walk()[0]
        return self._stamps


def of_rows(vault: Vault, rows: dict[str, Json]) -> Catalog:
    """As if `vault` held just these rules, which need not be on disk."""
    return Catalog(vault, {**_EMPTY, "count": len(rows), "rules": rows}, {})


def fingerprint(stamps: Stamps) -> int:
    return sum(stamps.values()) % _FINGERPRINTS


def load(vault: Vault, read_row: RowReader, thorough: bool = True) -> Catalog:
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
        return _refresh(vault, read_row, *_read(vault, whole=True), stamps, folders)
    if not scan.changed(vault.path, head["folders"]):
        edited = scan.changed(vault.path, head["watched"])
        if not edited:
            return Catalog(vault, head)
        if noted := _note_edits(vault, read_row, head, edited):
            return noted
    head, known = _read(vault, whole=True)
    for rel in scan.changed(vault.path, head["watched"]):
        known.pop(rel, None)
    return _refresh(vault, read_row, head, known, *vault.walk(known))


def _note_edits(vault: Vault, read_row: RowReader, old: Json, edited: Stamps) -> Catalog | None:
    """None if another process has rewritten the cache meanwhile, or a rule's file is gone."""
    try:
        first, _, listing = files.read_bytes(vault.state_path(_FILE)).partition(b"\n")
    except OSError:
        return None
    if jsonio.load_object(first) != old or not all(edited.values()):
        return None
    rules = {**old["rules"], **{rel: read_row(vault, rel) for rel in edited}}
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
    from epitype.base import launch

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


def _refresh(
    vault: Vault, read_row: RowReader, old: Json, known: Stamps, stamps: Stamps, folders: Stamps
) -> Catalog:
    rules = {}
    for rel, stamp in stamps.items():
        row = old["rules"].get(rel) if known.get(rel) == stamp else read_row(vault, rel)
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
