"""Which project vaults the hooks have met, and the projects that used each."""

from __future__ import annotations

import os

from epitype.base import files, jsonio
from epitype.base.config import Home
from epitype.base.startup import Callable

Met = dict[str, list[str]]  # the roots of the projects, by their vault

_FILE = "vaults_met.json"


def met(home: Home) -> Met:
    return jsonio.object_at(files.read_state(home.path(_FILE), 1), "vaults")


def add(home: Home, vault: str, root: str) -> None:
    _change(home, lambda old: old | {vault: sorted({*old.get(vault, []), root})})


def forget(home: Home, root: str) -> None:
    _change(home, lambda old: {v: kept for v in old if (kept := [r for r in old[v] if r != root])})


def forget_missing(home: Home) -> None:
    _change(home, lambda old: {path: roots for path, roots in old.items() if os.path.isdir(path)})


def _change(home: Home, changed: Callable[[Met], Met]) -> None:
    files.make_private_folder(home.dir)
    with files.Lock(home.path("vaults_met.lock"), wait=1.0):
        files.write_state(home.path(_FILE), 1, {"vaults": changed(met(home))})
