"""What a person can do with a waiting capture. Each step leaves it whole, wherever it is."""

from __future__ import annotations

import getpass
import os

from epitype.base import dates, launch
from epitype.base.errors import EpitypeError
from epitype.capture import suggest, waiting
from epitype.rules import authority
from epitype.rules.authority import Unattributed
from epitype.rules.model import OWNER
from epitype.rules.record import decision, store
from epitype.rules.record.decision import Recorded
from epitype.rules.record.request import Request, entries_from
from epitype.vault.card import CAPTURE_FOLDERS, Card
from epitype.vault.edit import Values
from epitype.vault.vaults import Scope, Vault


def waiting_here(scope: Scope, vault: Vault) -> list[Card]:
    return [card for card in waiting.cards(vault) if scope.admits(vault, card.get("project"))]


def suggested(card: Card) -> Request:
    words = waiting.words_of(card)
    idea = suggest.suggest(words)
    spoken = not card.get("source_card")  # otherwise an agent wrote these words
    return Request(
        key=idea.key,
        ruling=idea.ruling,
        entries=entries_from(
            {"forbid": idea.forbidden, "aliases": idea.aliases, "deny_commands": idea.deny_commands}
        ),
        quote=words[: store.MAX_TEXT_CHARS] if spoken else "",
        by=OWNER if spoken else "owner-implicit",
        origin=card.get("origin") if spoken else "",
    )


def vouch_for_agent(scope: Scope, card: Card, quote: str) -> None:
    try:
        authority.vouch_for_capture(scope, quote, card)
    except Unattributed as error:
        command = launch.command(scope.config, "review", "--accept", waiting.id_of(card))
        raise Unattributed(
            f"Only the owner can verify a capture, and {error}. They can run, "
            f"in their own terminal: {command}"
        ) from None


def keep(scope: Scope, vault: Vault, card: Card, carried_by: str | None = None) -> str:
    """Promote a capture. Returns its new path."""
    name = card.rel.rpartition("/")[2]
    folder = CAPTURE_FOLDERS.get(name.partition("-")[0], "rulings")
    promoted: Values = {
        "description": card.description,
        "verified": True,
        "verified_by": _person(),
        "verified_at": dates.utc_stamp(),
        "carried_by": carried_by,
    }
    with vault.lock():
        _still_there(card)
        rel = vault.move(card.rel, f"{folder}/{name}" if card.rel.startswith("_") else card.rel)
        vault.update(rel, promoted)
    store.publish(scope, vault)
    return os.path.join(vault.path, *rel.split("/"))


def make_decision(
    scope: Scope, vault: Vault, card: Card, asked: Request, by_agent: bool = False
) -> Recorded:
    _still_there(card)
    done = decision.record(scope, asked, None if vault is scope.project_vault else vault, by_agent)
    keep(scope, vault, card, carried_by=done.rule.rel)
    return done


def drop(vault: Vault, card: Card) -> str:
    """Set a capture aside, where it also keeps the same words from being captured again."""
    with vault.lock():
        _still_there(card)
        rel = vault.move(card.rel, f"{waiting.DROPPED}/{card.rel.rpartition('/')[2]}")
    return os.path.join(vault.path, *rel.split("/"))


def _still_there(card: Card) -> None:
    if not os.path.exists(card.path):
        raise EpitypeError(f"{card.path} was moved meanwhile. List what is waiting again.")


def _person() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "owner"
