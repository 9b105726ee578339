"""What git says has changed, as whole files before and after."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from epitype.base import files
from epitype.base.errors import UsageError
from epitype.hosts.edits import MAX_FILE_BYTES

_SUBMODULE_OR_LINK = ("160000", "120000")


class Change(NamedTuple):
    """`rel` is relative to the checkout. `old` names the earlier text for git, if there is any."""

    rel: str
    after: str
    old: str | None = None


def git(checkout: str, *arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=checkout, capture_output=True, check=False)
    except FileNotFoundError:
        raise UsageError("git is not on PATH. Install it, or name the files to check.") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise UsageError(f"git {arguments[0]} failed: {cause}")
    return done.stdout


def text_before(checkout: str, change: Change) -> str | None:
    return None if change.old is None else _text(git(checkout, "cat-file", "blob", change.old))


class Diff:
    """What is staged; or else what differs from `revision`, which may be a range."""

    def __init__(self, checkout: str, revision: str | None) -> None:
        self.checkout = checkout
        self._has_untracked = revision is not None and ".." not in revision
        if revision == "HEAD" and not git(checkout, "rev-list", "--all", "-1"):
            revision = git(checkout, "hash-object", "-t", "tree", os.devnull).decode().strip()
        self._arguments = ["--cached"] if revision is None else ["--end-of-options", revision, "--"]

    def changes(self) -> Iterator[Change]:
        yield from _changes(self.checkout, self._arguments)
        if self._has_untracked:
            for rel in _names(
                git(self.checkout, "ls-files", "--others", "--exclude-standard", "-z")
            ):
                if os.path.isfile(os.path.join(self.checkout, rel)):
                    yield of_file(self.checkout, rel)

    @cached_property
    def removed(self) -> str:
        """Every line that it takes out, of any file."""
        text = _text(
            git(self.checkout, "diff", "-M", "-U0", "--no-color", "--no-ext-diff", *self._arguments)
        )
        return "\n".join(line[1:] for line in text.splitlines() if line.startswith("-"))


def of_file(checkout: str, rel: str) -> Change:
    return Change(rel, _text(files.read_bytes(os.path.join(checkout, rel), MAX_FILE_BYTES)))


def _changes(checkout: str, arguments: list[str]) -> Iterator[Change]:
    fields = iter(_names(git(checkout, "diff", "--raw", "-z", "--no-abbrev", "-M", *arguments)))
    for header in fields:
        _, mode, old, new, status = header.split()
        rel = [next(fields) for _ in range(2 if status[0] in "RC" else 1)][-1]
        if status[0] in "DU" or mode in _SUBMODULE_OR_LINK:
            continue
        # A null id means that the text is in the work tree only.
        after = (
            _text(git(checkout, "cat-file", "blob", new))
            if new.strip("0")
            else of_file(checkout, rel).after
        )
        yield Change(rel, after, old if old.strip("0") else None)


def _names(output: bytes) -> list[str]:
    return [os.fsdecode(name) for name in output.split(b"\0") if name]


def _text(data: bytes) -> str:
    text = files.decode(data[:MAX_FILE_BYTES])[0].removeprefix("\ufeff")
    return "" if "\0" in text[:8000] else text.replace("\r\n", "\n")
