"""Emptying one vault into another. No content is lost, and nothing outside the two is moved."""

from __future__ import annotations

import filecmp
import os
import shutil
from collections.abc import Iterator

from epitype.base import files
from epitype.base.errors import EpitypeError
from epitype.vault.vaults import STATE_FOLDER


def untangle(source: str, target: str) -> bool:
    """Leave one name for each file that both reach by links. False if `target` has it all."""
    real_source, real_target = os.path.realpath(source), os.path.realpath(target)
    if _is_within(real_source, real_target):
        return False
    if _is_within(real_target, real_source):
        raise EpitypeError(f"{target} leads into {source}. Remove that link, then try again.")
    held = {_identity(path) for path in paths_in(target) if not os.path.islink(path)}
    for link in filter(os.path.islink, list(paths_in(source))):
        if _identity(link) in held:
            os.unlink(link)
        elif not _is_within(end := os.path.realpath(link), real_source):
            _point(link, end)  # so that it leads there from any folder
    reached = {_identity(path) for path in (source, *paths_in(source))} - {None}
    for path in list(paths_in(target)):
        if _is_link(path) and _identity(path) in reached:
            os.unlink(path)
    if os.path.islink(source):
        _replace_with_copy(source)
    return True


def move_all(source: str, target: str) -> None:
    """Call `untangle` first. The emptied folder stays, since the config may list it."""
    for name in sorted(set(os.listdir(source)) - {STATE_FOLDER}):
        old, new = os.path.join(source, name), os.path.join(target, name)
        are_files = os.path.isfile(old) and os.path.isfile(new)
        if not os.path.lexists(new):
            shutil.move(old, new)
        elif _is_open_folder(old) and _is_open_folder(new):
            move_all(old, new)
            if not os.listdir(old):
                os.rmdir(old)
        elif are_files and not os.path.islink(new) and filecmp.cmp(old, new, shallow=False):
            os.remove(old)
        elif are_files and (name == "MEMORY.md" or name.endswith(".jsonl")):
            earlier = files.read_bytes(old).removesuffix(b"\n") + b"\n"
            files.write_atomic(new, earlier + files.read_bytes(new).removeprefix(earlier))
            os.remove(old)
        else:
            stem, suffix = os.path.splitext(new)
            shutil.move(old, f"{stem}-{os.urandom(2).hex()}{suffix}")


def paths_in(folder: str) -> Iterator[str]:
    for name in files.names_in(folder):
        yield (path := os.path.join(folder, name))
        if _is_open_folder(path):
            yield from paths_in(path)


def _is_open_folder(path: str) -> bool:
    """A link leads out of the vault, and two of `.git` cannot be mixed."""
    above, name = os.path.split(path)
    is_in_place = os.path.realpath(path) == os.path.join(os.path.realpath(above), name)
    return os.path.isdir(path) and is_in_place and not name.startswith(".")


def _is_link(path: str) -> bool:
    return os.path.islink(path) or (os.path.isfile(path) and os.stat(path).st_nlink > 1)


def _is_within(path: str, folder: str) -> bool:
    return files.relative_to(path, folder) is not None


def _identity(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _point(link: str, end: str) -> None:
    if os.readlink(link) != end:
        files.remove(unfinished := f"{link}.epitype-link")
        os.symlink(end, unfinished, os.path.isdir(end))
        os.replace(unfinished, link)


def _replace_with_copy(link: str) -> None:
    """The folder behind the link is someone's own, such as their dotfiles, and keeps its files."""
    shutil.rmtree(copy := f"{link}.epitype-copy", ignore_errors=True)
    shutil.copytree(link, copy, symlinks=True, ignore=shutil.ignore_patterns(".git", STATE_FOLDER))
    os.unlink(link)
    os.rename(copy, link)
