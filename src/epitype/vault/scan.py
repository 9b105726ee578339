"""Listing a vault's cards, each with a stamp that changes when the file does."""

from __future__ import annotations

import os
import time

from epitype.base.startup import Iterator
from epitype.vault.card import Card

Stamps = dict[str, int]
Changes = dict[str, tuple[int, int]]  # the old stamp and the new; 0 where there is no file

_INODE_BITS = 0xFFFF
_CLOCK_TICK_NS = 20_000_000
_COARSE_CLOCK_TICK_NS = 2_000_000_000


def is_card_path(rel: str) -> bool:
    """False for MEMORY.md and for anything under a name that starts with `_` or `.`."""
    return _is_card_name(rel.rpartition("/")[2]) and all(
        part[:1] not in "._" for part in rel.split("/")
    )


def _is_card_name(name: str) -> bool:
    return name[-3:].lower() == ".md" and name.upper() != "MEMORY.MD"


def stamp(status: os.stat_result, rel: str, now: int) -> int:
    written, touched = status.st_mtime_ns, status.st_ctime_ns
    changed = written if written > touched else touched  # `max` is slow for every card
    unsettled = 0
    # A file this fresh could change again within the clock's tick, so its stamp must not recur.
    if (age := abs(now - changed)) < _COARSE_CLOCK_TICK_NS:
        unsettled = now if age < _CLOCK_TICK_NS or not changed % 1_000_000_000 else 0
    name = int.from_bytes(rel.encode("utf-8", "surrogatepass"))
    mixed = hash((written, touched, status.st_size, name, unsettled))
    return mixed & ~_INODE_BITS | status.st_ino & _INODE_BITS


def walk(vault: str, with_index: bool = False) -> tuple[Stamps, Stamps]:
    """The stamps of a vault's cards and of its folders. Symlinks are not followed.

    A folder that cannot be read has the stamp 0.
    `with_index` counts MEMORY.md as a card: Codex keeps its memories in that file.
    """
    cards: Stamps = {}
    folders: Stamps = {}
    now = time.time_ns()
    for rel, entry in _entries(vault, with_index, folders):
        try:
            cards[rel] = stamp(os.stat(entry.path), rel, now)  # Windows' `entry.stat` has no inode
        except FileNotFoundError:
            continue
        except OSError:
            folders[rel.removesuffix(entry.name)] = 0
    return cards, folders


def come_and_gone(vault: str, with_index: bool, known: Stamps) -> tuple[Changes, Stamps]:
    """The cards that were added, replaced or removed, and the stamps of the folders.

    A card that still has its inode costs no `stat`. `known` is used up, to spare the memory.
    """
    changes: Changes = {}
    folders: Stamps = {}
    now = time.time_ns()
    for rel, entry in _entries(vault, with_index, folders):
        old = known.pop(rel, 0)
        try:
            if not old or (old ^ entry.inode()) & _INODE_BITS:
                changes[rel] = old, stamp(os.stat(entry.path), rel, now)
        except OSError:
            changes[rel] = old, 0
    return changes | {rel: (old, 0) for rel, old in known.items()}, folders


def _entries(
    vault: str, with_index: bool, folders: Stamps
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Each card's path and entry. The folders on the way are stamped in `folders`."""
    now = time.time_ns()
    pending = [""]
    while pending:
        prefix = pending.pop()
        try:
            folders[prefix] = stamp(os.stat(os.path.join(vault, prefix)), prefix, now)
            entries = os.scandir(os.path.join(vault, prefix))
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            folders[prefix] = 0
            continue
        for entry in entries:
            name = entry.name
            if name[0] in "._":
                continue
            try:
                if entry.is_file(follow_symlinks=False):
                    if _is_card_name(name) or (with_index and name == "MEMORY.md"):
                        yield prefix + name, entry
                elif entry.is_dir(follow_symlinks=False):
                    pending.append(f"{prefix}{name}/")
            except OSError:
                continue


def changed(vault: str, stamps: Stamps) -> Changes:
    """Those of `stamps` that no longer hold."""
    now, prefix, found = time.time_ns(), os.path.join(vault, ""), {}
    for rel, known in stamps.items():
        try:
            current = stamp(os.stat(prefix + rel), rel, now)
        except OSError:
            current = 0
        if current != known:
            found[rel] = known, current
    return found


def read_cards(vault: str) -> Iterator[Card]:
    """Every readable card, in path order."""
    for rel in sorted(walk(vault)[0]):
        if card := Card.read_if_any(vault, rel):
            yield card
