"""The results of an explicit search: never silenced, and never an old decision as current."""

from __future__ import annotations

import time

from epitype.base.jsonio import Json
from epitype.base.text import clip
from epitype.rules import precedence
from epitype.rules.model import normal_key
from epitype.rules.rulebook import Rulebook
from epitype.search import query, tokens
from epitype.search.query import Search
from epitype.vault.card import ENDED, Card

MAX_RESULTS = 5


def results(
    book: Rulebook, search: Search, include_superseded: bool, limit: int = MAX_RESULTS
) -> tuple[list[Json], list[str]]:
    """The best cards, and a line for each better match that was hidden as history."""
    found: list[Json] = []
    guidance: list[str] = []
    for match in search.matches:
        if len(found) == limit:
            break
        card = match.read()
        if card is None or not book.scope.admits(match.vault, card.get("project")):
            continue
        status, successor = _standing(book, card)
        if status in ENDED and not include_superseded:
            now = f"; current: {successor}" if successor else ""
            guidance.append(f"{card.rel} is {status}{now}")
        else:
            found.append(describe(book, card, match.hit.matched, status))
    return found, guidance[:limit]


def _standing(book: Rulebook, card: Card) -> tuple[str, str]:
    """A card's status, and what is current in its place. A capture follows its decision."""
    carrier = (
        Card.read_if_any(card.vault, card.get("carried_by")) if card.has("carried_by") else None
    )
    if carrier and carrier.kind == "decision" and card.kind != "decision":
        status, successor = _standing(book, carrier)
        if status in ENDED:
            return status, successor
    key = normal_key(card.get("decision_key"))
    siblings = [rule for rule in book.versions(key) if rule.vault == card.vault]
    status = (
        "superseded" if card.rel in precedence.replaced_by(siblings, time.time()) else card.status
    )
    governing = book.decisions.get(key)
    if governing and governing.path == card.path:
        status = governing.status  # a shared rule's own copy may govern though it says `retired`
    return status, governing.path if governing else card.get("superseded_by")


def describe(book: Rulebook, card: Card, matched: list[str], status: str) -> Json:
    fields = {
        "name": card.name,
        "description": card.description,
        "aliases": card.get("aliases"),
        "scope": card.get("scope"),
        "body": " ".join(
            [card.body[:200_000], *map(card.get, ("forbidden", "owner_quote", "advice"))]
        ),
    }
    is_note = card.kind != "decision"
    return {
        "path": card.path,
        "card_path": card.rel,
        "is_card": card.frontmatter.closing >= 0,
        "name": card.name,
        "description": card.description,
        "status": status,
        "superseded_by": card.get("superseded_by"),
        "hit_fields": [
            name for name, text in fields.items() if not set(matched).isdisjoint(tokens.terms(text))
        ],
        "matched_term_count": len(matched),
        "type": card.kind,
        "decision_key": card.get("decision_key"),
        "verified": card.is_verified,
        "excerpt": query.excerpt(card, matched),
        "current_rulings": [clip(rule.text, 200) for rule in book.mentioned_in(card.text)]
        if is_note
        else [],
    }
