"""A worklist of cards for someone to suggest aliases in, and applying it."""

from __future__ import annotations

from epitype.base import files, jsonio
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, text_at
from epitype.base.secret_scan import excerpt
from epitype.base.text import one_line
from epitype.lint import vault_lint
from epitype.vault import scan
from epitype.vault.card import Card
from epitype.vault.vaults import Vault


def worklist(vault: Vault, only_missing: bool, limit: int | None) -> list[Json]:
    cards = list(scan.read_cards(vault.path))
    ended = vault_lint.ended_cards(cards)
    return [
        {
            "card_path": card.rel,
            "name": card.name,
            "description": card.description,
            "body_head": excerpt(card.body, 300),
            "aliases": card.aliases,
            "suggested": [],
        }
        for card in cards
        if card.rel not in ended and not card.is_binary and not (only_missing and card.aliases)
    ][:limit]


def additions(vault: Vault, path: str) -> list[tuple[Card, list[str]]]:
    """Each card with the suggested aliases that it lacks. A bad entry stops them all."""
    try:
        entries = jsonio.loads(files.read_text(path))
    except ValueError as error:
        raise EpitypeError(f"{path} is not valid JSON: {error}. Correct it.") from None
    if not isinstance(entries, list):
        raise EpitypeError(f"{path} must hold the list that `aliases export` writes.")
    known, found = scan.walk(vault.path)[0], []
    for number, entry in enumerate(entries, 1):
        rel = text_at(entry, "card_path", "path")
        if rel not in known:
            raise EpitypeError(
                f"Entry {number} of {path} names {rel!r}, "
                f"which is no card of {vault.path}. Export again."
            )
        suggested = entry.get("suggested") or []
        if not isinstance(suggested, list) or not all(
            isinstance(alias, str) for alias in suggested
        ):
            raise EpitypeError(f'Entry {number} of {path}: "suggested" must be a list of strings.')
        card = Card.read(vault.path, rel)
        present = {"", *(alias.casefold() for alias in card.aliases)}
        fresh = {
            alias.casefold(): alias
            for alias in map(one_line, suggested)
            if alias.casefold() not in present
        }
        if fresh:
            found.append((card, list(fresh.values())))
    return found
