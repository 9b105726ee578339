"""Our entries among a host's hooks. They are known by their command, since hosts drop markers.

A host's trust may go by position, so an entry is appended once and then changed where it stands.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from epitype.base.jsonio import Json, list_at, object_at
from epitype.hosts.setup import shims
from epitype.hosts.setup.base import Setup
from epitype.hosts.setup.documents import JsonFile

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
        return " ".join(shims.argv_of(self.handler))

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


class HooksFileSetup(Setup):
    """For a host that lists everyone's hooks in one JSON file, in groups under each event."""

    @property
    def hooks_path(self) -> str:
        return self.path(self.hooks_file)

    def handler(self, word: str, windows: bool = shims.WINDOWS) -> Json:
        command = shims.command_line(self.home.hook_shim, word, self.host.name, windows=windows)
        return {"type": "command", "timeout": TIMEOUT_SECONDS, "command": command}

    def handlers(self, event: str) -> list[Json]:
        return [entry.handler for entry in _own(JsonFile(self.hooks_path), event)]

    def outdated(self) -> Iterator[str]:
        if "subagent-start" in self.host.events and not self.handlers("SubagentStart"):
            yield f"the hooks in {self.hooks_path}, which lack SubagentStart"
        for entry in _own(JsonFile(self.hooks_path), "PreToolUse"):
            is_alone = len(entry.group["hooks"]) == 1  # a shared group's matcher is the user's
            if is_alone and entry.group.get("matcher") != self.host.tool_matcher:
                yield f"the PreToolUse matcher in {self.hooks_path}"

    def add_hooks(self, document: JsonFile) -> list[str]:
        """Leave one entry of ours for each event. Returns the events whose other hooks moved."""
        kept: list[Json] = []
        for word, event in self.host.events.items():
            groups, handler = document.list_in("hooks", event), self.handler(word)
            matcher = {"matcher": self.host.tool_matcher} if event == "PreToolUse" else {}
            own = next(iter(_own(document, event)), None)
            if own is None:
                groups.append({**matcher, "hooks": [handler]})
            elif len(own.group["hooks"]) == 1:
                groups[own.group_index] = {**matcher, "hooks": [handler]}
            else:
                own.group["hooks"][own.handler_index] = handler
            kept.append(handler)
        return self.remove_hooks(document, keep=kept)

    def remove_hooks(self, document: JsonFile, keep: list[Json] | None = None) -> list[str]:
        """Remove our entries, but for `keep`. Returns the events whose other hooks moved."""
        before = {id(e.handler): e[:3] for e in entries(document.data)}
        for entry in reversed(_own(document)):
            if not any(entry.handler is each for each in keep or ()):
                del entry.group["hooks"][entry.handler_index]
                if not entry.group["hooks"]:
                    del document.data["hooks"][entry.event][entry.group_index]
        document.tidy("hooks")
        others = (entry for entry in entries(document.data) if not entry.is_ours)
        return sorted({entry.event for entry in others if before[id(entry.handler)] != entry[:3]})


def _own(document: JsonFile, event: str = "") -> list[Entry]:
    found = (entry for entry in entries(document.data) if event in ("", entry.event))
    return [entry for entry in found if entry.is_ours or entry.is_published]
