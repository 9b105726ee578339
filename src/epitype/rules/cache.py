"""A vault's rules, through the catalog that spares a hook from reading their cards."""

from __future__ import annotations

import os

from epitype.base import files, outages
from epitype.base.jsonio import Json
from epitype.rules import faults, from_card, model
from epitype.rules.model import Rule
from epitype.vault import catalog
from epitype.vault.card import ENDED, MAX_CARD_BYTES, Card
from epitype.vault.catalog import Catalog
from epitype.vault.vaults import Vault

# A card without one of these words holds no rule.
MARKERS = ("decision", "advice", "waives", "paths", "when_command", "feedback")


def load(vault: Vault, thorough: bool = True) -> Catalog:
    """A card that could not be read is tried again each time: the error may have passed."""
    cards = catalog.load(vault, _read_or_record, thorough)
    tried = {rel: _read_row(vault, rel) for rel, row in cards.rows.items() if "unread" in row}
    if any(row != cards.rows[rel] for rel, row in tried.items()):
        catalog.amend(cards, {rel: row for rel, row in (cards.rows | tried).items() if row})
    return cards


def peek(vault: Vault) -> Catalog:
    """The same rules, read from the cards. Nothing is written."""
    stamps, folders = vault.walk()
    rows = {rel: row for rel in sorted(stamps) if (row := _read_row(vault, rel))}
    return catalog.of_rows(vault, rows, folders)


def rules_in(cards: Catalog) -> list[Rule]:
    return [model.from_row(cards.vault.path, rel, row) for rel, row in cards.rows.items()]


def _read_or_record(vault: Vault, rel: str) -> Json | None:
    row = _read_row(vault, rel)
    if row and "unread" in row:
        outages.record(vault.home, "read-error", f"{vault.path}/{rel}: {row['unread']}")
    return row


def _read_row(vault: Vault, rel: str) -> Json | None:
    try:
        text, _ = files.decode(files.read_bytes(os.path.join(vault.path, rel), MAX_CARD_BYTES))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        why = error.strerror or str(error)
        fault = "unreadable", 0, f"the file cannot be read ({why})", "let this user read it"
        return {"class": Rule.__name__, "unread": why, "faults": [list(fault)]}
    return row_in(vault, rel, text)


def row_in(vault: Vault, rel: str, text: str) -> Json | None:
    """None for a card that holds no rule."""
    lowered = text.lower()
    if not any(marker in lowered for marker in MARKERS):
        return None
    row = from_card.row_of(card := Card(vault.path, rel, text))
    if card.status in ENDED or not (row or "decision_key" in lowered):
        return row
    found = [[each.code, each.line, each.message, each.fix] for each in faults.failures(card)]
    return {"class": Rule.__name__, **(row or {}), "faults": found} if found else row
