"""What a vault holds right now, and its rules: a cache that is checked on every hook.

It stands apart from the search index so that the gates work whatever state that is in.
The file's first line has the rules, and the others the stamp of every card. A hook that finds
nothing changed reads only the first. In a large vault a few changed cards are noted in the first
line alone, as `edited`, so that the rest is not written anew.
"""

from __future__ import annotations

import time
from itertools import islice

from epitype.base import files, jsonio, launch, outages
from epitype.base.jsonio import Json
from epitype.base.startup import Callable
from epitype.vault import scan
from epitype.vault.scan import Changes, Stamps
from epitype.vault.vaults import CODEX, Vault

# What to keep of the card at a path, or None if it holds no rule.
RowReader = Callable[[Vault, str], "Json | None"]

LARGE_VAULT = 2_000
SWEEP_SECONDS = 60
MAX_EDITED = 400

_VERSION = [4, *time.tzname, time.timezone]  # a row holds moments that were read in this zone
_FILE = "rules.jsonl"
_SWEPT = "swept"
_FINGERPRINTS = 2**62
_STAMPS_A_LINE = 2_000  # one huge line would take twice the memory to parse
_HOOK_READING_SECONDS = 5.0
_UNFINISHED = {"": 1}  # folder stamps that never hold, so that the next hook goes on reading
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
        self.is_whole: bool = head["folders"] != _UNFINISHED
        self.unlisted = [rel for rel, stamp in head["folders"].items() if not stamp]  # unreadable
        self._stamps = stamps

    @property
    def stamps(self) -> Stamps:
        if self._stamps is None:
            self._stamps = _read(self.vault, whole=True)[1] or self.vault.walk()[0]
        return self._stamps


def of_rows(vault: Vault, rows: dict[str, Json], folders: Stamps | None = None) -> Catalog:
    """As if `vault` held just these rules, which need not be on disk."""
    return Catalog(
        vault, {**_EMPTY, "count": len(rows), "rules": rows, "folders": folders or {}}, {}
    )


def fingerprint(stamps: Stamps) -> int:
    return sum(stamps.values()) % _FINGERPRINTS


def load(vault: Vault, read_row: RowReader, thorough: bool = True) -> Catalog:
    """The vault as it is now.

    Unless `thorough`, a large vault is checked only for added and removed cards and for
    edits to its rules; `sweep_if_due` finds the other edits.
    """
    if not vault.exists:
        return Catalog(vault, _EMPTY, {})
    deadline = float("inf") if thorough else time.monotonic() + _HOOK_READING_SECONDS
    head, _ = _read(vault, whole=False)
    if not thorough and head["count"] > LARGE_VAULT and (noted := _keep_up(vault, read_row, head)):
        return noted
    stamps, folders = vault.walk()
    settled = len(stamps) <= LARGE_VAULT or folders == head["folders"]
    if fingerprint(stamps) == head["fingerprint"] and settled:
        return Catalog(vault, head | {"folders": folders}, stamps)
    return _refresh(vault, read_row, stamps, folders, deadline)


def _keep_up(vault: Vault, read_row: RowReader, head: Json) -> Catalog | None:
    """None if too much has changed to note in the first line."""
    changes, folders = scan.changed(vault.path, head["watched"]), head["folders"]
    if scan.changed(vault.path, folders):
        moved, folders = scan.come_and_gone(vault.path, vault.role == CODEX, _read(vault, True)[1])
        changes = moved | changes
    elif not changes:
        return Catalog(vault, head)
    if len(changes) + len(head["edited"]) > MAX_EDITED:
        return None
    return _note(vault, read_row, head, changes, folders)


def _note(
    vault: Vault, read_row: RowReader, old: Json, changes: Changes, folders: Stamps
) -> Catalog | None:
    """None if another process has rewritten the cache meanwhile."""
    stored, listing = _stored(vault)
    if stored != old:
        return None
    edited = {rel: new for rel, (_, new) in changes.items()}
    rows = old["rules"] | {rel: read_row(vault, rel) for rel in edited}
    rules = {rel: row for rel, row in sorted(rows.items()) if row}
    stamps = old["watched"] | edited
    shift = sum(new - was for was, new in changes.values())
    head = {
        **old,
        "fingerprint": (old["fingerprint"] + shift) % _FINGERPRINTS,
        "count": old["count"] + sum(bool(new) - bool(was) for was, new in changes.values()),
        "folders": folders,
        "watched": {rel: stamps[rel] for rel in rules},
        "edited": old["edited"] | edited,
        "rules": rules,
    }
    _save(vault, head, listing)
    return Catalog(vault, head)


