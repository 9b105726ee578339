"""When the owner states a rule: ask the agent to record it, and tell the person what came of it."""

from __future__ import annotations

from epitype.base import launch
from epitype.base.text import clip
from epitype.enforce import enforcement
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.vault import drafts

_MOST_RULES = 3


def notice(book: Rulebook, since: float, words_digest: str) -> str:
    """One line; "" if nothing was recorded and the words wait nowhere."""
    recorded = [rule for rule in book.decisions.values() if rule.starts >= int(since)]
    if recorded:
        return " ".join(_fate(book, rule) for rule in recorded[:_MOST_RULES])
    cards = drafts.cards(book.scope.project_vault)
    if not any(drafts.digest(drafts.words_of(card)) == words_digest for card in cards):
        return ""
    review = launch.command(book.scope.config, "review")
    return f"Your rule is not enforced yet. It is waiting for review: {review}"


def _fate(book: Rulebook, rule: Rule) -> str:
    effects = (clip(str(effect), 400) for effect in enforcement.effects(book.scope, rule))
    return f"{rule.key} is recorded. {'. '.join(effects)}."
