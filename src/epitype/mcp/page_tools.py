"""Tools for versioned pages."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.text import clip
from epitype.events import page_watch
from epitype.events.session import Session
from epitype.mcp.tool import FLAG, NUMBER, TEXT, Caller, Tool, noted
from epitype.pages import paths
from epitype.pages.store import Page, Pages

_PATH = noted(TEXT, "/profile.md, /preferences.md, or NAME.md in /topics/, /areas/ or /people/.")
_VERSION = noted(TEXT, 'From your last read, or "new" to create.')
_DEFAULT_LIMIT, _MAX_LIMIT = 50, 200


def _index(caller: Caller, arguments: Json) -> Json:
    limit = arguments.get("limit", _DEFAULT_LIMIT)
    if limit < 1:
        raise EpitypeError("`limit` must be at least 1.")
    limit = min(limit, _MAX_LIMIT)
    pages = Pages(caller.scope.governance, caller.host)
    prefix = "/" + arguments.get("path_prefix", "").removeprefix("/")
    left = [
        path
        for path in paths.existing(pages.vault.path)
        if path.startswith(prefix) and path > arguments.get("cursor", "")
    ]
    entries = []
    for page in filter(None, map(pages.read, left[:limit])):
        card = page.card
        entry = {
            "path": page.path,
            "name": card.name,
            "description": card.description,
            "version": page.version,
        }
        entries.append(
            {**entry, "preview": clip(card.body, 200)}
            if arguments.get("include_preview")
            else entry
        )
    return {"pages": entries, "next_cursor": left[limit - 1] if len(left) > limit else None}


def _recall(caller: Caller, arguments: Json) -> Json:
    page = Pages(caller.scope.governance, caller.host).read(arguments["path"])
    if page is None:
        raise EpitypeError(f"{arguments['path']} does not exist. List the pages with memory_index.")
    _mark_seen(caller, page.path)
    return {"path": page.path, "version": page.version, "content": page.content}


def _changing(change: Callable[[Pages, Json], Page | str]) -> Callable[[Caller, Json], Json]:
    def run(caller: Caller, arguments: Json) -> Json:
        if caller.is_subagent:
            raise EpitypeError(f"Refused: {paths.SUBAGENT_RULE}")
        result = change(Pages(caller.scope.governance, caller.host), arguments)
        _mark_seen(caller, result if isinstance(result, str) else result.path)
        if isinstance(result, str):
            return {"path": result, "removed": True}
        return {"path": result.path, "version": result.version}

    return run


def _mark_seen(caller: Caller, path: str) -> None:
    """So that the next prompt reports only what changed outside this conversation."""
    if not caller.is_subagent:
        with suppress(OSError):
            session = Session(caller.scope.home, caller.host, caller.session_id)
            session.pages[path] = page_watch.state_of(caller.scope.governance, path)
            session.finish()


TOOLS = [
    Tool(
        "memory_index",
        "List pages with their versions.",
        _index,
        required={},
        optional={
            "path_prefix": TEXT,
            "cursor": TEXT,
            "include_preview": FLAG,
            "limit": {**NUMBER, "minimum": 1},
        },
        read_only=True,
    ),
    Tool(
        "memory_recall",
        "Read a page and its version.",
        _recall,
        {"path": _PATH},
        {},
        read_only=True,
    ),
    Tool(
        "memory_inscribe",
        "Write a whole page. Its frontmatter needs name and description, "
        "and aliases for areas and people.",
        _changing(lambda pages, a: pages.inscribe(a["path"], a["content"], a["if_version"])),
        required={"path": _PATH, "content": TEXT, "if_version": _VERSION},
        optional={},
        destructive=True,
    ),
    Tool(
        "memory_revise",
        "Replace the one match of old_str in a page. An empty new_str deletes it.",
        _changing(
            lambda pages, a: pages.revise(a["path"], a["old_str"], a["new_str"], a["if_version"])
        ),
        required={"path": TEXT, "old_str": TEXT, "new_str": TEXT, "if_version": TEXT},
        optional={},
        destructive=True,
    ),
    Tool(
        "memory_extend",
        "Append lines to a page.",
        _changing(lambda pages, a: pages.extend(a["path"], a["content"], a["if_version"])),
        required={"path": TEXT, "content": TEXT, "if_version": TEXT},
        optional={},
    ),
    Tool(
        "memory_forget",
        "Delete a page.",
        _changing(lambda pages, a: pages.forget(a["path"], a["if_version"])),
        required={"path": TEXT, "if_version": TEXT},
        optional={},
        destructive=True,
    ),
]
