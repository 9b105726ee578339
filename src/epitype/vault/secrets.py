"""Keeping secrets out of cards."""

from __future__ import annotations

from epitype.base import secret_scan
from epitype.base.errors import EpitypeError
from epitype.vault.card import Card

# Epitype fills these with paths and ids, which a person could not leave out.
_FILLED_IN = ("project", "cwd", "origin", "session_id", "supersedes", "superseded_by")


def refuse_new(card: Card) -> None:
    """Refuse a secret that is not stored already, in this card or in one that it replaces."""
    # Fields are read as well as the whole text, since YAML's escapes can hide a secret's start.
    places = [(f"`{key}`", item) for key in card.frontmatter.fields for item in card.items(key)]
    for place, text in [*places, ("The text", card.text)]:
        for secret, kind in secret_scan.secrets_in(text):
            if secret not in _stored_already(card):
                raise EpitypeError(
                    f"{place} holds what looks like a secret ({kind}). Leave that out."
                )


def _stored_already(card: Card) -> str:
    texts = [card.get(key) for key in _FILLED_IN]
    for rel in (card.rel, *card.items("supersedes")):
        if earlier := Card.read_if_any(card.vault, rel):
            texts += [earlier.text, *map(earlier.get, earlier.frontmatter.fields)]
    return "\n".join(texts)
