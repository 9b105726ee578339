"""A vault's rules, through the catalog that spares a hook from reading their cards."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.jsonio import Json
from epitype.rules import model
from epitype.rules.model import Rule
from epitype.vault import catalog
from epitype.vault.card import MAX_CARD_BYTES, Card
from epitype.vault.catalog import Catalog
from epitype.vault.vaults import Vault

# A card without one of these words holds no rule.
MARKERS = ("decision", "advice", "waives", "paths", "when_command", "feedback")


def load(vault: Vault, thorough: bool = True) -> Catalog:
    return catalog.load(vault, _read_row, thorough)


def rules_in(cards: Catalog) -> list[Rule]:
    return [model.from_row(cards.vault.path, rel, row) for rel, row in cards.rows.items()]


def _read_row(vault: Vault, rel: str) -> Json | None:
    try:
        text, _ = files.decode(files.read_bytes(os.path.join(vault.path, rel), MAX_CARD_BYTES))
    except OSError:
        return None
    lowered = text.lower()
    if not any(marker in lowered for marker in MARKERS):
        return None
    from epitype.rules.from_card import row_of

    return row_of(Card(vault.path, rel, text))
