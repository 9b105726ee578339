"""What a person can do with a waiting capture. Each step leaves it whole, wherever it is."""

from __future__ import annotations

import getpass
import os
from dataclasses import asdict, replace

from epitype.adopt import proposals, suggest
from epitype.authority import attribution, changes, waiting
from epitype.authority.attribution import Unattributed
from epitype.authority.record import decision, store
from epitype.authority.record.decision import NewVersion
from epitype.authority.record.request import Request
from epitype.authority.waiting import Asker
from epitype.base import dates
from epitype.base.errors import EpitypeError
from epitype.base.text import clip
from epitype.rules.model import OWNER, normal_key
from epitype.rules.rulebook import Rulebook
from epitype.vault import drafts
from epitype.vault.card import CAPTURE_FOLDERS, Card
from epitype.vault.edit import Values
from epitype.vault.vaults import Scope, Vault


def waiting_here(scope: Scope, vault: Vault) -> list[Card]:
    return [card for card in drafts.cards(vault) if scope.admits(vault, card.get("project"))]


def suggested(card: Card) -> Request:
    if proposal := proposals.from_card(card):
        return proposal.asked
    words = drafts.words_of(card)
    if card.get("source_card"):  # nobody said these words
        return replace(suggest.suggest(words), by="owner-implicit")
    said = words[: store.MAX_TEXT_CHARS]
    return replace(suggest.suggest(words), quote=said, by=OWNER, origin=card.get("origin"))


def vouch_for_agent(
    scope: Scope, asker: Asker, card: Card, quote: str, asked: Request | None
) -> None:
    """`asked` is the rule that the capture is to become; None if it is to be a note."""
    try:
        attribution.vouch_for_capture(scope, quote, card)
    except Unattributed as error:
        key = name = drafts.id_of(card)
        shown, old = f'Keep as a note of yours: "{clip(drafts.words_of(card), 600)}".', None
        if asked:
            asked.validate()
            old = (book := Rulebook.load(scope)).decisions.get(key := normal_key(asked.key))
            new = decision.preview(scope, asked.after([old] if old else [])[0])
            place = changes.place_of(book.vault_of(old)) if old and book.is_local(old) else ""
            shown = changes.of_recording(old, new, place)
        given = {"vault": card.vault, "rel": card.rel, "asked": asked and asdict(asked)}
        how = waiting.ask(scope, asker, waiting.VERIFY, key, [shown], given, loosens=bool(old))
        how += changes.by_hand(
            scope, "review", "--accept", name, *(["--key", key] if asked else [])
        )
        raise Unattributed(f"Only the owner can verify a capture, and {error}. {how}") from None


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
    scope: Scope, vault: Vault, card: Card, asked: Request, asker: Asker | None = None
) -> NewVersion:
    _still_there(card)
    done = decision.record(scope, asked, None if vault is scope.project_vault else vault, asker)
    if proposal := proposals.from_card(card):
        proposals.forget(proposal)
    else:
        keep(scope, vault, card, carried_by=done.rule.rel)
    return done


def drop(vault: Vault, card: Card) -> str:
    """Set a capture aside, where it also keeps the same words from being captured again."""
    with vault.lock():
        _still_there(card)
        proposal = proposals.from_card(card)
        name = proposal.name_if_declined if proposal else card.rel.rpartition("/")[2]
        rel = vault.move(card.rel, f"{drafts.DROPPED}/{name}")
    return os.path.join(vault.path, *rel.split("/"))


def _still_there(card: Card) -> None:
    if not os.path.exists(card.path):
        raise EpitypeError(f"{card.path} was moved meanwhile. List what is waiting again.")


def _person() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "owner"
