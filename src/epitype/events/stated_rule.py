"""When the owner has stated a rule: its draft goes once the rule is recorded, or else they hear."""

from __future__ import annotations

from epitype.base import launch
from epitype.capture import review
from epitype.rules.rulebook import Rulebook
from epitype.search import tokens
from epitype.vault import drafts


def settle(book: Rulebook, since: float, words_digest: str) -> str:
    """One line if the words still wait for review, as no rule recorded `since` shares any."""
    scope, vault = book.scope, book.scope.project_vault
    recent = [rule for rule in book.decisions.values() if rule.starts >= int(since)]
    recorded = set(tokens.terms(" ".join(f"{rule.text} {rule.quote}" for rule in recent)))
    cards = [c for c in drafts.cards(vault) if drafts.digest(drafts.words_of(c)) == words_digest]
    if cards and not recorded.isdisjoint(tokens.terms(drafts.words_of(cards[0]))):
        review.drop(vault, cards[0])
        return ""
    command = launch.command(scope.config, "review")
    return f"Your rule is not enforced yet. It is waiting for review: {command}" if cards else ""
