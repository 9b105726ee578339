"""What this person chose, or the hooks noted, for each project: one file a subject, in the home.

It is kept out of every vault, so no card and no pulled commit can change it.
"""

from __future__ import annotations

from epitype.base import files, jsonio
from epitype.base.config import Home
from epitype.base.jsonio import Json


def every(home: Home, subject: str) -> dict[str, Json]:
    """By the project's root."""
    stored = jsonio.object_at(files.read_state(home.path(f"{subject}.json"), 1), "projects")
    return {root: entry for root, entry in stored.items() if isinstance(entry, dict)}


def update(home: Home, subject: str, root: str, fields: Json | None) -> None:
    """Set some fields of a project's entry. None removes the entry."""
    files.make_private_folder(home.dir)
    with files.Lock(home.path(f"{subject}.lock"), wait=2.0):
        projects = every(home, subject)
        entry = projects.pop(root, {})
        if fields is not None:
            projects[root] = entry | fields
        files.write_state(home.path(f"{subject}.json"), 1, {"projects": projects})
