"""Streaming the hosts' transcripts. Memory stays flat, however large the file."""

from __future__ import annotations

import os

from epitype import hosts
from epitype.base import files, jsonio
from epitype.base.config import Config
from epitype.base.jsonio import Json, text_at
from epitype.base.startup import Iterator
from epitype.hosts.base import Host

MAX_ROW_BYTES = 4 * 1024 * 1024  # longer rows are tool output or images
_HEAD_ROWS = 200


class Turn:
    """One message. `line` counts from 1 at the offset where reading began."""

    def __init__(self, role: str, text: str, timestamp: str, line: int, offset: int) -> None:
        self.role = role
        self.text = text
        self.timestamp = timestamp
        self.line = line
        self.offset = offset


class Transcript:
    def __init__(self, host: Host, path: str, session: tuple[str, str, bool]) -> None:
        self.host = host
        self.path = path
        self.session_id, self.cwd, self.led_by_person = session

    @classmethod
    def open(cls, path: str, host: Host | None = None) -> Transcript | None:
        """None if `path` is not a transcript of `host`, or of any host. Raises `OSError`."""
        candidates = [host] if host else hosts.every()[::-1]  # Claude's test is the loosest
        for line, _, row in _rows(path):
            for candidate in candidates:
                if session := candidate.session_of(row):
                    return cls(candidate, path, session)
            if line > _HEAD_ROWS:
                break
        return None

    def rows(self, tail: int = 0) -> Iterator[tuple[int, int, Json]]:
        """Line number, byte offset and object of each row; with `tail`, of the last bytes only."""
        return _rows(self.path, tail)

    def turn_of(self, line: int, offset: int, row: Json) -> Turn | None:
        role, text = self.host.message_of(row) or ("", "")
        if not text.strip() or (role == "user" and not self.led_by_person):
            return None
        return Turn(role, text, text_at(row, "timestamp"), line, offset)

    def turns(self, tail: int = 0) -> Iterator[Turn]:
        return filter(None, (self.turn_of(*row) for row in self.rows(tail)))

    def human_turns(self, tail: int = 0) -> Iterator[Turn]:
        for row in _rows(self.path, tail, humans_only=True):
            if (turn := self.turn_of(*row)) and turn.role == "user":
                yield turn


def _rows(path: str, tail: int = 0, humans_only: bool = False) -> Iterator[tuple[int, int, Json]]:
    if not os.path.isfile(path):
        raise FileNotFoundError(f"{path} is not a file")
    with open(path, "rb") as file:
        offset = file.seek(max(0, files.size_of(path) - tail)) if tail else 0
        number = 0
        while line := file.readline(MAX_ROW_BYTES):
            number += 1
            start, offset = offset, offset + len(line)
            if len(line) == MAX_ROW_BYTES and not line.endswith(b"\n"):
                while line and not line.endswith(b"\n"):
                    line = file.readline(MAX_ROW_BYTES)
                    offset += len(line)
                continue
            wanted = not humans_only or _may_be_human(line)
            if wanted and (row := jsonio.load_object(line.removeprefix(b"\xef\xbb\xbf"))):
                yield number, start, row


def _may_be_human(line: bytes) -> bool:
    """Spares parsing most of a transcript."""
    marks = (b'"user', b'"UserMessage"', b'"queued_command"')
    return b'"toolUseResult"' not in line and any(mark in line for mark in marks)


def find_all(config: Config, since: float = 0.0) -> Iterator[Transcript]:
    """Every host's transcripts that changed after `since`, newest first."""
    import glob

    found: list[tuple[float, str, Host]] = []
    for host in hosts.every():
        pattern = os.path.join(glob.escape(host.folder(config)), host.transcript_pattern)
        for path in glob.iglob(pattern, recursive=True):
            try:
                found.append((os.path.getmtime(path), path, host))
            except OSError:
                continue
    for changed, path, host in sorted(found, key=lambda entry: entry[:2], reverse=True):
        try:
            if changed >= since and (transcript := Transcript.open(path, host)):
                yield transcript
        except OSError:
            continue
