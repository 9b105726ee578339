"""Package managers: the files that they change, and the command that takes a package out."""

from __future__ import annotations

import os

from epitype.base import git
from epitype.base.projects import find_checkout
from epitype.shell.effects import Run
from epitype.shell.programs import PROGRAMS, UNKNOWN

_MOST_MANIFESTS = 200


def files_changed_by(run: Run) -> list[str]:
    """Every manifest of the checkout, since a workspace's command may change any of them."""
    rows = (PROGRAMS.get(stage.family, UNKNOWN) for stage in reversed(run.command.stages))
    if not (manager := next((row for row in rows if row.manifests), None)):
        return []
    names, lock = manager.manifests, manager.lock
    here = [run.path(name) for name in (*names, lock) if name and "*" not in name]
    if checkout := find_checkout(run.cwd):
        wanted = [f":(glob)**/{name}" for name in names]
        listed = git.listed(checkout, *wanted)
        here += [os.path.normpath(os.path.join(checkout, rel)) for rel in listed[:_MOST_MANIFESTS]]
    return here


def lock_file_of(program: str) -> str:
    return PROGRAMS.get(program, UNKNOWN).lock


def undo_of(run: Run) -> list[str]:
    """The command that removes a package, then the packages that `run` names."""
    remove = PROGRAMS.get(run.program, UNKNOWN).remove
    packages = [
        word[0] + word[1:].partition("@")[0]
        for word in run.operands[1:]
        if word and ":" not in word
    ]
    return [f"{run.program} {remove}", *packages] if remove else []
