"""Which paths are pages. A page's path starts with `/`, at the governance vault."""

from __future__ import annotations

import os

SINGLE_PAGES = ("/profile.md", "/preferences.md")
FOLDERS = ("topics", "areas", "people")
SUBAGENT_RULE = "a subagent may read pages but not change them. Report to the parent agent."

_MAX_NAME_BYTES = 160


def normal(path: str) -> str | None:
    """The page that `path` names, or None if it names anything else."""
    page = "/" + path.removeprefix("/")
    if page in SINGLE_PAGES:
        return page
    folder, _, name = page[1:].partition("/")
    stem = name.removesuffix(".md")
    is_safe = stem[:1].isalnum() and all(char.isalnum() or char in "-_. " for char in stem)
    if folder in FOLDERS and stem != name and is_safe and stem.upper() != "MEMORY":
        return page if len(name.encode()) <= _MAX_NAME_BYTES else None
    return None


def existing(vault: str) -> list[str]:
    """The pages on disk, in path order. Symlinks are not pages."""
    pages = [
        page
        for page in SINGLE_PAGES
        if os.path.isfile(vault + page) and not os.path.islink(vault + page)
    ]
    for folder in FOLDERS:
        path = os.path.join(vault, folder)
        if os.path.isdir(path) and not os.path.islink(path):
            names = [
                entry.name for entry in os.scandir(path) if entry.is_file(follow_symlinks=False)
            ]
            pages += filter(None, (normal(f"/{folder}/{name}") for name in names))
    return sorted(pages)
