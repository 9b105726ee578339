"""What steps amount to: changes to files, simple commands, and messages."""

from __future__ import annotations

import os

from epitype.base.startup import TYPE_CHECKING, Callable, Iterable, Sequence
from epitype.hosts.steps import Command, Step, Write

if TYPE_CHECKING:
    from epitype.shell.effects import Run

    Counts = dict[str, int]  # by entry, its matches in a text
    Counter = Callable[[str | None], Counts | None]


class FileChanged:
    """`checkout` is the work tree in which it happened, and `rel` its path there."""

    def __init__(self, step: Step, checkout: str, rel: str) -> None:
        self.step = step
        self.checkout = checkout
        self.rel = rel
        self.path = os.path.join(checkout, *rel.split("/"))


class Recount(FileChanged):
    """By entry, how many matches a file has `gained`. A loss is below 0."""

    def __init__(self, step: Step, checkout: str, rel: str, gained: Counts | None) -> None:
        super().__init__(step, checkout, rel)
        self.gained = gained or {}
        self.is_known = gained is not None

    def lost(self, entries: Iterable[str]) -> bool:
        return any(self.gained.get(entry, 0) < 0 for entry in entries)


class Ran:
    """One simple command of a script. It `is_in_project` unless it ran somewhere else."""

    def __init__(self, step: Command, run: Run, checkout: str, is_in_project: bool) -> None:
        self.step = step
        self.run = run
        self.checkout = checkout
        self.is_in_project = is_in_project


Action = FileChanged | Ran


class Message:
    """Of a commit or a pull request. `rels` are the files that it is about, if they are known.

    `branch` is None where it is the one that `step` ran on.
    """

    is_pull_request = False
    is_whole = True  # false if a title or a body is not known

    def __init__(
        self,
        text: str,
        name: str,
        step: Step,
        checkout: str,
        remedy: str = "",
        rels: Sequence[str] = (),
        branch: str | None = None,
        is_in_project: bool = True,
    ) -> None:
        self.text = text
        self.name = name
        self.step = step
        self.checkout = checkout
        self.remedy = remedy
        self.rels = rels
        self.branch = branch
        self.is_in_project = is_in_project


class Due:
    """A step that is due in one work tree.

    `cause` says why, as in "changed a.py". `changed` are the files that were changed there,
    `concerned` those that the rule is about, and `ran` the commands since the last of these.
    """

    def __init__(
        self,
        cause: str,
        checkout: str,
        changed: list[str],
        concerned: list[str],
        ran: list[Ran],
        reply: str,
    ) -> None:
        self.cause = cause
        self.checkout = checkout
        self.changed = changed
        self.concerned = concerned
        self.ran = ran
        self.reply = reply


def by_file(
    write: Write, before: Counts | None, after: Counts | None
) -> list[tuple[str, Counts | None, Counts | None]]:
    """A write's counts, for each of the files that it touches."""
    if write.source == write.path:
        return [(write.path, before, after)]
    return [(write.source, before, {}), (write.path, {}, after)]


def gained(before: Counts | None, after: Counts | None) -> Counts | None:
    if before is None or after is None:
        return None
    return {entry: after.get(entry, 0) - before.get(entry, 0) for entry in before | after}


def without_ignored(
    found: list[Recount], ignored: Callable[[Sequence[FileChanged]], set[FileChanged]]
) -> list[Recount]:
    """Git is asked only if there is something to blame."""
    idle = ignored(found) if any(each.lost(each.gained) for each in found) else set()
    return [each for each in found if each not in idle]
