"""What git says has changed, as writes."""

from __future__ import annotations

import os
from functools import cached_property

from epitype.base import files, git
from epitype.base.errors import UsageError
from epitype.gates.ranges import Range
from epitype.hosts.steps import MAX_FILE_BYTES, MAX_WRITE_CHARS, Write
from epitype.turns.change import BY_ANYONE, KnownWrite, text_of

_INDEX, _WORK_TREE = "--cached", ""


class WholeFiles:
    """Files judged as if each were new, in the folder where it is."""

    def __init__(self, paths: list[str], all_new: bool = True) -> None:
        """Unless they are `all_new`, the rules about new files pass over what is committed."""
        self._all_new = all_new
        self._committed: dict[str, set[str]] = {}
        self.unread: dict[str, str] = {}  # each path that was not read whole, and why
        self.writes: list[Write] = [
            KnownWrite(path, None, self._on_disk(path), by=BY_ANYONE) for path in paths
        ]

    def had_folder(self, path: str) -> bool:
        return os.path.isdir(path)

    def had_file(self, checkout: str, rel: str) -> bool:
        if not (self._all_new or checkout in self._committed):
            self._committed[checkout] = git.committed(checkout)
        return rel in self._committed.get(checkout, ())

    def _on_disk(self, path: str) -> str | None:
        try:
            return self._text(path, files.read_bytes(path, MAX_FILE_BYTES))
        except OSError as error:
            self.unread[path] = f"it cannot be read ({error.strerror or error})"
            return ""

    def _text(self, path: str, data: bytes) -> str | None:
        text = text_of(data)
        if text and (len(text) > MAX_WRITE_CHARS or len(data) >= MAX_FILE_BYTES):
            self.unread[path] = f"it is past the limit of {MAX_WRITE_CHARS:,} characters"
        return text


class Diff(WholeFiles):
    """From `base` to `target`: a commit, the index, or the work tree with its untracked files."""

    def __init__(self, checkout: str, base: str, target: str) -> None:
        self._checkout = checkout
        self._base = base
        listing = ("ls-files", "--others", "--exclude-standard", "-z")
        others = map(self._path, git.names(checkout, *listing) if target == _WORK_TREE else ())
        super().__init__([p for p in others if os.path.isfile(p) and not os.path.islink(p)])
        sides = [_INDEX, base] if target == _INDEX else [base, *filter(None, [target])]
        self.writes = [*self._tracked(sides), *self.writes]

    def had_folder(self, path: str) -> bool:
        return files.relative_to(path, self._checkout) in self._old_folders

    @cached_property
    def _old_folders(self) -> set[str]:
        return set(git.names(self._checkout, "ls-tree", "-rdz", "--name-only", self._base))

    def _tracked(self, sides: list[str]) -> list[Write]:
        raw = ("diff", "--raw", "-z", "--no-abbrev", "-M", *sides, "--")
        fields = iter(git.names(self._checkout, *raw))
        entries = []
        for header in fields:
            old_mode, mode, old, new, status = header[1:].split()
            rels = [next(fields) for _ in range(2 if status[0] in "RC" else 1)]
            old = old if old_mode.startswith(git.REGULAR_FILE) else ""
            new = new if mode.startswith(git.REGULAR_FILE) else ""
            if new and sides == [self._base]:  # in seeking renames git names blobs that it lacks
                new = "0"
            if status[0] != "U" and (old or new):
                entries.append((rels[0], old, rels[-1], new))
        filtered = git.filtered(self._checkout, [rel for each in entries for rel in each[::2]])
        writes: list[Write] = []
        with git.blob_reader(self._checkout, MAX_FILE_BYTES) as read:

            def text(rel: str, blob: str) -> str | None:
                if not blob:
                    return None
                if rel in filtered:
                    return self._text(self._path(rel), self._smudged(rel, blob))
                if not blob.strip("0"):  # it is in the work tree only
                    return self._on_disk(self._path(rel))
                if (data := read(blob)) is None:
                    raise UsageError(
                        f"git cannot read the object {blob}. Fetch it, or run git fsck."
                    )
                return self._text(self._path(rel), data)

            for source, old, rel, new in entries:
                before = text(source, old)
                self.unread.pop(self._path(source), None)  # only new text needs judging
                writes.append(
                    KnownWrite(
                        self._path(rel),
                        before,
                        text(rel, new),
                        source=self._path(source),
                        by=BY_ANYONE,
                    )
                )
        return writes

    def _smudged(self, rel: str, blob: str) -> bytes:
        """As a checkout would have it. Both sides pass through the filter, so that they compare."""
        if not blob.strip("0"):
            (blob,) = git.lines(self._checkout, "hash-object", "-w", "--", rel)
        return git.output(self._checkout, "cat-file", "--filters", f"--path={rel}", blob)

    def _path(self, rel: str) -> str:
        return os.path.join(self._checkout, *rel.split("/"))


def staged(checkout: str) -> list[Diff]:
    """A diff from each parent of the coming commit. A merge adds only what they all show."""
    return [Diff(checkout, base, _INDEX) for base in (_head(checkout), *merging(checkout))]


def of_range(changed: Range) -> list[Diff]:
    """The same for a range, from where its history parts from each of its bases."""
    checkout = changed.checkout
    if not changed.is_committed:
        bases = [*changed.forks, *merging(checkout)]
        return [Diff(checkout, base, _WORK_TREE) for base in bases]
    return [Diff(checkout, base, changed.tip) for base in changed.forks or [_empty_tree(checkout)]]


def uncommitted(checkout: str) -> list[Diff]:
    """The same for the work tree."""
    return [Diff(checkout, base, _WORK_TREE) for base in (_head(checkout), *merging(checkout))]


def merging(checkout: str) -> list[str]:
    """The commits of a merge that is under way."""
    (path,) = git.lines(checkout, "rev-parse", "--git-path", "MERGE_HEAD")
    return (files.read_text_if_any(os.path.join(checkout, path)) or "").split()


def _head(checkout: str) -> str:
    return git.answer(checkout, "rev-parse", "--verify", "HEAD") or _empty_tree(checkout)


def _empty_tree(checkout: str) -> str:
    return git.lines(checkout, "hash-object", "-t", "tree", "--stdin")[0]
