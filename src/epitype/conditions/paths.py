"""`paths`: the only files for which a rule holds."""

from __future__ import annotations

from epitype.base import globs
from epitype.conditions.condition import Condition, Place
from epitype.fields.field import Option
from epitype.fields.lists import Entries, Globs
from epitype.turns.moments import DUE, EDIT, MESSAGE, READ, TOTAL, WRITE
from epitype.vault.card import Card


class Paths(Condition, Globs):
    name = "paths"
    options = (Option("--path", "GLOB", name, "a glob of files to which the rule is limited"),)
    limits = (WRITE, TOTAL, READ, EDIT, MESSAGE, DUE)

    def suits(self, card: Card) -> bool:
        return True

    def holds(self, entries: Entries, place: Place) -> bool:
        return not place.rel or globs.matches_any(entries, place.rel)

    def describe(self, named: str) -> str:
        return f"in {named}"


CONDITION = Paths()
