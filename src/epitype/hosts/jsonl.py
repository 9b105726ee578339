"""A transcript that is a file of JSON rows. One row is in memory at a time."""

from __future__ import annotations

import os
from io import BufferedReader, FileIO

from epitype.base import jsonio
from epitype.base.jsonio import Json, text_at
from epitype.base.startup import Iterable, Iterator
from epitype.hosts.base import Host
from epitype.hosts.results import RETOLD, CallResult, is_task
from epitype.hosts.steps import RUNNING, UNKNOWN, Step, Words
from epitype.hosts.transcripts import Transcript

_MAX_ROW_BYTES = 64 * 1024 * 1024  # more than any model takes in one request
_BLOCK_BYTES = 256 * 1024
_HEAD_ROWS = 200
_RECENT_BYTES = 2 * 1024 * 1024


class JsonlTranscript(Transcript):
    """A subclass says what single rows mean."""

    pattern: str  # a glob below the host's folder
    id_key = ""  # where the rows form a tree
    marks_of_words: tuple[str, ...]  # a row with typed text holds one of these
    noise = b""  # a regex for the start of rows that tell nothing, which `audit` need not parse

    @classmethod
    def from_row(cls, host: Host, path: str, row: Json) -> Transcript | None:
        """The transcript, if this row says which session the file holds."""
        raise NotImplementedError

    def steps_of(self, row: Json) -> Iterable[Step]:
        raise NotImplementedError

    def results_of(self, row: Json) -> Iterable[CallResult]:
        """What this row says of earlier calls."""
        raise NotImplementedError

    def is_prompt(self, row: Json) -> bool:
        raise NotImplementedError

    def is_idle_after(self, row: Json) -> bool:
        """Whether a prompt that follows this row starts a turn, rather than joining one."""
        return True

    def is_interrupt(self, row: Json) -> bool:
        """Whether this row says that the turn was cut short."""
        return False

    def is_rewind(self, row: Json) -> bool:
        """Whether it takes turns back, where no tree of rows shows that."""
        return False

    def tidied(self, turn: list[Step]) -> list[Step]:
        """A whole turn's steps, put right where single rows mislead."""
        return turn

    def parent_of(self, row: Json) -> str | None:
        """The id of the row that this one follows: "" for a root, None if it does not say."""
        return None

    @classmethod
    def stored(cls, folder: str) -> Iterator[tuple[float, str]]:
        return changed(matching(folder, cls.pattern))

    @classmethod
    def compressed(cls, folder: str) -> list[str]:
        return [path for end in (".zst", ".gz") for path in matching(folder, cls.pattern + end)]

    @classmethod
    def open(cls, host: Host, path: str) -> Transcript | None:
        for number, _, line in lines(path):
            if transcript := cls.from_row(host, path, parsed(line)):
                return transcript
            if number > _HEAD_ROWS:
                break
        return None

    def steps(self, containing: str = "") -> Iterator[Step]:
        marks = {containing, jsonio.dumps(containing)[1:-1]}
        calls: dict[str, list[Step]] = {}  # by each name under which news of them may come
        running: list[Step] = []
        for number, offset, line in lines(self.path):
            if not any(text.encode(errors="replace") in line for text in (*marks, *calls)):
                continue
            row = parsed(line)
            for result in self._dated(row, offset):
                steps = calls.get(result.call, [])
                if steps and result.alias:
                    calls[result.alias] = steps
                for step in steps:
                    result.apply(step)
                if result.outcome not in ("", RUNNING):
                    yield from (s for s in steps if s in running and s.outcome != RETOLD)
                    running = [step for step in running if step not in steps]
                    if not is_task(result.call):  # whose output may be asked for after its end
                        calls.pop(result.call, None)
            asked: dict[str, list[Step]] = {}
            for step in self._placed(row, number, offset):
                if _awaits_result(step):
                    asked.setdefault(step.call, []).append(step)
                    running.append(step)
                else:
                    yield step
            calls.update(asked)
        yield from running

    def words(self) -> Iterator[Words]:
        marks = [mark.encode() for mark in self.marks_of_words]
        for number, offset, line in lines(self.path) if self.led_by_person else ():
            if any(map(line.__contains__, marks)):
                steps = self._placed(parsed(line), number, offset)
                yield from (step for step in steps if isinstance(step, Words) and step.text)

    def turns(self) -> Iterator[list[Step]]:
        turn: list[Step] = []
        at_prompt = False
        for row, steps, has_results in self._joined():
            if at_prompt and self.is_idle_after(row):
                yield self.tidied(turn[::-1])
                turn, at_prompt = [], False
            turn += reversed(steps)
            at_prompt = self.is_prompt(row) or (at_prompt and not has_results)
        if turn:
            yield self.tidied(turn[::-1])

    def newest_step(self) -> Step | None:
        return next((steps[-1] for _, steps, _ in self._joined() if steps), None)

    def _joined(self) -> Iterator[tuple[Json, list[Step], bool]]:
        """Each live row, newest first, with its steps as they ended, and whether it ends others."""
        later: dict[str, list[CallResult]] = {}
        for offset, row in self.live_rows():
            steps = self._placed(row, 0, offset)
            asked = list(filter(_awaits_result, steps))
            for step in asked:
                for result in sorted(later.get(step.call, ()), key=lambda each: each.offset):
                    result.apply(step)
            for step in asked:
                later.pop(step.call, None)  # some models number their calls anew each turn
            results = self._dated(row, offset)
            for result in results:
                later.setdefault(result.call, []).extend([result, *later.pop(result.alias, ())])
            yield row, [step for step in steps if step.outcome != RETOLD], bool(results)

    def last_abandoned(self) -> int:
        with _open(self.path) as file:
            end = file.seek(0, os.SEEK_END)
            live, reached = self.live_rows(), end
            for offset, line in _lines_before(file, end):
                if offset < end - _RECENT_BYTES:
                    break
                if reached > offset:
                    reached = next(live, (-1,))[0]
                if reached < offset and self.is_prompt(parsed(line)):
                    return offset + len(line)
        return 0

    def _placed(self, row: Json, line: int, offset: int) -> list[Step]:
        steps = list(self.steps_of(row))
        for step in steps:
            step.line, step.offset = line, offset
            step.timestamp = step.timestamp or text_at(row, "timestamp")
        return steps

    def _dated(self, row: Json, offset: int) -> list[CallResult]:
        results = [result for result in self.results_of(row) if result.call]
        for result in results:
            result.time, result.offset = result.time or text_at(row, "timestamp"), offset
        return results

    def rows_before(self, offset: int, marks: tuple[str, ...]) -> Iterator[Json]:
        """Those not far back that hold one of `marks`, newest first."""
        with _open(self.path) as file:
            for start, line in _lines_before(file, offset):
                if any(mark.encode(errors="replace") in line for mark in marks):
                    yield parsed(line)
                if start < offset - _RECENT_BYTES:
                    return

    def live_rows(self) -> Iterator[tuple[int, Json]]:
        """Newest first. Only a prompt starts a branch: within a turn, parallel calls fork too."""
        with _open(self.path) as file:
            earlier = _lines_before(file, file.seek(0, os.SEEK_END))
            is_whole, is_following = True, False
            while found := next(earlier, None):
                offset, row = found[0], parsed(found[1])
                yield offset, row
                is_following = self.is_prompt(row) or (is_following and "message" not in row)
                parent = self.parent_of(row) if is_whole and is_following else None
                if parent == "":
                    return
                if parent:
                    end = self._end_of(file, parent, offset)
                    is_whole, earlier = bool(end), _lines_before(file, end or offset)

    def _end_of(self, file: BufferedReader, row_id: str, before: int) -> int:
        mark = row_id.encode(errors="replace")
        for offset, line in _lines_before(file, before):
            if mark in line and parsed(line).get(self.id_key) == row_id:
                return offset + len(line)
        return 0


