"""Our MCP server among a host's others. It is known by its command."""

from __future__ import annotations

import re

from epitype.base import files
from epitype.base.jsonio import Json
from epitype.hosts.setup import shims

NAME = "epitype"

_OUR_LAUNCHER = re.compile(r"\.epitype[/\\]hooks[/\\]epitype\b")


def our_argv(server: Json) -> list[str] | None:
    argv = shims.argv_of(server)
    return argv if _OUR_LAUNCHER.search(" ".join(argv)) else None


def is_foreign(server: Json) -> bool:
    return bool(server) and not our_argv(server)


def left_alone(path: str) -> str:
    return f"{path} already has another MCP server called {NAME}; it was left alone."


def is_mentioned_in(path: str) -> bool:
    """Asked before parsing, so that a broken file without us keeps nobody from leaving."""
    return NAME in (files.read_text_if_any(path) or "")
