"""Running a user's regex, which may take for ever, on an allowance of time."""

from __future__ import annotations

import marshal
import sys
import time

from epitype.base import deadline
from epitype.base.deadline import PatternTimeout
from epitype.base.startup import TYPE_CHECKING
from epitype.base.text import Span

if TYPE_CHECKING:
    from subprocess import Popen

_MOST_SECONDS, _LEAST_SECONDS = 1.0, 0.01
# Where no signal can interrupt a regex, it runs in a second process, which a watchdog ends.
_WORKER = """
import faulthandler, itertools, marshal, re, sys, time
while True:
    pattern, text, most, seconds = marshal.load(sys.stdin.buffer)
    matches, start = re.finditer(pattern, text), time.monotonic()
    faulthandler.dump_traceback_later(seconds, exit=True)
    spans = [match.span() for match in itertools.islice(matches, most)]
    faulthandler.cancel_dump_traceback_later()
    marshal.dump((spans, time.monotonic() - start), sys.stdout.buffer)
    sys.stdout.buffer.flush()
"""

_pool = float("inf")  # seconds, for all the regexes of this process
_left: float | None = None  # of the current allowance
_worker: Popen[bytes] | None = None


def limit(seconds: float) -> None:
    """Each allowance is half of what is left, so slow patterns never starve the next rule."""
    global _pool
    _pool = seconds


def _share() -> float:
    return max(min(_pool / 2, _MOST_SECONDS), _LEAST_SECONDS)


class allowance:
    """The searches in this block share one allowance: one rule's, on one input."""

    def __enter__(self) -> None:
        global _left
        _left = _share()

    def __exit__(self, *_exception: object) -> None:
        global _left
        _left = None


def spans(pattern: str, text: str, most: int | None = None) -> list[Span]:
    """Where `pattern` matches. Raises `PatternTimeout`."""
    global _pool, _left
    used = seconds = _share() if _left is None else _left
    if seconds <= 0:
        raise PatternTimeout(pattern)
    try:
        found, used = (_here if deadline.HAS_ALARM else _in_worker)(pattern, text, most, seconds)
    finally:
        _pool -= used
        _left = None if _left is None else _left - used
    return found


def _here(pattern: str, text: str, most: int | None, seconds: float) -> tuple[list[Span], float]:
    import re
    from itertools import islice

    matches, start = re.finditer(pattern, text), time.thread_time()
    with deadline.cpu_limit(seconds, PatternTimeout(pattern)):
        return [match.span() for match in islice(matches, most)], time.thread_time() - start


def _in_worker(
    pattern: str, text: str, most: int | None, seconds: float
) -> tuple[list[Span], float]:
    import subprocess

    global _worker
    if _worker is None:
        _worker = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _WORKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    assert _worker.stdin and _worker.stdout
    try:
        marshal.dump((pattern, str(text), most, seconds), _worker.stdin)
        _worker.stdin.flush()
        found, used = marshal.load(_worker.stdout)
    except (EOFError, OSError):
        _worker.communicate()
        _worker = None
        raise PatternTimeout(pattern) from None
    return found, used