def matching(folder: str, pattern: str) -> list[str]:
    import glob

    return glob.glob(os.path.join(glob.escape(folder), pattern), recursive=True)


def changed(paths: Iterable[str]) -> Iterator[tuple[float, str]]:
    for path in paths:
        try:
            yield os.path.getmtime(path), path
        except OSError:
            continue


def files_below(folder: str) -> Iterator[str]:
    for parent, _, names in os.walk(folder):
        yield from (os.path.join(parent, name) for name in names if name.endswith(".jsonl"))


def text_of(content: object) -> str:
    """The text of a message whose content is a string or a list of blocks."""
    if isinstance(content, list):
        return "\n".join(filter(None, (text_at(block, "text") for block in content)))
    return content if isinstance(content, str) else ""


def of_call(call: str, steps: list[Step]) -> list[Step]:
    for step in steps:
        step.call = call
    return steps


def _awaits_result(step: Step) -> bool:
    return bool(step.call) and step.outcome == UNKNOWN


def _open(path: str, buffer: int = 8192) -> BufferedReader:
    if not os.path.isfile(path):  # opening a pipe would hang
        raise FileNotFoundError(f"{path} is not a file")
    return BufferedReader(FileIO(path), buffer)


def parsed(line: bytes) -> Json:
    return jsonio.load_object(line.removeprefix(b"\xef\xbb\xbf")) or {}


def lines(path: str) -> Iterator[tuple[int, int, bytes]]:
    """Each line with its number and offset. One that is too long comes in pieces, never JSON."""
    with _open(path, _BLOCK_BYTES) as file:
        number, offset = 1, 0
        while line := file.readline(_MAX_ROW_BYTES):
            yield number, offset, line
            number, offset = number + line.endswith(b"\n"), offset + len(line)


def _lines_before(file: BufferedReader, end: int) -> Iterator[tuple[int, bytes]]:
    """Each line with its offset, the last first."""
    unread, size = end - 1, 4096
    while unread > 0:
        start = file.seek(max(0, unread - size))
        block = file.read(unread - start)
        cut = len(block)
        while (cut := block.rfind(b"\n", 0, cut)) >= 0:
            offset = file.seek(start + cut + 1)
            yield offset, file.read(min(end - offset, _MAX_ROW_BYTES))
            end = offset
        unread, size = start, min(4 * size, _BLOCK_BYTES)
    yield file.seek(0), file.read(min(end, _MAX_ROW_BYTES))
