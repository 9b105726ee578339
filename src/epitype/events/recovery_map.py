"""A small map of where the work stood, from a transcript's tail. It survives compaction."""

from __future__ import annotations

from epitype.base import secret_scan
from epitype.base.text import clip, clip_bytes
from epitype.events.context import size_of
from epitype.hosts import edits
from epitype.hosts.transcripts import Transcript, Turn
from epitype.language.own_words import is_machine_message

BUDGET_BYTES = 2_048

_TAIL_BYTES = 4 * 1024 * 1024
_MAX_FILES = 8


def build(transcript: Transcript, budget: int = BUDGET_BYTES) -> str:
    """The owner's last words, the files changed and the last answer, newest kept first."""
    asked: list[Turn] = []
    answer: Turn | None = None
    changed: dict[str, None] = {}
    for line, offset, row in transcript.rows(_TAIL_BYTES):
        turn = transcript.turn_of(line, offset, row)
        if turn and turn.role == "assistant":
            answer = turn
        elif turn and not is_machine_message(turn.text):
            asked = [*asked[-19:], turn]
        for tool, tool_input in transcript.host.tool_calls_of(row):
            for edit in edits.of_tool_call(tool, tool_input, transcript.cwd):
                changed.pop(edit.path, None)
                changed[edit.path] = None
    if not (asked or answer):
        return ""
    header = f"Recovery map; @N is a byte offset in {transcript.path}"
    spoken = [(turn.offset, _said("Owner", turn)) for turn in reversed(asked)]
    closing = [(answer.offset, _said("Agent", answer))] if answer else []
    touched = [(2**62, f"Edits sent to: {path}") for path in list(changed)[: -_MAX_FILES - 1 : -1]]
    kept, room = [], budget - size_of(header)
    for place, text in [*spoken[:1], *closing, *spoken[1:3], *touched, *spoken[3:]]:
        if size_of(text) <= room:
            kept.append((place, text))
            room -= size_of(text)
    return clip_bytes("\n".join([header, *(text for _, text in sorted(kept))]), budget)


def _said(speaker: str, turn: Turn) -> str:
    text = clip_bytes(clip(secret_scan.redact(turn.text[:4000]), 240), 240)
    return f"{speaker} @{turn.offset}: {text}"
