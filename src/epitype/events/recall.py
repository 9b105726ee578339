"""Choosing what to recall for a prompt."""

from __future__ import annotations

from epitype.base.text import checksum, clip
from epitype.events import context
from epitype.language.script import fold
from epitype.language.terms import find_words
from epitype.rules.model import Rule, normal_key
from epitype.rules.precedence import resolve_reference
from epitype.rules.rulebook import Rulebook
from epitype.search import query
from epitype.search.query import Match, Search
from epitype.vault.card import ENDED, Card

MAX_CARDS = 5

_MAX_CHAIN = 20
_MAX_CARDS_READ = 20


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
    named: list[Rule] = [*book.mentioned_in(prompt)]
    for rule in (*book.decisions.values(), *book.scars):
        for label in (rule.key.replace("-", " "), *rule.aliases):
            if _names(label, prompt, lowered) and rule not in named:
                named.append(rule)
    return named


def _names(label: str, prompt: str, lowered: str) -> bool:
    return fold(label.rpartition(" ")[2]) in lowered and bool(find_words(label, prompt, lowered))


def related_cards(book: Rulebook, prompt: str, already_relevant: bool) -> list[Recalled]:
    """The best cards for a prompt; none unless one of them is convincing."""
    search = query.search_and_heal(book.catalogs, prompt)
    named = _named_matches(search, prompt)
    if not (named or _any_convinces(search)):
        return []  # the usual case, settled before any card is read
    ranked = (named + [match for match in search.matches if match not in named])[:_MAX_CARDS_READ]
    found: dict[str, Recalled] = {}
    convinced = False
    for match in ranked:
        if len(found) == MAX_CARDS:
            break
        convincing = match in named or search.ranking.convinces(match.hit)
        # A weaker match rides along with a convincing one, but not for a stray word in its body.
        rides_along = not already_relevant and (match.hit.about or match is search.matches[0])
        if (convincing or rides_along) and (recalled := _recall(book, match)):
            found.setdefault(recalled.path, recalled)
            convinced = convinced or convincing
    return list(found.values()) if convinced else []


def has_reason_to_speak(search: Search, prompt: str) -> bool:
    """The silence rule."""
    return _any_convinces(search) or bool(_named_matches(search, prompt))


def _any_convinces(search: Search) -> bool:
    return any(search.ranking.convinces(match.hit) for match in search.matches[:_MAX_CARDS_READ])


def _named_matches(search: Search, prompt: str) -> list[Match]:
    lowered = fold(prompt)
    return [match for match in search.matches if _is_named(match, prompt, lowered)]


def _is_named(match: Match, prompt: str, lowered: str) -> bool:
    name = match.name.replace("-", " ").replace("_", " ")
    labels = (
        [*match.aliases, name]
        if " " in name or name.lower() == lowered.strip(" ?？")
        else match.aliases
    )
    return any(_names(label, prompt, lowered) for label in labels)


def _recall(book: Rulebook, match: Match) -> Recalled | None:
    card = match.read()
    if card is None or not book.scope.admits(match.vault, card.get("project")):
        return None
    card = _latest(book, card)
    if card is None or not card.is_verified or card.has("waives"):
        return None
    if card.kind == "decision":
        rule = book.decisions.get(normal_key(card.get("decision_key")))
        return Recalled.of_rule(rule) if rule else None
    if card.kind == "scar":
        scar = next((scar for scar in book.scars if scar.key == normal_key(card.name)), None)
        return Recalled.of_rule(scar) if scar else None
    summary, excerpt = clip(card.summary, 300), query.excerpt(card, match.hit.matched)
    lines = [
        f"{clip(card.name, 100)}: {summary}",
        excerpt,
        *overruled(book, f"{card.summary}\n{card.body}"),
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
