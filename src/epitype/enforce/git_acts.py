"""What git tells a hook of a commit or a push, as steps and a world for the judge."""

from __future__ import annotations

import os

from epitype.base import files, git, head, launch
from epitype.base.projects import Project, git_dir
from epitype.base.startup import Sequence
from epitype.enforce import git_slots
from epitype.enforce.git_slots import COMMIT_MSG, PRE_COMMIT, PREPARE
from epitype.gates import drafts
from epitype.gates.worlds import commits
from epitype.hosts.steps import Step, Write
from epitype.shell import git_commands, invocation
from epitype.turns.actions import Message
from epitype.turns.world import World

_MOST_BETWEEN = 6  # processes from our script up to git: a subshell, or a manager of hooks


class GitWorld(World):
    """The live world of git's hook. In a submodule, `checkout` is not the project's."""

    def __init__(
        self,
        project: Project,
        checkout: str,
        turn: Sequence[Step] = (),
        messages: Sequence[Message] = (),
    ) -> None:
        super().__init__(project, turn)
        self._checkout = checkout
        self._messages = messages

    def messages(self) -> list[Message]:
        return list(self._messages)

    def read(self, path: str) -> str | None:
        return files.read_text_if_any(path, 1 << 20)

    def branch_before(self, step: Step, checkout: str) -> str:
        return head.branch(self._checkout)


def folder() -> str:
    """Git starts a push's hook where it was typed, which `--git-dir` allows to be anywhere."""
    named = os.path.abspath(os.environ.get("GIT_DIR", ""))
    return os.path.dirname(named) if os.path.basename(named) == ".git" else os.getcwd()


def is_dry_run(git_id: str) -> bool:
    """Git tells its hooks nothing of that, but Linux shows how git itself was called."""
    for _ in range(_MOST_BETWEEN):
        words = _of_process(git_id, "cmdline").split("\0")
        if (call := invocation.Invocation(words)).family == "git":
            return call.has_flag("--dry-run", "-n") and not call.has_flag("--no-dry-run")
        git_id = "".join(_of_process(git_id, "stat").rpartition(")")[2].split()[1:2])
    return False


def _of_process(number: str, name: str) -> str:
    """These files claim to be empty, so they are read to their end."""
    try:
        with open(f"/proc/{int(number)}/{name}", "rb") as file:
            return os.fsdecode(file.read())
    except (OSError, ValueError):
        return ""


class PushedRef:
    """One line of what `pre-push` is given."""

    def __init__(self, checkout: str, remote: str, line: str) -> None:
        self._checkout, self._remote = checkout, remote
        source, new, target, old = line.rsplit(" ", 3)
        self.new, self.old = (commit if commit.strip("0") else "" for commit in (new, old))
        self.is_tag = target.startswith("refs/tags/")
        self._refspec = target.removeprefix("refs/tags/")
        if self.new and source != target:
            self._refspec = f"{source}:{self._refspec}"

    def command(self, *flags: str) -> str:
        return git_commands.push(
            self._remote, self._refspec, *(flags if self.new else ["--delete"])
        )

    def is_forced(self) -> bool | None:
        """None where git asks the hook before it rejects a plain push, so that both look alike."""
        if not (self.new and self.old):
            return False
        if self.is_tag:
            return None
        code = launch.exit_code("git", "merge-base", "--is-ancestor", self.old, self.new)
        return {0: False, 1: True}.get(code)  # else the remote is ahead, and was never fetched

    def writes(self) -> list[Write]:
        """One for each file of the commits that no remote has yet."""
        listing = ("log", "-z", "--format=", "--name-status", "--no-renames", "--ignore-missing")
        known = ("--not", "--remotes", *filter(None, [self.old]), "--")
        fields = git.names(self._checkout, *listing, self.new, *known) if self.new else []
        latest: dict[str, Write] = {}
        for status, rel in zip(fields[::2], fields[1::2], strict=True):
            if rel not in latest:
                latest[rel] = Write(os.path.join(self._checkout, *rel.split("/")), "")
                latest[rel].is_deletion = status.strip() == "D"
        return list(latest.values())


