"""How often a decision would have fired in this project's past sessions."""

from __future__ import annotations

import time
from dataclasses import dataclass
from itertools import groupby

from epitype.authority import sources
from epitype.authority.record import decision
from epitype.authority.record.request import Request
from epitype.checks.check import BLOCK
from epitype.gates import command, reply, write
from epitype.hosts.steps import Command, Reply, Step, Write
from epitype.rules.change import Batch, KnownWrite
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope

_SECONDS = 5.0


@dataclass
class Firings:
    sessions: int = 0
    replies: int = 0
    writes: int = 0
    commands: int = 0
    complete: bool = True  # false if time ran out before the oldest session


def count(scope: Scope, asked: Request) -> Firings:
    book = Rulebook.of(scope, decision.preview(scope, asked))
    firings, give_up = Firings(), time.monotonic() + _SECONDS
    for transcript in sources.project_transcripts(scope):
        firings.sessions += 1
        for _, together in groupby(transcript.steps(), key=lambda step: step.offset):
            if time.monotonic() > give_up:
                firings.complete = False
                return firings
            _count(book, list(together), firings)
    return firings


def _count(book: Rulebook, steps: list[Step], firings: Firings) -> None:
    writes = []
    for step in steps:
        if isinstance(step, Reply):
            firings.replies += any(found.outcome == BLOCK for found in reply.judge(book, step.text))
        elif isinstance(step, Command):
            firings.commands += bool(command.judge(book, step.text))
        elif isinstance(step, Write):
            # The files as they were then are gone, so only what the call itself shows is compared.
            writes.append(KnownWrite(step.path, step.source, step.removed or None, step.added))
    batch = Batch(writes)
    firings.writes += sum(bool(write.judge(book, batch, each)) for each in writes)
