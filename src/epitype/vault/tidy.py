"""Once a day: make all that Epitype derived private, and delete what killed writers left."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.config import Config, Home
from epitype.vault import vaults
from epitype.vault.vaults import Scope

_DERIVED = (vaults.STATE_FOLDER, "_views", "_GATE_LOG.jsonl", "_GATE_LOG.jsonl.1")
_EVERY_SECONDS = 86_400
_STALE_SECONDS = 600


def run_if_due(config: Config) -> None:
    home = config.home
    marker = home.path("sessions", ".cleaned")
    if files.age_of(marker) < _EVERY_SECONDS or not os.path.isdir(home.dir):
        return
    files.make_private_folder(home.path("sessions"))
    files.touch(marker)
    remove_copies(home)
    files.make_private(home.dir, except_for=("hooks", "projects"))  # the shims, and cards
    for folder in (home.dir, home.path("sessions")):
        files.remove_temps(folder, _STALE_SECONDS)
    for vault in vaults.known(config):
        if vault.is_writable:
            for name in _DERIVED:
                files.make_private(os.path.join(vault.path, name))
            vault.remove_temps(_STALE_SECONDS)


def remove_worktrees_state(scope: Scope) -> None:
    for folder in vaults.removed_worktrees(scope):
        for name in files.names_in(folder):
            files.remove(os.path.join(folder, name))
        os.rmdir(folder)


def remove_copies(home: Home) -> None:
    """Version 0.1.0 kept copies of a project's files, which may hold secrets."""
    for name in files.names_in(folder := home.path("sessions")):
        if ".turn" in name:
            files.remove(os.path.join(folder, name))
