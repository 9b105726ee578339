"""The file that git gives a hook, as the message that it will store."""

from __future__ import annotations

import os

from epitype.base import git
from epitype.base.errors import UsageError

_SCISSORS = " ------------------------ >8 ------------------------"
_AUTO = "#;@!$%^&|:"  # of which `core.commentChar=auto` takes one


def is_edited() -> bool:
    """Git tells its hooks when it starts no editor. It then adds no comments, and strips none."""
    return os.environ.get("GIT_EDITOR") != ":"


def as_stored(draft: str, checkout: str, has_comments: bool = False) -> str:
    lines = [line.rstrip() for line in draft.splitlines()]
    cut = next((at for at, line in enumerate(lines) if line.endswith(_SCISSORS)), len(lines))
    if has_comments or is_edited():
        mark = _comment_mark(checkout, lines[: cut + 1])
        return "\n".join(line for line in lines[:cut] if not line.startswith(mark)).strip()
    return "\n".join(lines[:cut]).strip()


def _comment_mark(checkout: str, lines: list[str]) -> str:
    try:
        settings = git.lines(checkout, "config", "--get-regexp", r"^core\.comment(char|string)$")
    except UsageError:  # which is also how it says that neither is set
        return "#"
    mark = settings[-1].partition(" ")[2]
    if mark.lower() != "auto":
        return mark or "#"
    last = next(filter(None, reversed(lines)), "#")[0]  # git's own comments come last
    return last if last in _AUTO else "#"
