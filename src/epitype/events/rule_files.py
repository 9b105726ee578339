"""The hosts' own rules and git's hooks follow a pull, an expiry or a card edited by hand."""

from __future__ import annotations

from epitype.base import outages
from epitype.base.text import clip
from epitype.enforce import last_sync, native_rules
from epitype.events import context
from epitype.rules.rulebook import Rulebook


def catch_up(book: Rulebook, is_start: bool) -> list[str]:
    """What the person should hear. A failure is repeated only when a session starts."""
    lines: list[str] = []
    with outages.tolerated(book.scope.home, "keeping the native rules in step"):
        if last_sync.is_behind(book, is_start):
            lines += native_rules.keep_in_step(book.scope)
        if is_start and (missing := last_sync.take_gaps(book.scope)):
            more = f" (and {len(missing) - 1} more; see doctor)" if missing[1:] else ""
            lines.append(f"Not every rule is fully in force. {missing[0]}{more}")
    return [context.as_line(clip(line, 700)) for line in lines[:3]]
