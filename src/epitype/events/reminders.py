"""Advice that waits for its moment: a scar's trigger, a note's `paths` or `when_command`."""

from __future__ import annotations

from epitype.base.text import clip
from epitype.events import context
from epitype.events.context import Context
from epitype.events.session import Session
from epitype.gates import command, deeds
from epitype.hosts.base import Event
from epitype.hosts.steps import Step
from epitype.rules.model import Reminder, Rule
from epitype.rules.rulebook import Rulebook
from epitype.vault.card import Card

_MOST_AT_ONCE = 5


def add(book: Rulebook, event: Event, steps: list[Step], session: Session, out: Context) -> None:
    """Each is given once a session, and again if its card changes."""

    def is_new(rule: Rule) -> bool:
        return session.shown.get(f"tool:{rule.path}") != rule.digest

    due: list[Rule] = [s for s in book.scars if is_new(s) and command.is_triggered(book, s, event)]
    if waiting := list(filter(is_new, book.reminders())):
        done = list(deeds.of(steps, book.scope.project))
        due += [
            rule
            for rule in waiting
            if any(
                (rule.paths and deed.rel and rule.covers(deed.rel))
                or deed.runs_any(rule.entries("when_command"))
                for deed in done
            )
        ]
    for rule in due[:_MOST_AT_ONCE]:
        if out.add(*_lines(rule)):
            session.shown[f"tool:{rule.path}"] = rule.digest


def _lines(rule: Rule) -> list[str]:
    if not isinstance(rule, Reminder):
        return context.in_full(rule)
    card = Card.read_if_any(rule.vault, rule.rel)
    body = clip(card.body, 500) if card else ""
    return [f"Reminder: {rule.text}", "" if body == rule.text else body, f"Card: {rule.path}"]
