"""What was installed where, so that uninstall takes back that and nothing else."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from functools import partial

from epitype.base import files
from epitype.base.config import Home
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import list_at, object_at
from epitype.base.text import checksum
from epitype.hosts.setup.documents import JsonFile, substance
from epitype.hosts.setup.plan import Plan, read_or_none

OWNERSHIP_MARK = b"Written by `epitype"

_VERSION = 1


class Ledger:
    def __init__(self, home: Home) -> None:
        self.path = home.path("installed.json")
        self._home = home
        self._opened: dict[str, JsonFile] = {}
        self.state = state = files.read_state(self.path, _VERSION)  # a host may add keys
        self.originals: dict[str, str | None] = object_at(state, "originals")  # None: we made it
        self.permissions: dict[str, dict[str, list[str]]] = object_at(state, "permissions")
        self.own_files: list[str] = list_at(state, "own_files")
        self.folders: list[str] = list_at(state, "folders")
        self.nightly = state.get("nightly") is True
        self.applied: list[str] = list_at(state, "applied")  # the levels with native rules

    def change_host_file(
        self, plan: Plan, path: str, data: bytes | None, why: str, beside: bool = True
    ) -> None:
        """Back up a file that is not ours, then change it."""
        before = read_or_none(path)
        if data != before:
            backup = None if before is None else self._back_up(plan, path, beside)
            first = self.originals.setdefault(path, backup)
            if first and backup and not os.path.exists(first):  # as after a killed run
                self.originals[path] = backup
            plan.write(path, data, why)

    def _back_up(self, plan: Plan, path: str, beside: bool) -> str:
        name = f"{checksum(path):x}-{os.path.basename(path)}"
        return plan.back_up(path, None if beside else self._home.path("backups", name))

    def original_of(self, path: str) -> bytes | None:
        backup = self.originals.get(path)
        return read_or_none(backup) if backup else None

    def opened(self, path: str) -> JsonFile:
        """A file to take our entries out of. Hooks and permissions can share one."""
        return self._opened.get(path) or self._opened.setdefault(path, JsonFile(path))

    def take_back(self, plan: Plan, path: str, data: bytes | None, beside: bool = True) -> None:
        is_original = path in self.originals and data == self.original_of(path)
        if data != read_or_none(path):
            if not is_original:
                self._back_up(plan, path, beside)
            plan.write(
                path, data, "as it was before" if is_original else "without Epitype's entries"
            )

    def take_back_the_rest(self, plan: Plan) -> None:
        """Write the opened files, and remove every permission, file and folder of ours."""
        in_host_folders = set(self._opened)
        for path, kinds in self.permissions.items():
            for kind in list(kinds):
                self.set_permissions(self.opened(path), kind, [])
        for path, document in self._opened.items():
            if document.rendered() != document.original:
                self.take_back(plan, path, self.restored(document), path in in_host_folders)
        for path in sorted(self.own_files):
            self.write_own_file(plan, path, None)
        for folder in sorted(self.folders, key=len, reverse=True):
            if not os.path.isdir(os.path.join(folder, ".epitype")):
                plan.remove_folder_if_empty(folder)

    def sweep(self, plan: Plan) -> None:
        """Remove the temp files of a run that was killed."""
        written = [self.path, self._home.hook_shim, *self.originals, *self.own_files]
        written += [*filter(None, self.originals.values()), *map(os.path.realpath, written)]
        for folder in sorted({os.path.dirname(path) for path in written}):
            for path in files.temps_in(folder):
                plan.add(f"remove {path}", partial(files.remove, path))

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
            **self.state,
            "version": _VERSION,
            "originals": self.originals,
            "permissions": self.permissions,
            "own_files": self.own_files,
            "folders": self.folders,
            "nightly": self.nightly,
            "applied": self.applied,
        }
        plan = Plan(notes=changes.notes)
        plan.write(
            self.path, json.dumps(state, indent=2).encode() + b"\n", "the record for uninstall"
        )
        described = {step.description for step in plan.steps}
        plan.steps += [step for step in changes.steps if step.description not in described]
        return plan