def amend(catalog: Catalog, rows: dict[str, Json]) -> None:
    """Correct the rules of cards that have not changed."""
    catalog.rows = rows
    head, listing = _stored(catalog.vault)
    if head.get("fingerprint") == catalog.fingerprint:
        _save(catalog.vault, head | {"rules": rows}, listing)


def _stored(vault: Vault) -> tuple[Json, bytes]:
    try:
        with open(vault.state_path(_FILE), "rb") as file:
            return jsonio.load_object(file.readline()) or {}, file.read()
    except OSError:
        return {}, b""


def sweep_if_due(catalog: Catalog) -> None:
    if (
        catalog.count > LARGE_VAULT
        and files.age_of(catalog.vault.state_path(_SWEPT)) > SWEEP_SECONDS
    ):
        start_sweep(catalog.vault)


def start_sweep(vault: Vault, unless_within: float = 0.0) -> None:
    """Bring the catalog and the index up to date in a detached process."""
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
    stamps: Stamps = {}
    try:
        with open(vault.state_path(_FILE), "rb") as file:
            head = jsonio.load_object(file.readline()) or {}
            for line in file if whole else ():
                stamps.update(jsonio.load_object(line) or {})
    except OSError:
        return _EMPTY, {}
    intact = all(isinstance(head.get(key), type(value)) for key, value in _EMPTY.items())
    if head.get("version") != _VERSION or not intact:
        return _EMPTY, {}
    for rel, stamp in head["edited"].items() if whole else ():
        stamps[rel] = stamp
        if not stamp:
            del stamps[rel]
    return (head, stamps) if not whole or len(stamps) == head["count"] else (_EMPTY, {})


def _refresh(
    vault: Vault, read_row: RowReader, stamps: Stamps, folders: Stamps, deadline: float
) -> Catalog:
    """What cannot be read by `deadline` is left out, for a sweep or the next hook to add."""
    old, known = _read(vault, whole=True)
    rules = {rel: row for rel, row in old["rules"].items() if known.get(rel) == stamps.get(rel)}
    unread = [rel for rel, stamp in stamps.items() if known.get(rel) != stamp]
    unread.sort(key=_looks_like_a_rule)
    deadline = max(deadline, time.monotonic() + 0.3)  # for those, however slow the listing was
    while unread and time.monotonic() < deadline:
        if row := read_row(vault, rel := unread.pop()):
            rules[rel] = row
    for rel in unread:
        del stamps[rel]
    large, whole = len(stamps) > LARGE_VAULT, fingerprint(stamps)
    head = {
        "version": _VERSION,
        "fingerprint": whole,
        "base": whole,
        "edited": {},
        "count": len(stamps),
        "folders": _UNFINISHED if unread else folders if large else {},
        "watched": {rel: stamps[rel] for rel in rules} if large else {},
        "rules": dict(sorted(rules.items())),
    }
    items = iter(stamps.items())
    lines = iter(lambda: dict(islice(items, _STAMPS_A_LINE)), {})
    _save(vault, head, "\n".join(map(jsonio.dumps, lines)).encode())
    if unread:
        outages.record(vault.home, "oversized", f"{vault.path}: {len(unread)} cards not read yet")
        start_sweep(vault, unless_within=10)
    return Catalog(vault, head if unread else head | {"folders": folders}, stamps)


def _looks_like_a_rule(rel: str) -> bool:
    """By its name alone. What a command records ends in a dash and eight hex digits."""
    return "decision" in rel or "scar" in rel or len(rel.rpartition("-")[2]) == len("0123abcd.md")


def _save(vault: Vault, head: Json, listing: bytes) -> None:
    try:
        vault.prepare_state()
        data = jsonio.dumps(head).encode() + b"\n" + listing
        files.write_atomic(vault.state_path(_FILE), data, durable=False)
    except OSError as error:
        outages.record(vault.home, "unwritable-vault", f"{vault.path}: {error}")
