"""A plan is a list of steps. `--dry-run` prints it; a real run applies that same list."""

from __future__ import annotations

import glob
import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from epitype.base import files
from epitype.base.errors import EpitypeError

Undo = Callable[[], object]


@dataclass(frozen=True)
class PlanStep:
    """`apply` returns what undoes it, if anything must."""

    description: str
    apply: Callable[[], Undo | None]


def read_or_none(path: str) -> bytes | None:
    try:
        return files.read_bytes(path)
    except FileNotFoundError:
        return None


@dataclass
class Plan:
    steps: list[PlanStep] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    new_folders: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)  # those of them that go

    def add(self, description: str, apply: Callable[[], Undo | None]) -> None:
        self.steps.append(PlanStep(description, apply))

    def extend(self, later: Plan) -> None:
        described = {step.description for step in self.steps}
        self.steps += [step for step in later.steps if step.description not in described]
        self.notes += later.notes
        self.new_folders += later.new_folders
        self.changed += later.changed
        self.removed += later.removed

    def make_folder(self, path: str) -> None:
        if os.path.isdir(path) or path in self.new_folders:
            return
        self.make_folder(os.path.dirname(path))
        self.new_folders.append(path)

        def apply() -> Undo:
            os.makedirs(path, exist_ok=True)
            return lambda: os.rmdir(path)

        self.add(f"create {path}{os.sep}", apply)

    def remove_folder_if_empty(self, path: str) -> None:
        def apply() -> Undo | None:
            with suppress(OSError):
                os.rmdir(path)
                return lambda: os.mkdir(path)
            return None

        if os.path.isdir(path):
            self.add(f"remove {path}{os.sep} if it is empty", apply)

    def write(self, path: str, data: bytes | None, why: str = "", mode: int | None = None) -> None:
        """Plan to give `path` this content, or with None to remove it."""
        before = read_or_none(path)
        old_mode = None if before is None else stat.S_IMODE(os.stat(path).st_mode)
        if before == data and (mode in (None, old_mode) or data is None or os.name == "nt"):
            return
        if data is not None:
            self.make_folder(os.path.dirname(path))

        def unchanged() -> None:
            if read_or_none(path) != before:
                raise EpitypeError(f"{path} changed meanwhile. Run the command again.")

        def apply() -> Undo:
            _put(path, data, mode, unchanged)
            return lambda: _put(path, before, old_mode, None)

        verb = "remove" if data is None else "create" if before is None else "update"
        self.add(f"{verb} {path}" + (f" ({why})" if why else ""), apply)
        self.changed.append(path)
        if data is None:
            self.removed.append(path)

    def back_up(self, path: str, stem: str | None = None) -> str:
        """Plan a copy of `path`, beside it unless `stem` is given, and return the copy's path."""
        moment, stem = time.time(), stem or path
        last = max(
            glob.glob(
                f"{glob.escape(stem)}.bak_epitype_{time.strftime('%Y%m%d', time.gmtime())}T*"
            ),
            default="",
        )
        while (
            backup := stem + time.strftime(".bak_epitype_%Y%m%dT%H%M%SZ", time.gmtime(moment))
        ) <= last:  # so that the names sort by age
            moment += 1

        def apply() -> None:
            files.make_private_folder(os.path.dirname(backup))
            files.write_atomic(backup, files.read_bytes(path))

        self.add(f"back up {path}", apply)
        return backup

    def apply(self, report: Callable[[str], object]) -> None:
        """Apply every step or, if one fails, undo those before it."""
        undos: list[Undo | None] = []
        for step in self.steps:
            try:
                undos.append(step.apply())
            except BaseException as error:
                for undo in filter(None, reversed(undos)):
                    with suppress(OSError, EpitypeError):
                        undo()
                if isinstance(error, (OSError, EpitypeError)):
                    raise EpitypeError(
                        f"Could not {step.description}: "
                        f"{error}\nThe earlier steps were rolled back."
                    ) from None
                raise
            report(step.description)


def _put(path: str, data: bytes | None, mode: int | None, check: Callable[[], None] | None) -> None:
    if data is None:
        files.remove(os.path.realpath(path))
    else:
        files.write_atomic(path, data, mode=mode, last_check=check)
