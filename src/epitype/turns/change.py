"""A change to a file as the checks see it, whether a tool, git or a transcript tells of it."""

from __future__ import annotations

import os

from epitype.base import files, globs
from epitype.base.startup import Callable, Iterator, Sequence
from epitype.hosts.steps import MAX_FILE_BYTES, Step, Write
from epitype.turns.doubts import CannotKnow

# Who made a change: the agent's own tool, its shell by hand, a program that it ran, or anyone.
BY_TOOL, BY_HAND, BY_PROGRAM, BY_ANYONE = "tool", "hand", "program", "anyone"
BY_SEVERAL = "several"  # by hand, and by something else since


class KnownWrite(Write):
    """A write whose outcome is known. None stands for no file.

    Unless it `is_whole`, the texts are only the parts that a record shows. `command` is the step
    that left it behind, and `remover` says how to take out a package that it added.
    """

    is_new: bool | None = None  # whether it made the file, where the texts do not show that

    def __init__(
        self,
        path: str,
        before: str | None,
        after: str | None,
        *,
        source: str = "",
        by: str = BY_TOOL,
        is_whole: bool = True,
        command: Step | None = None,
        remover: Sequence[str] = (),
    ) -> None:
        super().__init__(path, after or "")
        self.source = source or path
        self.is_deletion = after is None
        self.by = by
        self.is_whole = is_whole
        self.command = command
        self.remover = remover
        self._texts = before, after

    def resolve(self) -> tuple[str | None, str | None]:
        return self._texts


class Batch:
    """Writes that are made together: one tool call, one turn's shell commands, or one diff."""

    def __init__(self, writes: Sequence[Write]) -> None:
        self.writes = writes
        self._removed: dict[str, int] | None = None
        self._excused: dict[object, int] = {}

    def changes(
        self, write: Write, checkout: str, resolve: Callable[[str], str] = os.path.realpath
    ) -> Iterator[Change]:
        """One for each name that it touches: behind a symlink, and before a move."""
        for path in dict.fromkeys((write.path, write.source)):
            is_new_link = isinstance(write, KnownWrite) and write.is_new and os.path.islink(path)
            real = path if is_new_link else resolve(path)
            rels = (files.relative_to(each, checkout) for each in (real, path))
            for rel in dict.fromkeys(filter(None, rels)) or [os.path.basename(path)]:
                yield Change(self, write, path, real, checkout, globs.within(checkout, rel))

    def was_moved(self, line: str, claimant: object) -> bool:
        """Whether `line` came from another file. A removed line excuses one, for each claimant."""
        if self._removed is None:
            self._removed = self._count_removed()
        claim = claimant, _squeezed(line)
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

    def __init__(
        self, batch: Batch, write: Write, path: str, real: str, checkout: str, rel: str
    ) -> None:
        self.batch = batch
        self.write = write
        self.path = real
        self.checkout = checkout
        self.rel = rel
        self.by = write.by if isinstance(write, KnownWrite) else BY_TOOL
        self.is_vacated = path != write.path
        self.is_renamed = path != write.source
        self._texts: tuple[str | None, str | None] | None = None

    def first_look(self) -> str:
        return "" if self.is_vacated else self.write.first_look()

    def texts(self) -> tuple[str | None, str | None]:
        """Before and after, or the parts of them that are known; None where there is no file."""
        if self._texts is None:
            before, after = self.write.resolve()
            self._texts = before, None if self.is_vacated else after
        return self._texts

    def whole_texts(self) -> tuple[str | None, str | None]:
        write, (before, after) = self.write, self.texts()
        if not (write.is_whole if isinstance(write, KnownWrite) else before == write.on_disk()):
            raise CannotKnow("only a part of the file is known")
        return before, after

    def may_be_new(self) -> bool:
        """Whether it puts a file where there was none. A world may know better."""
        write = self.write
        if not isinstance(write, KnownWrite):
            return not (self.is_vacated or os.path.lexists(write.path) or self.texts()[1] is None)
        before, after = self.texts()
        if after is None or write.is_new is not None:
            return after is not None and bool(write.is_new)
        if not (write.is_whole or before or self.is_renamed):
            raise CannotKnow("the file may have been there before")
        return before is None or self.is_renamed

    @property
    def read_as(self) -> str:
        """A name that gives the text's language."""
        return self.write.read_as(self.rel)


def _squeezed(line: str) -> str:
    return "".join(line.split())


def text_of(data: bytes | None) -> str | None:
    """A file's bytes as the checks read them. A binary file holds no text."""
    if data is None:
        return None
    text = files.decode(data[:MAX_FILE_BYTES])[0].removeprefix("\ufeff")
    return "" if "\0" in text[:8000] else text.replace("\r\n", "\n")
