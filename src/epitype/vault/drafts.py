"""Where captures are kept, and which of them still wait for a person."""

from __future__ import annotations

import os

from epitype.base.text import storable
from epitype.vault.card import CAPTURE_FOLDERS, Card
from epitype.vault.vaults import Vault

PENDING = "_drafts/captured_pending"
DROPPED = "_drafts/captured_dropped"


def digest(text: str) -> str:
    import hashlib  # too slow for session start, which only counts the drafts

    return hashlib.sha256(storable(text).encode()).hexdigest()[:12]


def paths_under(vault: Vault, *folders: str) -> list[str]:
    """The Markdown files below these folders, as paths in the vault."""
    found = []
    for folder in folders:
        for parent, _, names in os.walk(os.path.join(vault.path, *folder.split("/"))):
            prefix = parent[len(os.path.join(vault.path, "")) :].replace(os.sep, "/")
            found += [f"{prefix}/{name}" for name in names if name.lower().endswith(".md")]
    return sorted(found)


def every(vault: Vault) -> list[Card]:
    """The drafts and the filed captures, promoted or not."""
    rels = paths_under(vault, PENDING, *CAPTURE_FOLDERS.values())
    return list(filter(None, (Card.read_if_any(vault.path, rel) for rel in rels)))


def cards(vault: Vault) -> list[Card]:
    """Those that are drafts or not verified, oldest first."""
    waiting = [
        card for card in every(vault) if card.rel.startswith(PENDING) or not card.is_verified
    ]
    return sorted(waiting, key=lambda card: card.get("captured_at"))


def id_of(card: Card) -> str:
    """A short handle for review: the digest in the file's name."""
    parts = card.stem.split("-")
    return parts[2][:8] if len(parts) > 2 and len(parts[2]) == 12 else card.stem


def words_of(card: Card) -> str:
    return card.body.strip() or card.description
