"""`except_paths`: files that a rule leaves alone."""

from __future__ import annotations

from epitype.base import globs
from epitype.conditions.condition import Place
from epitype.conditions.paths import Paths
from epitype.fields.field import Option
from epitype.fields.lists import Entries


class ExceptPaths(Paths):
    name = "except_paths"
    options = (Option("--except-path", "GLOB", name, "a glob of files that it leaves alone"),)

    def holds(self, entries: Entries, place: Place) -> bool:
        return not (place.rel and globs.matches_any(entries, place.rel))

    def describe(self, named: str) -> str:
        return f"outside {named}"

    def loosens(self, old: Entries, new: Entries) -> bool:
        return not set(new) <= set(old)


CONDITION = ExceptPaths()
