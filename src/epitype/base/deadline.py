"""Time limits that hold even inside a regex: one for a whole hook, one for each pattern."""

from __future__ import annotations

# `signal` imports `enum`, which costs a hook more than all of its own work.
import _signal  # type: ignore[import-not-found]

HAS_ALARM = hasattr(_signal, "setitimer")


class DeadlineExceeded(BaseException):
    """Not an `Exception`, so that no handler on the way up can swallow it."""


class PatternTimeout(Exception):
    """A user's regex ran out of time. Its argument is the pattern."""


def _raise_after(seconds: float, error: BaseException, timer: int, signal: int) -> None:
    def ring(_number: int, _frame: object) -> None:
        raise error

    _signal.signal(signal, ring)
    _signal.setitimer(timer, seconds)


def arm(seconds: float, trace_path: str) -> None:
    """End this process's work after `seconds`: by `DeadlineExceeded`, or else by exiting."""
    if HAS_ALARM:
        _raise_after(seconds, DeadlineExceeded(), _signal.ITIMER_REAL, _signal.SIGALRM)
        return
    import faulthandler
    import os

    trace = os.open(trace_path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    faulthandler.dump_traceback_later(seconds, exit=True, file=trace)


def disarm() -> None:
    if HAS_ALARM:
        _signal.setitimer(_signal.ITIMER_REAL, 0)


class cpu_limit:
    """Raise `error` in a block that uses too much CPU. A busy machine does not set it off."""

    def __init__(self, seconds: float, error: Exception) -> None:
        self._seconds = seconds
        self._error = error

    def __enter__(self) -> None:
        _raise_after(self._seconds, self._error, _signal.ITIMER_PROF, _signal.SIGPROF)

    def __exit__(self, *_exception: object) -> None:
        _signal.setitimer(_signal.ITIMER_PROF, 0)
