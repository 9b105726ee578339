"""Whose change each is. Git and the files' times say what changed, and a command's text how."""

from __future__ import annotations

import os

from epitype.base import git, globs
from epitype.base.jsonio import Json
from epitype.base.startup import Iterable, Iterator, Sequence
from epitype.gates.worlds import fingerprints
from epitype.gates.worlds.watch import as_git_names
from epitype.hosts.steps import MAX_FILE_BYTES
from epitype.runners import naming
from epitype.shell import inline_scripts, managers
from epitype.turns.actions import Ran
from epitype.turns.change import BY_HAND, BY_PROGRAM, BY_SEVERAL, KnownWrite, text_of

_PERHAPS = "perhaps"  # by hand; or by a generator of the same script, or by the owner meanwhile


class ShellChange:
    """One file's, by one command. `noted` is its row from `snapshots`."""

    def __init__(self, path: str, noted: Json, ran: Ran, by: str) -> None:
        self.path = path
        self.noted = noted
        self.ran = ran
        self.by = by
        self.is_edit = by != BY_PROGRAM

    def counts(self) -> tuple[Json, Json]:
        """Before and after. What may not have been done by hand can only pay."""
        before, after = self.noted.get("counts", ({}, {}))
        if self.by not in (BY_HAND, BY_SEVERAL):
            after = {key: max(before.get(key, 0), after.get(key, 0)) for key in before | after}
        return before, after


def attributed(
    noted: Json, runs: list[Ran], generators: list[Ran], named: Json, ended: float
) -> Iterator[ShellChange]:
    """A script's own among the changes `noted` around it. `named` are paths, each with its run."""
    names = {as_git_names(path): at for at, ran in enumerate(runs) for path in _named_by(ran)} | {
        path: at for path, at in named.items() if at < len(runs)
    }
    names |= {os.path.realpath(path): at for path, at in names.items() if os.path.islink(path)}
    patterns = [name for name in names if "*" in name]
    unnamed = [ran for ran in runs if ran.run.edits_unnamed]
    authors = {runs[at]: _author(runs, at, generators) for at in set(names.values())}
    # What changed after the script had ended is the owner's, or another session's.
    own = {path: _covering(path, names, patterns) for path in noted if noted[path]["at"] <= ended}
    accounted_for = {runs[names[name]] for name in own.values() if name}
    is_sure = not generators and not all(
        ran in accounted_for and _names_its_files(ran) for ran in unnamed
    )
    for path, name in own.items():
        change = noted[path]
        ran = runs[names[name]] if name else None
        if ran and ran.run.removes and not ran.run.edits_unnamed and os.path.exists(name):
            continue  # removed for a generator to make anew
        if ran and name != ran.checkout:
            yield ShellChange(path, change, ran, authors[ran])
        elif unnamed and not any(each.run.program == "git" for each in generators):
            yield ShellChange(path, change, unnamed[-1], BY_HAND if is_sure else _PERHAPS)


def _author(runs: list[Ran], at: int, generators: list[Ran]) -> str:
    """Of a change to a file that the command at this place names."""
    run = runs[at].run
    if not run.edits_by_hand:
        return BY_PROGRAM
    is_guess = generators and run.inline_script  # a path in its code may be only text
    is_redone = any(naming.regenerates(each.run) for each in generators if each in runs[at + 1 :])
    return BY_SEVERAL if is_guess or is_redone else BY_HAND


def _names_its_files(ran: Ran) -> bool:
    """Then another file that changed meanwhile, as while the tests ran, may be the owner's."""
    return bool(code := ran.run.inline_script) and not inline_scripts.lists_files(code)


def _named_by(ran: Ran) -> list[str]:
    return [*ran.run.edits(), *ran.run.searched()]


def _covering(path: str, names: Iterable[str], patterns: list[str]) -> str:
    """The nearest of `names` that is this file or a folder above it."""
    while path not in names:
        if fitting := [each for each in patterns if globs.fits(each, path)]:
            return fitting[0]
        path, name = os.path.split(path)
        if not name:
            return ""
    return path


def standing(changes: Sequence[ShellChange]) -> list[KnownWrite]:
    """One write for each file that is not back as it was."""
    by_path: dict[str, list[ShellChange]] = {}
    for change in changes:
        if change.by != _PERHAPS:
            by_path.setdefault(change.path, []).append(change)
    left = {
        path: data
        for path, own in by_path.items()
        if fingerprints.digest_of(data := fingerprints.content_of(path)) != own[0].noted["was"]
    }
    removed = {by_path[path][0].noted["was"]: path for path, data in left.items() if data is None}
    writes, stored = [], _in_git({path: own[0].noted for path, own in by_path.items()})
    for path, data in sorted(left.items(), key=lambda item: item[1] is None):
        is_new = data is not None and not by_path[path][0].noted["was"]
        if is_new and os.path.islink(path):  # what it leads to is neither new nor changed
            data = b""
        if source := removed.pop(fingerprints.digest_of(left[path]), "") if is_new else "":
            text, step = text_of(data), by_path[path][-1].ran.step
            writes.append(KnownWrite(path, text, text, source=source, by=BY_HAND, command=step))
        elif data is not None or path in removed.values():
            writes.append(write := _write(by_path[path], data, stored.get(path)))
            write.is_new = is_new and not _was_renamed(by_path[path][0], changes)
    return writes


def _was_renamed(first: ShellChange, changes: Sequence[ShellChange]) -> bool:
    """Whether a file that has been edited since began as another, which its command took away."""
    return any(
        each.noted["was"] == first.noted["is"]
        or (not each.ran.run.removes and first.path in map(as_git_names, each.ran.run.edits()))
        for each in changes
        if each.ran.step is first.ran.step and not each.noted["is"]
    )


def _write(own: list[ShellChange], data: bytes | None, stored: str | None) -> KnownWrite:
    """Git's text is exact. Else the lines that the commands added are taken out of today's."""
    first, last, after = own[0].noted, own[-1], text_of(data)
    status = fingerprints.status_of(last.path)
    is_as_left = last.noted["is"] in (
        fingerprints.digest_of(data),
        status and fingerprints.stamp_of(status),
    )
    added = "".join(change.noted.get("added", "") for change in own)
    moved = sum(change.noted.get("moved", 0) for change in own)
    before: str | None = fingerprints.without(after or "", added, first.get("length", 0))
    if not (first["was"] or moved):
        before = None if is_as_left else before
    elif is_as_left and len(own) == 1 and not moved:
        before = stored or before
    by = BY_SEVERAL if last.by == BY_HAND and not is_as_left else last.by
    remover = next(filter(None, (managers.undo_of(each.ran.run) for each in own)), [])
    is_whole = is_as_left and "length" in first
    return KnownWrite(
        last.path, before, after, by=by, is_whole=is_whole, command=last.ran.step, remover=remover
    )


def _in_git(first_changes: Json) -> dict[str, str | None]:
    """The earlier text of each file that names a ban, where git has that very text."""
    found = {}
    blobs = {path: change["blob"] for path, change in first_changes.items() if "blob" in change}
    for checkout in {checkout for checkout, _ in blobs.values() if os.path.isdir(checkout)}:
        with git.blob_reader(checkout, MAX_FILE_BYTES) as read:
            for path, (holder, name) in blobs.items():
                data = read(name) if holder == checkout else None
                if data and fingerprints.digest_of(data) == first_changes[path]["was"]:
                    found[path] = text_of(data)
    return found
