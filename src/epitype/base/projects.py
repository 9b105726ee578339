"""Which project a folder belongs to, worked out as Claude Code does and without running git."""

from __future__ import annotations

import os

from epitype.base import files


class Project:
    """`root` identifies the project; `checkout` is the work tree, which differs in a worktree."""

    def __init__(self, folder: str) -> None:
        self.start = os.path.realpath(files.native(folder))
        found = find_checkout(self.start)
        self.in_git = found is not None
        self.checkout = found or self.start
        self.root = _main_checkout(found) if found else self.start


def find_checkout(folder: str) -> str | None:
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder


def git_dir(checkout: str) -> str:
    """In a linked worktree or a submodule, `.git` is a file that names it."""
    pointer = files.read_text_if_any(marker := os.path.join(checkout, ".git"), 4096) or ""
    is_pointer = pointer.startswith("gitdir:")
    return os.path.join(checkout, pointer.removeprefix("gitdir:").strip()) if is_pointer else marker


def _main_checkout(checkout: str) -> str:
    folder = git_dir(checkout)
    common = files.read_text_if_any(os.path.join(folder, "commondir"), 4096)
    if common is None:
        return checkout
    common = os.path.realpath(os.path.join(folder, common.strip()))
    return os.path.dirname(common) if os.path.basename(common) == ".git" else common
