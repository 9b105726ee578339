"""What git says has changed, as a batch of writes."""

from __future__ import annotations

import os
from functools import cached_property

from epitype.base import files, git
from epitype.hosts.steps import MAX_FILE_BYTES, Write
from epitype.rules.change import Batch, Recorded, text_of

_SUBMODULE_OR_LINK = ("160000", "120000")


class WholeFiles(Batch):
    """Files judged as if each were new, in the folder where it is."""

    def __init__(self, paths: list[str]) -> None:
        super().__init__([Recorded(path, path, None, _on_disk(path)) for path in paths])


class Diff(Batch):
    """What is staged; or else what differs from `revision`, which may be a range."""

    def __init__(self, checkout: str, revision: str | None) -> None:
        self._checkout = checkout
        has_untracked = revision is not None and ".." not in revision
        self._base = (revision or "HEAD").partition("..")[0] or "HEAD"
        if self._base == "HEAD" and not git.output(checkout, "rev-list", "--all", "-1"):
            empty = git.output(checkout, "hash-object", "-t", "tree", os.devnull).decode().strip()
            self._base, revision = empty, revision and empty
        arguments = ["--cached"] if revision is None else ["--end-of-options", revision, "--"]
        super().__init__(self._tracked(arguments) + (self._untracked() if has_untracked else []))

    def had_folder(self, path: str) -> bool:
        return files.relative_to(path, self._checkout) in self._old_folders

    @cached_property
    def _old_folders(self) -> set[str]:
        base = self._base.removesuffix("!")
        return set(git.names(self._checkout, "ls-tree", "-r", "-d", "--name-only", "-z", base))

    def _tracked(self, arguments: list[str]) -> list[Write]:
        fields = iter(
            git.names(self._checkout, "diff", "--raw", "-z", "--no-abbrev", "-M", *arguments)
        )
        writes: list[Write] = []
        for header in fields:
            _, mode, old, new, status = header.split()
            paths = [self._path(next(fields)) for _ in range(2 if status[0] in "RC" else 1)]
            if status[0] != "U" and mode not in _SUBMODULE_OR_LINK:
                # A null id means that the text is in the work tree only.
                on_disk = status[0] != "D" and not new.strip("0")
                after = _on_disk(paths[-1]) if on_disk else self._blob(new)
                writes.append(Recorded(paths[-1], paths[0], self._blob(old), after))
        return writes

    def _untracked(self) -> list[Write]:
        names = git.names(self._checkout, "ls-files", "--others", "--exclude-standard", "-z")
        return list(WholeFiles(list(filter(os.path.isfile, map(self._path, names)))).writes)

    def _blob(self, name: str) -> str | None:
        return (
            text_of(git.output(self._checkout, "cat-file", "blob", name))
            if name.strip("0")
            else None
        )

    def _path(self, rel: str) -> str:
        return os.path.join(self._checkout, *rel.split("/"))


def _on_disk(path: str) -> str | None:
    return text_of(files.read_bytes(path, MAX_FILE_BYTES))
