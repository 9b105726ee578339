"""The work trees that belong with a checkout, found without running git."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.projects import Project, find_checkout, git_dir


def common_dir(checkout: str) -> str:
    """What all worktrees of a repository share: its config, its hooks and its list of them."""
    return os.path.realpath(Project(checkout).git_folder)


def of(project: Project) -> list[str]:
    """This checkout first, then the main one and each linked worktree that still exists."""
    found = [project.root]
    listing = os.path.join(project.git_folder, "worktrees")
    for name in project.worktrees():
        if marker := files.read_text_if_any(os.path.join(listing, name, "gitdir"), 4096):
            found.append(
                os.path.dirname(os.path.realpath(os.path.join(listing, name, marker.strip())))
            )
    own = (each for each in found if _is_checkout(each) and Project(each).root == project.root)
    return list(dict.fromkeys([project.checkout, *own]))


def submodules(checkout: str) -> list[str]:
    """Those that are checked out, at any depth."""
    found = []
    for line in (files.read_text_if_any(os.path.join(checkout, ".gitmodules")) or "").splitlines():
        key, _, value = line.partition("=")
        if key.strip() == "path":
            path = os.path.realpath(os.path.join(checkout, value.strip().strip('"')))
            if files.relative_to(path, checkout) and _is_checkout(path):
                found += [path, *submodules(path)]
    return found


def superproject(checkout: str) -> str | None:
    above = find_checkout(os.path.dirname(checkout))
    return above if above and checkout in submodules(above) else None


def _is_checkout(folder: str) -> bool:
    return os.path.exists(os.path.join(git_dir(folder), "HEAD"))
