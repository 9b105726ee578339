"""Giving the scars and notes whose moment has come."""

from __future__ import annotations

from epitype.base.text import clip
from epitype.events import context
from epitype.events.context import Context
from epitype.events.session import Session
from epitype.gates import reminders
from epitype.hosts.base import Event
from epitype.hosts.steps import Step
from epitype.rules.model import Reminder, Rule
from epitype.rules.rulebook import Rulebook
from epitype.turns.world import World
from epitype.vault.card import Card

_MOST_AT_ONCE = 5


def add(
    book: Rulebook, event: Event, steps: list[Step], world: World, session: Session, out: Context
) -> None:
    """Each is given once a session, and again if its card changes."""

    def is_new(rule: Rule) -> bool:
        return session.shown.get(f"tool:{rule.path}") != rule.digest

    due: list[Rule] = [
        s for s in book.scars if is_new(s) and reminders.is_triggered(book, s, event)
    ]
    due += [r for r in book.reminders() if is_new(r) and reminders.is_due(r, steps, world)]
    for rule in due[:_MOST_AT_ONCE]:
        if out.add(*_lines(rule)):
            session.shown[f"tool:{rule.path}"] = rule.digest


def _lines(rule: Rule) -> list[str]:
    if not isinstance(rule, Reminder):
        return context.in_full(rule)
    card = Card.read_if_any(rule.vault, rule.rel)
    body = clip(card.body, 500) if card else ""
    return [f"Reminder: {rule.text}", "" if body == rule.text else body, f"Card: {rule.path}"]