class ComingCommit:
    """At `prepare-commit-msg`, which --no-verify does not skip, or at `commit-msg`."""

    def __init__(self, checkout: str, hook: str, git_id: str, arguments: list[str]) -> None:
        self._checkout, self._hook, self._git_id = checkout, hook, git_id
        self._draft, self._source, self._reused = [*arguments, "", ""][:3]
        self._slots = git_slots.Slots(checkout)
        self._folder = git_dir(checkout)
        self._note = os.path.join(self._folder, git_slots.NOTE)
        self._noted = (files.read_text_if_any(self._note, 200) or "").strip()
        self._date = os.environ.get("GIT_AUTHOR_DATE", "")
        # Only `git commit` sets that date so, and git names the action when it runs one itself.
        self._is_typed = self._date[:1] == "@" and "GIT_REFLOG_ACTION" not in os.environ
        if hook == PREPARE:
            files.remove(self._note)

    def command(self) -> str:
        """Empty for a merge, and for what a rebase, a cherry-pick or a revert commits."""
        if not self._is_typed:
            return ""
        if "'core.hookspath" in os.environ.get("GIT_CONFIG_PARAMETERS", "").lower():
            return git_commands.HOOKLESS_COMMIT
        if self._hook == COMMIT_MSG:
            return "" if self._slots.reaches_us(PREPARE) else git_commands.COMMIT
        is_skipped = not self._is_verified() and self._slots.reaches_us(PRE_COMMIT)
        return git_commands.UNVERIFIED_COMMIT if is_skipped else git_commands.COMMIT

    def _is_verified(self) -> bool:
        """Git's process tells a retry from the first try, unless another hook stands between."""
        noted, _, git_id = self._noted.rpartition("/")
        is_direct = self._slots.is_direct(PRE_COMMIT) and self._slots.is_direct(PREPARE)
        return noted == f"verified {self._date}" and (git_id == self._git_id or not is_direct)

    def take_message(self) -> str:
        """Empty if this is not the hook to judge it, or if git wrote it."""
        if self._hook == PREPARE:
            is_merge = self._draft.endswith("MERGE_MSG") and not self._has("rebase-merge")
            if drafts.is_edited() or not (self._is_typed or is_merge) or self._may_change():
                return ""
            files.write_atomic(self._note, f"judged {self._date}\n".encode(), durable=False)
        if self._source != "message" and self._has("CHERRY_PICK_HEAD", "REVERT_HEAD"):
            return ""
        draft = files.read_text(self._draft)
        text = drafts.as_stored(draft, self._checkout, self._source == "merge")
        return "" if commits.is_plain_merge(text) else text

    def _may_change(self) -> bool:
        """Whether someone else's hook may yet add to it, such as a ticket, before `commit-msg`."""
        if self._source != "message" or not self._is_verified():
            return False
        is_beside = self._slots.is_in_config(PREPARE) and self._slots.is_in_config(COMMIT_MSG)
        return is_beside and os.path.exists(self._slots.theirs(PREPARE))

    def is_kept(self, text: str) -> bool:
        """Whether an amend or a rebase only keeps this message, which may be the owner's."""
        if self._source == "message":
            return False
        asked = ("log", "-z", "--no-walk", "--ignore-missing", "--format=@%at %B")
        for kept in git.names(self._checkout, *asked, self._reused or "HEAD", "REBASE_HEAD", "--"):
            date, _, old = kept.partition(" ")
            if old.strip() == text and (self._reused or self._date.startswith(date)):
                return True
        return False

    def files(self) -> list[str]:
        rels = git.names(self._checkout, "diff", "--cached", "--name-only", "-z")
        return [os.path.join(self._checkout, *rel.split("/")) for rel in rels]

    def _has(self, *names: str) -> bool:
        return any(os.path.exists(os.path.join(self._folder, name)) for name in names)
