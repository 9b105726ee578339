"""Whether the person has paused the hooks in a project. No card can say so."""

from __future__ import annotations

import time

from epitype.base import by_project, dates, jsonio
from epitype.vault.vaults import Scope

SUBJECT = "pauses"
UNTIL_RESUMED = 2.0**53


def ends(scope: Scope) -> float:
    """When the latest pause ends or ended; 0 if there never was one."""
    moment = by_project.of(scope.home, SUBJECT, scope.project).get("ends")
    return moment if isinstance(moment, float) else 0.0


def spans(scope: Scope) -> list[list[float]]:
    """When each pause began and ended, oldest first."""
    entry = by_project.of(scope.home, SUBJECT, scope.project)
    starts = entry.get("starts")
    latest = [[starts, ends(scope)]] if isinstance(starts, float) else []
    return [*jsonio.list_at(entry, "earlier"), *latest]


def start(scope: Scope, until: float) -> None:
    now = time.time()
    earlier = [[starts, min(ended, now)] for starts, ended in spans(scope)]
    fields = {"starts": now, "ends": until, "earlier": earlier}
    by_project.update(scope.home, SUBJECT, scope.project, fields)


def is_on(scope: Scope) -> bool:
    return ends(scope) > time.time()


def describe(scope: Scope) -> str:
    moment = ends(scope)
    return f"paused until {'resumed' if moment >= UNTIL_RESUMED else dates.minute_of(moment)}"
