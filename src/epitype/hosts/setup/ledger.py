"""What was installed where, so that uninstall takes back that and nothing else."""

from __future__ import annotations

import copy
import glob
import json
import os
from contextlib import suppress
from functools import partial
from typing import Any

from epitype.base import files
from epitype.base.config import Home
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, list_at, object_at
from epitype.base.text import checksum
from epitype.hosts.setup.documents import JsonFile, substance
from epitype.hosts.setup.plan import Plan, read_or_none

OWNERSHIP_MARK = b"Written by `epitype"

_VERSION = 1
_KEPT_BACKUPS = 2  # of one file, beside the first and the one that is being made
_TAKEN_BACK = ("permissions", "settings", "own_files", "repositories")


class Ledger:
    def __init__(self, home: Home) -> None:
        self.path = home.path("installed.json")
        self._home = home
        self._opened: dict[str, JsonFile] = {}
        self.state = state = files.read_state(self.path, _VERSION)  # a host may add keys
        self.originals: dict[str, str | None] = object_at(state, "originals")  # None: we made it
        self.permissions: dict[str, dict[str, list[str]]] = object_at(state, "permissions")
        # By file and key: what we `set`, and what `was` there, if anything.
        self.settings: dict[str, dict[str, Json]] = object_at(state, "settings")
        self.own_files: list[str] = list_at(state, "own_files")
        self.folders: list[str] = list_at(state, "folders")
        self.nightly = state.get("nightly") is True
        self.applied: list[str] = list_at(state, "applied")  # the levels with `--apply`
        self.removed: list[str] = list_at(state, "removed")  # and those with `--remove`
        # By git's own folder: a `checkout` of it, and whether its rules need `hooks`.
        self.repositories: dict[str, Json] = object_at(state, "repositories")
        self.roots: dict[str, str] = object_at(state, "roots")  # where each project's files are
        self._loaded = copy.deepcopy(self._as_state())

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
        stem = path if beside else self._home.path("backups", name)
        copies = sorted(glob.glob(f"{glob.escape(stem)}.bak_epitype_*"))
        # The first is what uninstall restores.
        for old in () if beside else copies[:-_KEPT_BACKUPS]:
            if old != self.originals.get(path):
                plan.add(f"remove {old}", partial(files.remove, old))
        return plan.back_up(path, stem)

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
        for path in list(self.settings):
            self.set_settings(self.opened(path), {})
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

    def set_settings(self, document: JsonFile, wanted: Json) -> None:
        """Make `wanted` all that we set. A value that the user has changed since stays theirs."""
        ours = self.settings.pop(document.path, {})
        for key in ours.keys() - wanted.keys():
            noted = ours.pop(key)
            if document.data.get(key) == noted["set"]:
                document.data[key] = noted.get("was")
                if "was" not in noted:
                    del document.data[key]
        for key, value in wanted.items():
            if document.data.get(key) != value:
                ours[key] = {"set": value} | (
                    {"was": document.data[key]} if key in document.data else {}
                )
                document.data[key] = value
        if ours:
            self.settings[document.path] = ours

    def save(self, plan: Plan, document: JsonFile, has_ours: bool) -> None:
        if document.rendered() != document.original:
            data = document.rendered() if has_ours else self.restored(document)
            self.change_host_file(plan, document.path, data, "permissions", beside=False)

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

    def note_repository(self, checkout: str, common: str, hooks: bool, excludes: bool) -> None:
        if hooks or excludes:
            known = self.repositories.get(common, {}).get("checkout", "")
            self.repositories[common] = {
                "checkout": known if os.path.isdir(known) else checkout,
                "hooks": hooks,
            }
        else:
            self.repositories.pop(common, None)

    def remove_empty_folders(self, plan: Plan, checkouts: list[str]) -> None:
        """Those that were made in these work trees for a file that is about to go."""
        for folder in sorted(self.folders, key=len, reverse=True):
            is_inside = any(files.relative_to(folder, each) for each in checkouts)
            if is_inside and any(files.relative_to(path, folder) for path in plan.removed):
                plan.remove_folder_if_empty(folder)

    def follow_move(self, old: str, new: str) -> None:
        moved = partial(_moved, old, new)
        for paths in (self.own_files, self.folders, self.applied):
            paths[:] = dict.fromkeys(map(moved, paths))
        self.roots = {project: moved(root) for project, root in self.roots.items()}
        self.originals = {moved(path): each for path, each in self.originals.items()}
        self.permissions = {moved(path): each for path, each in self.permissions.items()}
        self.settings = {moved(path): each for path, each in self.settings.items()}
        self.repositories = {
            moved(common): noted | {"checkout": moved(noted["checkout"])}
            for common, noted in self.repositories.items()
        }

    def follow_copy(self, old: str, new: str) -> None:
        copied = partial(_moved, old, new)
        for paths in (self.own_files, self.folders):
            paths[:] = dict.fromkeys([*paths, *map(copied, paths)])
        by_path: list[dict[str, Any]] = [self.originals, self.permissions, self.settings]
        for records in by_path:
            for path in list(records):
                records.setdefault(copied(path), copy.deepcopy(records[path]))

    @property
    def written(self) -> set[str]:
        """The files in which we have, or had, entries."""
        return {*self.permissions, *self.settings, *self.own_files}

    @property
    def has_changed(self) -> bool:
        return self._as_state() != self._loaded

    def _as_state(self) -> Json:
        return {
            **self.state,
            "version": _VERSION,
            "originals": self.originals,
            "permissions": self.permissions,
            "settings": self.settings,
            "own_files": self.own_files,
            "folders": self.folders,
            "nightly": self.nightly,
            "applied": self.applied,
            "removed": self.removed,
            "repositories": self.repositories,
            "roots": self.roots,
        }

    def ahead_of(self, changes: Plan) -> Plan:
        """`changes`, preceded by this ledger: a kill at any point then leaves them undoable.

        What they take out is forgotten only afterwards, so that the next run can finish that.
        """
        made = (f for f in changes.new_folders if files.relative_to(f, self._home.dir) is None)
        self.folders = sorted({*self.folders, *made})
        state, before = self._as_state(), self._loaded
        meanwhile = state | {key: _both(before[key], state[key]) for key in _TAKEN_BACK}
        plan = Plan()
        plan.write(self.path, _rendered(meanwhile), "the record for uninstall")
        plan.extend(changes)
        if meanwhile != state:
            plan.add(f"finish {self.path}", lambda: files.write_atomic(self.path, _rendered(state)))
        return plan


def _moved(old: str, new: str, path: str) -> str:
    return new + path[len(old) :] if (path + os.sep).startswith(old + os.sep) else path


def _both(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _both(old.get(key), value) for key, value in new.items()}
    if isinstance(old, list) and isinstance(new, list):
        return new + [each for each in old if each not in new]
    return new


def _rendered(state: Json) -> bytes:
    return json.dumps(state, indent=2).encode() + b"\n"
