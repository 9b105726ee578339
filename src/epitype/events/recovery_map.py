"""A small map of where the work stood, from the last turns. It survives compaction."""

from __future__ import annotations

from epitype.base import secret_scan
from epitype.base.text import clip_bytes
from epitype.events.context import size_of
from epitype.hosts import history
from epitype.hosts.steps import FAILED, REFUSED, Reply, Step, Words, Write
from epitype.hosts.transcripts import Transcript

BUDGET_BYTES = 2_048

_MAX_TURNS = 20
_MAX_FILES = 8


def build(transcript: Transcript, budget: int = BUDGET_BYTES) -> str:
    """The owner's last words, the files changed and the last answer, newest kept first."""
    steps: list[Step] = []
    for _, turn in zip(range(_MAX_TURNS), history.turns_of(transcript), strict=False):
        steps += reversed(turn)
    asked = [step for step in steps if isinstance(step, Words) and step.text]
    answer = next((step for step in steps if isinstance(step, Reply)), None)
    changed = dict.fromkeys(
        s.path for s in steps if isinstance(s, Write) and s.outcome not in (FAILED, REFUSED)
    )
    if not (asked or answer):
        return ""
    header = f"Recovery map; @N is {transcript.unit} in {transcript.path}"
    spoken = [(turn.offset, _said("Owner", turn)) for turn in asked]
    closing = [(answer.offset, _said("Agent", answer))] if answer else []
    touched = [(2**62, f"Edits sent to: {path}") for path in list(changed)[:_MAX_FILES]]
    kept, room = [], budget - size_of(header)
    for place, text in [*spoken[:1], *closing, *spoken[1:3], *touched, *spoken[3:]]:
        if size_of(text) <= room:
            kept.append((place, text))
            room -= size_of(text)
    return clip_bytes("\n".join([header, *(text for _, text in sorted(kept))]), budget)


def _said(speaker: str, turn: Words | Reply) -> str:
    text = clip_bytes(secret_scan.excerpt(turn.text, 240), 240)
    return f"{speaker} @{turn.offset}: {text}"
