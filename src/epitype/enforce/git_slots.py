"""Git's hooks as they stand in one repository: which of them reach Epitype, and how."""

from __future__ import annotations

import os

from epitype.base import files, git, work_trees

PRE_COMMIT, PREPARE, COMMIT_MSG, PRE_PUSH = HOOKS = (
    "pre-commit",
    "prepare-commit-msg",
    "commit-msg",
    "pre-push",
)
SCRIPT = "epitype-git"
NOTE = "EPITYPE_COMMIT"  # in a work tree's git folder, from one hook of a commit to the next
HEADING = "#!/bin/sh\n# Written by `epitype native-rules`. Change the cards, not this file.\n"
REFUSED = 3  # the exit code that the script passes on to git; no crash of Python's has it


def section(hook: str) -> str:
    return f'[hook "epitype-{hook}"]'


class Slots:
    def __init__(self, checkout: str, common: str = "") -> None:
        self.checkout = checkout
        self.common = common or work_trees.common_dir(checkout)
        self.config_path = os.path.join(self.common, "config")
        self.folder = os.path.join(self.common, "hooks")
        self._in_use = ""

    @property
    def folder_in_use(self) -> str:
        """Not `folder` if `core.hooksPath` is set, or if that is a link into someone's files."""
        if not self._in_use:
            named = git.answer(self.checkout, "rev-parse", "--git-path", "hooks") or self.folder
            self._in_use = os.path.realpath(os.path.join(self.checkout, named))
        return self._in_use

    def is_in_config(self, hook: str) -> bool:
        return section(hook) in (files.read_text_if_any(self.config_path) or "")

    def is_own_file(self, name: str) -> bool:
        path = os.path.join(self.folder, name)
        return not os.path.islink(path) and _text(path).startswith(HEADING)

    def is_direct(self, hook: str) -> bool:
        """Whether git itself starts our script."""
        is_runnable = os.access(os.path.join(self.folder, hook), os.X_OK)
        return self.is_in_config(hook) or (is_runnable and self.is_own_file(hook))

    def is_chained(self, hook: str) -> bool:
        """Whether pre-commit has moved our file aside, from where it runs it."""
        is_pre_commits = "hook-impl" in _text(os.path.join(self.folder, hook))
        return is_pre_commits and self.is_own_file(f"{hook}.legacy")

    def theirs(self, hook: str) -> str:
        """The file in which a person writes this hook. Husky's own are a folder further down."""
        above, name = os.path.split(self.folder_in_use)
        return os.path.join(above if name == "_" else self.folder_in_use, hook)

    def is_called(self, hook: str) -> bool:
        """Whether the person has added our line to a hook of their own, and git runs that."""
        if not os.access(os.path.join(self.folder_in_use, hook), os.X_OK):
            return False
        lines = _text(self.theirs(hook)).splitlines()
        return any(SCRIPT in line and not line.lstrip().startswith("#") for line in lines)

    def reaches_us(self, hook: str) -> bool:
        return self.is_direct(hook) or self.is_chained(hook) or self.is_called(hook)


def _text(path: str) -> str:
    return files.read_text_if_any(path, 65_536) or ""
