"""Past sessions, read from their start, one turn at a time. No hook imports this."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from epitype.base import dates
from epitype.hosts import jsonl
from epitype.hosts.jsonl import JsonlTranscript
from epitype.hosts.results import RETOLD
from epitype.hosts.steps import RUNNING, UNKNOWN, Command, Read, Reply, Step, Words, Write
from epitype.hosts.transcripts import Transcript

_HEAD_BYTES = 600  # of a row, in which it says what kind it is


@dataclass(eq=False)
class PastTurn:
    """Its steps are as they stood when it ended: a background command may still be running."""

    line: int  # of its prompt
    steps: list[Step] = field(default_factory=list)
    end: int = 0  # how many bytes of the file have been read
    is_interrupted: bool = False
    follows_rewind: bool = False  # the owner went back to before the previous turn

    @cached_property
    def started(self) -> float:
        prompts = (step for step in self.steps if isinstance(step, Words))
        stamps = (step.timestamp for steps in (prompts, self.steps) for step in steps)
        return dates.of_utc_stamp(next(filter(None, stamps), "")) or 0.0

    @cached_property
    def reply(self) -> Reply | None:
        """The one with which the agent ended it; None if it was cut short."""
        for step in () if self.is_interrupted else reversed(self.steps):
            if not isinstance(step, Read):
                return step if isinstance(step, Reply) else None
        return None


class PastSession:
    """Turns that the owner has rewound are included: the agent did take them."""

    def __init__(self, transcript: Transcript, spawned: Sequence[Transcript] | None = None) -> None:
        """`spawned` are the stored records with its session's id that no person led."""
        self.transcript = transcript
        self.torn_lines = 0
        self._spawned = spawned

    def turns(self) -> Iterator[PastTurn]:
        """Oldest first, each with what its subagents did before the next one began."""
        known = self._spawned if self.transcript.lists_subagents else None  # spares a search
        subagents = self.transcript.subagents(0.0) if known is None else known
        waiting = sorted(((_start_of(each), each) for each in subagents), key=lambda each: each[0])
        delegated: list[Step] = []
        for turn, next_start in self._turns_of(self.transcript):
            until = next_start or "~"  # later than any time
            while waiting and waiting[0][0] < until:
                steps = (s for own, _ in self._turns_of(waiting.pop(0)[1]) for s in own.steps)
                delegated += (s for s in steps if isinstance(s, (Write, Command, Read)))
            if during := [step for step in delegated if step.timestamp < until]:
                delegated = [step for step in delegated if step.timestamp >= until]
                for step in during:
                    step.line = turn.line  # its own is in another file
                _ = turn.started, turn.reply  # as the main agent's own steps give them
                turn.steps = sorted(turn.steps + during, key=lambda step: step.timestamp)
            yield turn

    def _turns_of(self, transcript: Transcript) -> Iterator[tuple[PastTurn, str]]:
        """Each with the time of the next one's prompt."""
        if isinstance(transcript, JsonlTranscript):
            for turn, next_start in self._read(transcript):
                turn.steps = transcript.tidied([s for s in turn.steps if s.outcome != RETOLD])
                if turn.steps:
                    turn.started = turn.started or os.path.getmtime(transcript.path)
                    yield turn, next_start
        else:
            turns = list(transcript.turns())[::-1]
            for steps, later in zip(turns, [*turns[1:], []], strict=False):
                yield PastTurn(steps[0].line, steps), later[0].timestamp if later else ""

    def _read(self, transcript: JsonlTranscript) -> Iterator[tuple[PastTurn, str]]:
        is_noise = re.compile(transcript.noise or b"(?!)").search
        turn, is_idle, is_rewound = PastTurn(1), True, False
        calls: dict[str, list[Step]] = {}  # by each name under which news of them may come
        parents: set[str] = set()  # of the prompts
        for number, offset, line in jsonl.lines(transcript.path):
            if is_noise(line, 0, _HEAD_BYTES) and line.endswith((b"}\n", b"}\r\n")):
                continue
            if not (row := jsonl.parsed(line)):
                self.torn_lines += 1 if line.strip() not in (b"", b"{}") else 0
                continue
            time = stamp if isinstance(stamp := row.get("timestamp"), str) else ""
            steps = list(transcript.steps_of(row))
            if steps and isinstance(steps[0], Words) and transcript.is_prompt(row):
                if is_idle:
                    turn.end = offset
                    yield turn, time
                    parent = transcript.parent_of(row)
                    turn = PastTurn(number, follows_rewind=is_rewound or parent in parents)
                    parents.update(filter(None, [parent]))
                    calls = {name: own for name, own in calls.items() if _go_on(own)}
                is_idle = is_rewound = False
            for result in transcript.results_of(row):
                result.time, is_idle = result.time or time, False
                for step in (own := calls.get(result.call, [])):
                    result.apply(step)
                if own and result.alias:
                    calls[result.alias] = own
            asked: dict[str, list[Step]] = {}
            for step in steps:
                step.line, step.offset, step.timestamp = number, offset, step.timestamp or time
                if step.call and step.outcome == UNKNOWN:
                    asked.setdefault(step.call, []).append(step)
            if steps:
                calls.update(asked)
                turn.steps += steps
                turn.is_interrupted = False
            turn.is_interrupted = turn.is_interrupted or transcript.is_interrupt(row)
            is_rewound = is_rewound or transcript.is_rewind(row)
            is_idle = is_idle or transcript.is_idle_after(row)
        yield turn, ""


def _go_on(steps: Iterable[Step]) -> bool:
    return any(step.outcome == RUNNING for step in steps)


def _start_of(transcript: Transcript) -> str:
    return next(filter(None, (step.timestamp for step in transcript.steps())), "")
