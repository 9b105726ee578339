"""Where a checkout's HEAD stands. Git is run only if it keeps its refs in a reftable."""

from __future__ import annotations

import os

from epitype.base import files, git
from epitype.base.projects import git_dir

_BRANCH = "ref: refs/heads/"


def branch(checkout: str) -> str:
    """Empty on a detached HEAD, and outside git."""
    pointer = files.read_text_if_any(os.path.join(git_dir(checkout), "HEAD"), 4096) or ""
    name = pointer.strip().removeprefix(_BRANCH) if pointer.startswith(_BRANCH) else ""
    return git.answer(checkout, "symbolic-ref", "--short", "HEAD") if name == ".invalid" else name


def stamp(checkout: str) -> str:
    """A text that changes whenever HEAD moves."""
    paths = (os.path.join(git_dir(checkout), name) for name in ("HEAD", "logs/HEAD", "reftable"))
    found = (os.stat(path) for path in paths if os.path.exists(path))
    return " ".join(f"{status.st_mtime_ns}-{status.st_size}" for status in found)


def moves(checkout: str) -> tuple[int, float]:
    """How many entries HEAD's reflog has, and when it last grew; 0 where that is not known."""
    folder = git_dir(checkout)
    if os.path.isdir(os.path.join(folder, "reftable")):
        return int(git.answer(checkout, "rev-list", "--walk-reflogs", "--count", "HEAD") or 0), 0.0
    try:
        path = os.path.join(folder, "logs", "HEAD")
        return files.read_bytes(path).count(b"\n"), os.path.getmtime(path)
    except OSError:
        return 0, 0.0
