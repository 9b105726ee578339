"""How often a decision would have fired in this project's past sessions."""

from __future__ import annotations

import time
from dataclasses import dataclass
from itertools import takewhile

from epitype.authority import sources
from epitype.authority.record import decision
from epitype.authority.record.request import Request
from epitype.checks.check import BROKEN
from epitype.gates.worlds.recorded import PastProject, RecordedWorld
from epitype.hosts.past import PastSession
from epitype.rules.rulebook import Rulebook
from epitype.turns.moments import COMMAND, DUE, EDIT, MESSAGE, READ, REPLY, TOTAL, WRITE
from epitype.vault.vaults import Scope

_SECONDS = 5.0


@dataclass
class Firings:
    sessions: int = 0
    replies: int = 0
    writes: int = 0
    commands: int = 0
    turns: int = 0
    complete: bool = True  # false if time ran out before the oldest session


def count(scope: Scope, asked: Request) -> Firings:
    book = Rulebook.of(scope, decision.preview(scope, asked))
    firings, give_up = Firings(), time.monotonic() + _SECONDS
    past = PastProject(scope.project)

    def has_time(_: object) -> bool:
        firings.complete = time.monotonic() < give_up
        return firings.complete

    for transcript in takewhile(has_time, sources.project_transcripts(scope)):
        firings.sessions += 1
        played = RecordedWorld(past, PastSession(transcript)).play(book)
        for _, verdicts in takewhile(has_time, played):
            broken = (each for each in verdicts if each.result == BROKEN)
            moments = list({each.step: each.moment for each in broken}.values())
            firings.replies += moments.count(REPLY)
            firings.writes += moments.count(WRITE) + moments.count(EDIT)
            firings.commands += moments.count(COMMAND)
            firings.turns += not {DUE, MESSAGE, READ, TOTAL}.isdisjoint(moments)
    return firings
