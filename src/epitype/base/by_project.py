"""What this person chose, or the hooks noted, for each project: one file a subject, in the home.

It is kept out of every vault, so no card and no pulled commit can change it.
"""

from __future__ import annotations

import os

from epitype.base import files, jsonio, projects
from epitype.base.config import Home
from epitype.base.jsonio import Json
from epitype.base.projects import Project


def of(home: Home, subject: str, project: Project) -> Json:
    """Empty if nothing is kept."""
    entries = every(home, subject)
    return entries.get(project.id, {}) if entries else {}


def every(home: Home, subject: str) -> dict[str, Json]:
    """By the project's id."""
    stored = _stored(home, subject)
    by_path = {root: stored.pop(root) for root in list(stored) if os.path.isabs(root)}
    return _by_id(home, by_path) | stored if by_path else stored


def update(home: Home, subject: str, project: Project, fields: Json) -> None:
    """Set some fields of a project's entry."""
    files.make_private_folder(home.dir)
    with files.Lock(home.path(f"{subject}.lock"), wait=2.0):
        entries = every(home, subject)
        entry = entries.pop(project.id, {})
        entries[project.keep_id()] = entry | fields
        files.write_state(home.path(f"{subject}.json"), 1, {"projects": entries})


def noted_by_path(home: Home) -> dict[str, Json]:
    """What version 0.1.0 noted of the repository at each root. It is no longer written."""
    return _stored(home, "repositories")


def _stored(home: Home, subject: str) -> dict[str, Json]:
    stored = jsonio.object_at(files.read_state(home.path(f"{subject}.json"), 1), "projects")
    return {key: entry for key, entry in stored.items() if isinstance(entry, dict)}


def _by_id(home: Home, by_path: dict[str, Json]) -> dict[str, Json]:
    """Version 0.1.0 went by the path. The birth that it noted there is that repository's id."""
    noted = noted_by_path(home)
    return {
        jsonio.text_at(noted.get(root), "birth") or projects.id_at(root) or root: entry
        for root, entry in by_path.items()
    }
