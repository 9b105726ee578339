"""A line of progress on a terminal, and nothing anywhere else."""

from __future__ import annotations

import sys
import time

_WIDTH = 20


class Progress:
    def __init__(self, label: str) -> None:
        self._label = label
        self._on_terminal = sys.stderr.isatty()
        self._shown_at = 0.0

    def __enter__(self) -> Progress:
        return self

    def show(self, done: int, total: int) -> None:
        if self._on_terminal and time.monotonic() - self._shown_at > 0.1:
            self._shown_at = time.monotonic()
            share = min(done / max(total, 1), 1.0)
            bar = f"[{'#' * int(_WIDTH * share):<{_WIDTH}}] {int(100 * share)}%"
            print(f"\r{self._label}: {bar}", end="", file=sys.stderr, flush=True)

    def __exit__(self, *_exception: object) -> None:
        if self._shown_at:
            blank = " " * (len(self._label) + _WIDTH + 9)
            print(f"\r{blank}\r", end="", file=sys.stderr, flush=True)
