"""How often a decision would have fired in this project's past sessions."""

from __future__ import annotations

import time
from dataclasses import dataclass

from epitype.base.jsonio import Json, text_at
from epitype.gates import command, reply, write
from epitype.gates.diff import Recorded
from epitype.hosts import edits
from epitype.hosts.transcripts import Transcript
from epitype.rules import sources
from epitype.rules.change import Batch
from epitype.rules.checks.check import BLOCK
from epitype.rules.record import decision
from epitype.rules.record.request import Request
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
        for line, offset, row in transcript.rows():
            if time.monotonic() > give_up:
                firings.complete = False
                return firings
            turn = transcript.turn_of(line, offset, row)
            if turn and turn.role == "assistant":
                firings.replies += any(
                    found.outcome == BLOCK for found in reply.judge(book, turn.text)
                )
            for tool, tool_input in transcript.host.tool_calls_of(row):
                _count_call(book, transcript, tool, tool_input, firings)
    return firings


def _count_call(
    book: Rulebook, transcript: Transcript, tool: str, tool_input: Json, firings: Firings
) -> None:
    if tool.lower() == "bash":
        firings.commands += bool(command.judge(book, text_at(tool_input, "command")))
    # The files as they were then are gone, so only what the call itself shows is compared.
    calls = edits.of_tool_call(tool, tool_input, transcript.cwd)
    batch = Batch(
        [Recorded(each.path, each.source, each.removed or None, each.added) for each in calls]
    )
    firings.writes += sum(bool(write.judge(book, batch, each)) for each in batch.writes)
