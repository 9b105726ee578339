"""How often a decision would have fired in this project's past sessions."""

from __future__ import annotations

import time
from dataclasses import dataclass

from epitype.base.jsonio import Json, text_at
from epitype.gates import scars, stop, write
from epitype.hosts import edits
from epitype.hosts.transcripts import Transcript
from epitype.rules import model, sources
from epitype.rules.record import decision
from epitype.rules.record.request import Decision
from epitype.rules.rulebook import Rulebook
from epitype.vault import catalog
from epitype.vault.vaults import Scope

_SECONDS = 5.0


@dataclass
class Firings:
    sessions: int = 0
    replies: int = 0
    writes: int = 0
    commands: int = 0
    complete: bool = True  # false if time ran out before the oldest session


def count(scope: Scope, asked: Decision) -> Firings:
    card = decision.preview(scope, asked)
    book = Rulebook(
        scope, [catalog.of_rows(scope.project_vault, {card.rel: model.row_of(card) or {}})]
    )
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
                    found.outcome == stop.BLOCK for found in stop.judge(book, turn.text)
                )
            for tool, tool_input in transcript.host.tool_calls_of(row):
                _count_call(book, transcript, tool, tool_input, firings)
    return firings


def _count_call(
    book: Rulebook, transcript: Transcript, tool: str, tool_input: Json, firings: Firings
) -> None:
    if tool.lower() == "bash":
        command = text_at(tool_input, "command")
        denied = any(scars.denies_command(rule, command) for rule in book.decisions.values())
        firings.commands += denied or bool(write.shell_violations(book, command))
    for edit in edits.of_tool_call(tool, tool_input, transcript.cwd):
        name = edit.path.rpartition("/")[2]
        # The file as it was then is gone, so only what the call itself shows is compared.
        if suspects := write.suspects(book, name, edit.added):
            before = text_at(tool_input, "old_string")
            firings.writes += bool(write.violations(book, suspects, name, before, edit.added))
