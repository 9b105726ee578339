"""What each host sends, expects and keeps on disk. Nothing here decides anything."""

from __future__ import annotations

import os

from epitype.base import startup
from epitype.hosts.base import Host, MemoryHost

NAMES = ("claude", "codex", "pi", "opencode", "copilot")


def get(name: str) -> Host:
    """Import only the host that is asked for."""
    if name not in NAMES:
        raise ValueError(f"unknown host {name!r}")
    host: Host = startup.load(f"hosts.{name}").HOST
    return host


def every() -> list[Host]:
    return [get(name) for name in NAMES]


def memory_host() -> MemoryHost:
    host: MemoryHost = startup.load("hosts.claude").HOST
    return host


def enclosing() -> Host | None:
    """The host whose agent started this process, going by how each marks its shell."""
    return next((host for host in every() if any(map(os.environ.get, host.shell_markers))), None)
