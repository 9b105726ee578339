"""Time limits that hold even inside a regex: one for a whole hook, one for each pattern."""

from __future__ import annotations

# `signal` imports `enum`, which costs a hook more than all of its own work.
import _signal  # type: ignore[import-not-found]
import time

PATTERN_SECONDS = 1.0
HAS_ALARM = hasattr(_signal, "setitimer")


class DeadlineExceeded(BaseException):
    """Not an `Exception`, so that no handler on the way up can swallow it."""


class PatternTimeout(Exception):
    """A user's regex ran out of time. Its argument is the pattern."""


def _alarm(seconds: float, error: type[BaseException]) -> object:
    def ring(_number: int, _frame: object) -> None:
        raise error

    previous = _signal.signal(_signal.SIGALRM, ring)
    _signal.setitimer(_signal.ITIMER_REAL, seconds)
    return previous


def arm(seconds: float, trace_path: str) -> None:
    """End this process's work after `seconds`: by `DeadlineExceeded`, or else by exiting."""
    if HAS_ALARM:
        _alarm(seconds, DeadlineExceeded)
        return
    import faulthandler
    import os

    trace = os.open(trace_path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    faulthandler.dump_traceback_later(seconds, exit=True, file=trace)


def disarm() -> None:
    if HAS_ALARM:
        _signal.setitimer(_signal.ITIMER_REAL, 0)


class pattern_budget:
    """Raise `PatternTimeout` in a block that runs too long, then resume the outer deadline."""

    def __enter__(self) -> None:
        self._previous: object = None
        if not HAS_ALARM:
            return
        self._started = time.monotonic()
        self._outer = _signal.getitimer(_signal.ITIMER_REAL)[0]
        if not 0 < self._outer <= PATTERN_SECONDS:
            self._previous = _alarm(PATTERN_SECONDS, PatternTimeout)

    def __exit__(self, *_exception: object) -> None:
        if self._previous is None:
            return
        disarm()
        _signal.signal(_signal.SIGALRM, self._previous)
        if self._outer:
            left = self._outer - (time.monotonic() - self._started)
            _signal.setitimer(_signal.ITIMER_REAL, max(left, 0.001))
