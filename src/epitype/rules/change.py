"""A change to a file as the checks see it, whether a tool, git or a transcript tells of it."""

from __future__ import annotations

import os

from epitype.base import files, globs
from epitype.base.startup import Iterator, Sequence
from epitype.hosts.steps import MAX_FILE_BYTES, Write


class KnownWrite(Write):
    """A write whose outcome is known. None stands for no file."""

    def __init__(self, path: str, source: str, before: str | None, after: str | None) -> None:
        super().__init__(path, after or "")
        self.source = source
        self._texts = before, after

    def resolve(self) -> tuple[str | None, str | None]:
        return self._texts


class Batch:
    """Writes that are made together: one tool call, or one diff."""

    def __init__(self, writes: Sequence[Write]) -> None:
        self.writes = writes
        self._removed: dict[str, int] | None = None
        self._excused: dict[tuple[str, str], int] = {}

    def had_folder(self, path: str) -> bool:
        return os.path.isdir(path)

    def has_read(self, glob: str, checkout: str) -> bool:
        """Whether their author has read such a file. Where nobody can tell, they have."""
        return True

    def changes(self, write: Write, checkout: str) -> Iterator[Change]:
        """A move is two: the file under its new name, and the end of the old one."""
        yield Change(self, write, checkout, write.path)
        if write.source != write.path:
            yield Change(self, write, checkout, write.source)

    def excuses(self, entry: str, line: str) -> bool:
        """Whether `line` was only moved, from another file. One removed line excuses one."""
        if self._removed is None:
            self._removed = self._count_removed()
        claim = entry, _squeezed(line)
        self._excused[claim] = self._excused.get(claim, 0) + 1
        return self._excused[claim] <= self._removed.get(claim[1], 0)

    def _count_removed(self) -> dict[str, int]:
        if len(self.writes) < 2:
            return {}
        from collections import Counter

        removed: Counter[str] = Counter()
        for write in self.writes:
            before, after = (
                Counter(map(_squeezed, (t or "").split("\n"))) for t in write.resolve()
            )
            removed.update(before - after)
        return removed


class Change:
    """`rel` starts at the checkout's root. The file is read only if a check asks for it."""

    def __init__(self, batch: Batch, write: Write, checkout: str, path: str) -> None:
        self.batch = batch
        self.write = write
        self.checkout = checkout
        self.path = os.path.realpath(path)
        rel = files.relative_to(self.path, checkout) or os.path.basename(path)
        self.rel = globs.within(checkout, rel)
        self.is_vacated = path != write.path
        self.is_renamed = path != write.source
        self._texts: tuple[str | None, str | None] | None = None

    def first_look(self) -> str:
        return "" if self.is_vacated else self.write.first_look()

    def texts(self) -> tuple[str | None, str | None]:
        """Before and after; None where there is no file."""
        if self._texts is None:
            before, after = self.write.resolve()
            self._texts = before, None if self.is_vacated else after
        return self._texts

    @property
    def read_as(self) -> str:
        """A name that gives the text's language."""
        return self.write.read_as(self.rel)

    @property
    def new_name(self) -> str:
        """The end of `rel` that did not exist before."""
        if self.texts()[0] is not None and not self.is_renamed:
            return ""
        parts, folder, count = self.rel.split("/"), os.path.dirname(self.path), 1
        while count < len(parts) and not self.batch.had_folder(folder):
            folder, count = os.path.dirname(folder), count + 1
        return "/".join(parts[-count:])


def _squeezed(line: str) -> str:
    return "".join(line.split())


def text_of(data: bytes | None) -> str | None:
    """A file's bytes as the checks read them. A binary file holds no text."""
    if data is None:
        return None
    text = files.decode(data[:MAX_FILE_BYTES])[0].removeprefix("\ufeff")
    return "" if "\0" in text[:8000] else text.replace("\r\n", "\n")
