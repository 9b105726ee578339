"""Our entries among a host's hooks. They are known by their command, since hosts drop markers.

Codex's trust goes by position, so an entry is appended once and then changed where it stands.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from epitype.base.config import Home
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.hosts.base import EVENTS, Host
from epitype.installer import shims
from epitype.installer.documents import JsonFile

TIMEOUT_SECONDS = 10
PUBLISHED_SHIMS = ("sessionstart", "recall", "pretooluse", "precompact", "stop")

_OURS = re.compile(r"\.epitype[/\\]hooks[/\\]epitype-hook\b")
_PUBLISHED = re.compile(rf"\.epitype[/\\]+hooks[/\\]+({'|'.join(PUBLISHED_SHIMS)})\.py\b")


class Entry(NamedTuple):
    event: str
    group_index: int
    handler_index: int
    group: Json
    handler: Json

    @property
    def command(self) -> str:
        return " ".join(
            [text_at(self.handler, "command"), *map(str, list_at(self.handler, "args"))]
        )

    @property
    def is_ours(self) -> bool:
        return bool(_OURS.search(self.command))

    @property
    def is_published(self) -> bool:
        """Left by the `epitype` package on PyPI."""
        return bool(_PUBLISHED.search(self.command))


def entries(data: Json) -> Iterator[Entry]:
    hooks = object_at(data, "hooks")
    for event in hooks:
        for group_index, group in enumerate(list_at(hooks, event)):
            for handler_index, handler in enumerate(list_at(group, "hooks")):
                if isinstance(handler, dict):
                    yield Entry(event, group_index, handler_index, group, handler)


def handler_for(home: Home, host: Host, event: str, windows: bool = shims.WINDOWS) -> Json:
    handler: Json = {"type": "command", "timeout": TIMEOUT_SECONDS}
    if windows and host.name == "claude":  # no shell, so it matters not whether that is Git Bash
        program, *arguments = shims.argv(home.hook_shim, event, host.name, windows=True)
        return {**handler, "command": program, "args": arguments}
    return {
        **handler,
        "command": shims.command_line(home.hook_shim, event, host.name, windows=windows),
    }


def register(document: JsonFile, home: Home, host: Host) -> list[str]:
    """Leave one entry of ours for each event. Returns the events whose other hooks moved."""
    kept: list[Json] = []
    for word, event in EVENTS.items():
        groups = document.list_in("hooks", event)
        handler = handler_for(home, host, word)
        matcher = {"matcher": host.tool_matcher} if event == "PreToolUse" else {}
        own = next(
            (
                e
                for e in entries(document.data)
                if e.event == event and (e.is_ours or e.is_published)
            ),
            None,
        )
        if own is None:
            groups.append({**matcher, "hooks": [handler]})
        elif len(own.group["hooks"]) == 1:
            groups[own.group_index] = {**matcher, "hooks": [handler]}
        else:
            own.group["hooks"][own.handler_index] = handler
        kept.append(handler)
    return unregister(document, keep=kept)


def unregister(document: JsonFile, keep: list[Json] | None = None) -> list[str]:
    """Remove our entries, but for `keep`. Returns the events whose other hooks moved."""
    before = {id(e.handler): e[:3] for e in entries(document.data)}
    for entry in reversed(list(entries(document.data))):
        if (entry.is_ours or entry.is_published) and not any(
            entry.handler is each for each in keep or ()
        ):
            del entry.group["hooks"][entry.handler_index]
            if not entry.group["hooks"]:
                del document.data["hooks"][entry.event][entry.group_index]
    document.tidy("hooks")
    return sorted(
        {
            e.event
            for e in entries(document.data)
            if before[id(e.handler)] != e[:3] and not e.is_ours
        }
    )
