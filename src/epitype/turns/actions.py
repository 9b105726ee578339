"""What steps amount to: changes to files, simple commands, and messages."""

from __future__ import annotations

import os

from epitype.base.startup import TYPE_CHECKING, Sequence
from epitype.hosts.steps import Command, Step

if TYPE_CHECKING:
    from epitype.shell.effects import Run


class FileChanged:
    """`checkout` is the work tree in which it happened, and `rel` its path there."""

    def __init__(self, step: Step, checkout: str, rel: str) -> None:
        self.step = step
        self.checkout = checkout
        self.rel = rel
        self.path = os.path.join(checkout, *rel.split("/"))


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

    `cause` says why, as in "changed a.py". `changed` are the files that were changed there, and
    `ran` the commands since the last change that the rule is about.
    """

    def __init__(
        self, cause: str, checkout: str, changed: list[str], ran: list[Ran], reply: str
    ) -> None:
        self.cause = cause
        self.checkout = checkout
        self.changed = changed
        self.ran = ran
        self.reply = reply
