"""What was installed where, so that uninstall takes back that and nothing else."""

from __future__ import annotations

import json
import os
from contextlib import suppress

from epitype.base import files
from epitype.base.config import Home
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import list_at, object_at
from epitype.installer.documents import JsonFile, substance
from epitype.installer.plan import Plan, read_or_none

OWNERSHIP_MARK = b"Written by `epitype"

_VERSION = 1


class Ledger:
    def __init__(self, home: Home) -> None:
        self.path = home.path("installed.json")
        self._home = home
        state = files.read_state(self.path, _VERSION)
        self.originals: dict[str, str | None] = object_at(state, "originals")  # None: we made it
        self.permissions: dict[str, dict[str, list[str]]] = object_at(state, "permissions")
        self.own_files: list[str] = list_at(state, "own_files")
        self.folders: list[str] = list_at(state, "folders")
        self.nightly = state.get("nightly") is True
        self.approved_codex = state.get("approved_codex") is True

    def change_host_file(self, plan: Plan, path: str, data: bytes | None, why: str) -> None:
        """Back up a file that is not ours, then change it."""
        before = read_or_none(path)
        if data != before:
            backup = None if before is None else plan.back_up(path)
            self.originals.setdefault(path, backup)
            plan.write(path, data, why)

    def write_own_file(self, plan: Plan, path: str, data: bytes | None, why: str = "") -> None:
        """Write or remove a whole file of ours in a host's folder. A foreign one is left alone."""
        before = read_or_none(path)
        if before is not None and OWNERSHIP_MARK not in before:
            if data is not None:
                plan.notes.append(f"{path} is not Epitype's and was left alone.")
            return
        self.own_files = sorted({*self.own_files, path} if data else set(self.own_files) - {path})
        plan.write(path, data, why)

    def set_permissions(self, document: JsonFile, kind: str, wanted: list[str]) -> None:
        """Make `wanted` our entries in `permissions.<kind>`. One that the user had stays theirs."""
        ours = self.permissions.get(document.path, {}).get(kind, [])
        if not (ours or wanted):
            return
        entries = document.list_in("permissions", kind)
        entries[:] = [entry for entry in entries if entry in wanted or entry not in ours]
        added = [entry for entry in wanted if entry not in entries]
        entries += added
        self.permissions.setdefault(document.path, {})[kind] = [
            e for e in wanted if e in ours or e in added
        ]
        document.tidy("permissions")

    def restored(self, document: JsonFile) -> bytes | None:
        """The original bytes if the file, without our entries, still says the same."""
        if document.path in self.originals and document.original is not None:
            backup = self.originals[document.path]
            if backup is None and not substance(document.data):
                return None
            with suppress(EpitypeError):
                original = JsonFile(backup) if backup else None
                if (
                    original
                    and original.original is not None
                    and substance(original.data) == substance(document.data)
                ):
                    return original.original
        return document.rendered()

    def ahead_of(self, changes: Plan) -> Plan:
        """`changes`, preceded by this ledger: a kill at any point then leaves them undoable."""
        self.folders = sorted(
            {
                *self.folders,
                *(f for f in changes.new_folders if files.relative_to(f, self._home.dir) is None),
            }
        )
        state = {
            "version": _VERSION,
            "originals": self.originals,
            "permissions": self.permissions,
            "own_files": self.own_files,
            "folders": self.folders,
            "nightly": self.nightly,
            "approved_codex": self.approved_codex,
        }
        plan = Plan(notes=changes.notes)
        plan.write(
            self.path, json.dumps(state, indent=2).encode() + b"\n", "the record for uninstall"
        )
        described = {step.description for step in plan.steps}
        plan.steps += [step for step in changes.steps if step.description not in described]
        return plan

    def remove_folders(self, plan: Plan) -> None:
        for folder in sorted(self.folders, key=len, reverse=True):
            if not os.path.isdir(os.path.join(folder, ".epitype")):
                plan.remove_folder_if_empty(folder)
