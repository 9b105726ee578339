"""The commits that `REV`, `A..B`, `A...B` or `REV^!` names."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from epitype.base import git
from epitype.base.errors import UsageError

# GitHub makes this commit for a pull request's checks. It never joins the history.
_TRIAL_MERGE = re.compile(r"Merge [0-9a-f]{40,64} into [0-9a-f]{40,64}")


class Commit(NamedTuple):
    id: str
    message: str
    rels: list[str]


class Range:
    """What `tip` has and none of `bases` has. Unless `is_committed`, the work tree counts too."""

    def __init__(self, checkout: str, revision: str) -> None:
        self.checkout = checkout
        self._revision = revision
        first, *others = self._named()
        self.bases = [name[1:] for name in others if name.startswith("^")]
        self.is_committed = bool(self.bases) or revision.endswith("^!")
        self.tip, self.bases = (first, self.bases) if self.is_committed else ("HEAD", [first])
        self._limits = [self.tip, *(f"^{base}" for base in self.bases), "--"]
        if self._is_shallow() and self._reaches_the_cut():
            raise self._missing_history()
        self.forks = [
            git.answer(checkout, "merge-base", old, self.tip) or old for old in self.bases
        ]

    def commits(self) -> list[Commit]:
        """Oldest first."""
        mark = os.urandom(8).hex()  # no message holds it
        options = ("-z", "--reverse", "--name-only", "--no-renames", "--no-show-signature")
        shape = ("--encoding=UTF-8", f"--format={mark}%H%x00%B")
        listing = git.output(self.checkout, "log", *options, *shape, *self._limits)
        found = []
        for entry in listing.decode(errors="replace").split(mark)[1:]:
            name, message, *rels = entry.split("\0")
            if not _TRIAL_MERGE.fullmatch(message := message.strip()):
                found.append(
                    Commit(name, message, [rel.lstrip("\n") for rel in rels if rel.strip()])
                )
        return found

    def _named(self) -> list[str]:
        revision, names = self._revision, []
        try:
            if not revision.startswith("-"):
                names = git.lines(self.checkout, "rev-parse", revision.replace("...", ".."), "--")
        except UsageError:
            if self._is_shallow():
                raise self._missing_history() from None
            raise
        if not names[:-1] or names[0].startswith("^"):
            raise UsageError(f"{revision} names no commit. Give one such as main or main..HEAD.")
        return names[:-1]

    def _is_shallow(self) -> bool:
        return git.answer(self.checkout, "rev-parse", "--is-shallow-repository") == "true"

    def _reaches_the_cut(self) -> bool:
        """In a shallow clone, a commit whose parents are missing passes for a first one."""
        firsts = git.lines(self.checkout, "rev-list", "--max-parents=0", *self._limits)
        if self.bases or not firsts:
            return bool(firsts)
        return git.lines(self.checkout, "cat-file", "commit", self.tip)[1].startswith("parent ")

    def _missing_history(self) -> UsageError:
        return UsageError(
            f"History is missing: this shallow clone does not hold all of {self._revision}. "
            "Nothing was judged. Run `git fetch --unshallow`, or give actions/checkout "
            "`fetch-depth: 0`."
        )
