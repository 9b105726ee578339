"""Which project a folder belongs to, worked out as Claude Code does and without running git."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.text import checksum

ID_FILE = "epitype-id"  # in git's own folder, which no clone or pull can bring


class Project:
    """`root` is where the project is now. `checkout` is the work tree, which differs in a worktree.

    `git_folder` is the `.git` that all its worktrees share, and "" outside git.
    """

    def __init__(self, folder: str) -> None:
        self.start = os.path.realpath(files.native(folder))
        found = find_checkout(self.start)
        self.in_git = found is not None
        self.checkout = self.root = found or self.start
        self.git_folder = git_dir(found) if found else ""
        self.worktree = ""  # git's name for a linked one
        self._id = ""
        if found and (common := _common_folder(self.git_folder)):
            self.worktree = os.path.basename(os.path.normpath(self.git_folder))
            self.git_folder = common
            self.root = os.path.dirname(common) if os.path.basename(common) == ".git" else common

    @property
    def id(self) -> str:
        """What all that is kept about the project hangs on. It can be used as a file's name.

        A repository keeps it when it is renamed, and its worktrees share it. A clone, a copy and
        another repository at the same path each have their own. Outside git it goes by the path.
        """
        if not self._id:
            self._id = self._kept_id() or self._birth() or f"path-{checksum(self.root):x}"
        return self._id

    def keep_id(self) -> str:
        """Call this before storing `id`, so that it also outlasts a restored disk or container."""
        if self.in_git:
            own = [self._kept_id() or self._birth() or os.urandom(8).hex(), *self._place()]
            rows = self._kept_rows()
            try:
                if own not in rows:
                    rows = [own, *(row for row in rows if row[0] != own[0])]
                    text = "".join(" ".join(row) + "\n" for row in rows)
                    path = os.path.join(self.git_folder, ID_FILE)
                    files.write_atomic(path, text.encode(), new_mode=files.ORDINARY)
                self._id = own[0]
            except OSError:
                pass  # a repository that cannot be written still has its birth
        return self.id

    def worktrees(self) -> list[str]:
        """Git's names for the linked ones."""
        return files.names_in(os.path.join(self.git_folder, "worktrees")) if self.in_git else []

    def inherited_ids(self) -> list[str]:
        """Those of the repositories that this one was copied from, as by a move to another disk."""
        return [row[0] for row in self._kept_rows() if row[0] != self.id]

    def _kept_id(self) -> str:
        """A rename keeps the inode, and a restored disk the path. A copy keeps neither."""
        rows = self._kept_rows()
        inode, path = self._place() if rows else ("", "")
        return next((row[0] for row in rows if row[1] == inode or row[2] == path), "")

    def _kept_rows(self) -> list[list[str]]:
        """An id, an inode and a path's checksum, for each place: a container may see another."""
        path = os.path.join(self.git_folder, ID_FILE)
        text = files.read_text_if_any(path, 4096) if self.in_git else None
        rows = map(str.split, (text or "").splitlines())
        return [row for row in rows if len(row) == 3 and row[0].replace("-", "").isalnum()]

    def _place(self) -> list[str]:
        return [str(inode_of(self.git_folder) or "none"), f"{checksum(self.root):x}"]

    def _birth(self) -> str:
        """`git init` writes this file, and git never does again."""
        try:
            status = os.stat(os.path.join(self.git_folder, "description")) if self.in_git else None
        except OSError:
            return ""
        return f"{status.st_ino}-{status.st_mtime_ns}" if status else ""  # inodes are used again


def id_at(root: str) -> str:
    """The id of the project whose root this is now; "" if there is none."""
    project = Project(root)
    return project.id if project.root == root and os.path.isdir(root) else ""


def inode_of(path: str) -> int:
    try:
        return os.stat(path).st_ino
    except OSError:
        return 0


def find_checkout(folder: str) -> str | None:
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder


def git_dir(checkout: str) -> str:
    """In a linked worktree or a submodule, `.git` is a file that names it."""
    pointer = files.read_text_if_any(marker := os.path.join(checkout, ".git"), 4096) or ""
    is_pointer = pointer.startswith("gitdir:")
    return os.path.join(checkout, pointer.removeprefix("gitdir:").strip()) if is_pointer else marker


def _common_folder(folder: str) -> str:
    common = files.read_text_if_any(os.path.join(folder, "commondir"), 4096)
    return "" if common is None else os.path.realpath(os.path.join(folder, common.strip()))
