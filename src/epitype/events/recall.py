"""Choosing what to recall for a prompt."""

from __future__ import annotations

from epitype.base.startup import Any
from epitype.base.text import checksum, clip, one_line
from epitype.events import context
from epitype.language.script import fold
from epitype.language.terms import find_words
from epitype.rules.model import Rule, normal_key
from epitype.rules.precedence import resolve_reference
from epitype.rules.rulebook import Rulebook
from epitype.search import query, tokens
from epitype.search.query import Match, Search
from epitype.vault.card import ENDED, Card
from epitype.vault.vaults import Vault

MAX_CARDS = 5
NAMED = 99.0  # the margin of a card whose name or alias stands in the prompt

_MAX_CHAIN = 20
_MAX_CARDS_READ = 20
_FOLLOW_UP_WORDS = 3
_NO_CHANCE = -0.7  # a card with less evidence does not even ride along
# Checksums of the templates' cards, which say nothing until somebody edits them.
_BOILERPLATE = (1728481255,)

# A vault's path, a card's path in it, and by how much that card passed or missed the bar.
Lead = list[Any]


class Recalled:
    """One entry of context. `state` changes when its card is edited."""

    def __init__(self, path: str, lines: list[str], state: int) -> None:
        self.path = path
        self.lines = lines
        self.state = state

    @classmethod
    def of_rule(cls, rule: Rule) -> Recalled:
        card = Card.read_if_any(rule.vault, rule.rel)
        return cls(rule.path, context.in_full(rule), checksum(card.text if card else ""))


def named_rules(book: Rulebook, prompt: str) -> list[Rule]:
    """Rules whose key, alias or rejected option stands in the prompt."""
    lowered = fold(prompt)
    named = (
        rule
        for rule in (*book.decisions.values(), *book.scars)
        for label in (rule.key.replace("-", " "), *rule.checks.get("aliases", ()))
        if _names(label, prompt, lowered)
    )
    return list(dict.fromkeys([*book.mentioned_in(prompt), *named]))


def _names(label: str, prompt: str, lowered: str) -> bool:
    return fold(label.rpartition(" ")[2]) in lowered and bool(find_words(label, prompt, lowered))


def related_cards(
    book: Rulebook, prompt: str, already_relevant: bool, leads: list[Lead]
) -> list[Recalled]:
    """The best cards for a prompt; none unless one of them is convincing.

    A short follow-up adds its evidence to the `leads` of the prompt before it. Any other prompt
    replaces them with its own.
    """
    search = query.search_and_heal(book.catalogs, prompt)
    ranked = [
        (match.vault, match.rel, match.hit.matched, margin)
        for match, margin in margins(search, prompt)
    ]
    if leads and search.ranking.words <= _FOLLOW_UP_WORDS:
        ranked = _followed_up(book, search, leads) + ranked
    else:
        leads[:] = [[vault.path, rel, round(margin, 1)] for vault, rel, _, margin in ranked]
        del leads[MAX_CARDS:]
    if not any(margin > 0 for *_, margin in ranked):
        return []  # the usual case, settled before any card is read
    found: dict[str, Recalled] = {}
    convinced = False
    clear = max((margin for *_, margin in ranked if 0 < margin < NAMED), default=0) / 2
    for vault, rel, matched, margin in ranked:
        # A weaker match rides along with a convincing one, but only a clear one has an excerpt.
        if margin <= 0 and (already_relevant or len(found) == MAX_CARDS - (not convinced)):
            continue
        if recalled := _recall(book, vault, rel, matched, in_full=margin > clear):
            found.setdefault(recalled.path, recalled)
            convinced = convinced or margin > 0
        if len(found) == MAX_CARDS:
            break
    return list(found.values()) if convinced else []


def margins(search: Search, prompt: str) -> list[tuple[Match, float]]:
    """The silence rule: the matches with any evidence, each with its lead over the bar."""
    lowered = fold(prompt)
    named = [match for match in search.matches if _is_named(match, prompt, lowered)]
    others = [
        match for match in search.matches if match.hit.evidence > _NO_CHANCE and match not in named
    ]
    return [
        *((match, NAMED) for match in named),
        *((match, match.hit.evidence - search.ranking.bar) for match in others),
    ][:_MAX_CARDS_READ]


def _followed_up(
    book: Rulebook, search: Search, leads: list[Lead]
) -> list[tuple[Vault, str, list[str], float]]:
    """The leads that convince once the follow-up's words are counted too."""
    vaults = {cards.vault.path: cards.vault for cards in book.catalogs}
    hits = {(match.vault.path, match.rel): match.hit for match in search.matches}
    found = []
    for path, rel, margin in leads:
        hit = hits.get((path, rel))
        margin += max(hit.evidence, 0) if hit else 0
        if margin > 0 and path in vaults:
            found.append((vaults[path], rel, hit.matched if hit else [], margin))
    return found


def _is_named(match: Match, prompt: str, lowered: str) -> bool:
    name = match.name.replace("-", " ").replace("_", " ")
    labels = (
        [*match.aliases, name]
        if " " in name or name.lower() == lowered.strip(" ?？")
        else match.aliases
    )
    return any(_names(label, prompt, lowered) for label in labels)


def _recall(
    book: Rulebook, vault: Vault, rel: str, matched: list[str], in_full: bool
) -> Recalled | None:
    card = Card.read_if_any(vault.path, rel)
    if card is None or not book.scope.admits(vault, card.get("project")):
        return None
    if len(card.text) < 1_000 and checksum(one_line(card.text)) in _BOILERPLATE:
        return None
    card = _latest(book, card)
    if card is None or not card.is_verified or card.has("waives"):
        return None
    if card.kind == "decision":
        if matched and set(tokens.terms(card.get("forbidden"))).issuperset(matched):
            return None  # a rejected option counts only as it is written, in `named_rules`
        rule = book.decisions.get(normal_key(card.get("decision_key")))
        return Recalled.of_rule(rule) if rule else None
    if card.kind == "scar":
        scar = next((scar for scar in book.scars if scar.key == normal_key(card.name)), None)
        return Recalled.of_rule(scar) if scar else None
    excerpt, opening = (query.excerpt(card, matched), card.body[:1_000]) if in_full else ("", "")
    lines = [
        f"{clip(card.name, 100)}: {clip(card.summary, 300)}",
        excerpt,
        *overruled(book, f"{card.summary}\n{opening}\n{excerpt}"),
        f"Card: {card.path}",
    ]
    return Recalled(card.path, lines, checksum(card.text))


def _latest(book: Rulebook, card: Card) -> Card | None:
    """The card that speaks for this one now: its successor, or the decision made from it."""
    for _ in range(_MAX_CHAIN):
        if card.kind in ("decision", "scar") or not (
            card.status in ENDED or card.get("carried_by")
        ):
            return card
        known = next(cards.stamps for cards in book.catalogs if cards.vault.path == card.vault)
        rel = resolve_reference(
            card.get("superseded_by") or card.get("carried_by"), card.rel, known
        )
        successor = Card.read_if_any(card.vault, rel) if rel else None
        if successor is None:
            return None if card.status in ENDED else card
        card = successor
    return None


def overruled(book: Rulebook, text: str) -> list[str]:
    """The current rulings on any rejected option that a note or fact names."""
    return [
        f"Current ruling, which this does not change. {context.ruling(rule, 150)}"
        for rule in book.mentioned_in(text)[:2]
    ]
