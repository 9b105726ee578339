"""The commits that the agent's commands created, however spelled, as HEAD's reflog shows them."""

from __future__ import annotations

from epitype.base import git
from epitype.base.startup import Iterator, Sequence
from epitype.hosts.steps import Step
from epitype.turns.actions import Message

_MOST_MOVES = 500
_WORDED = ("commit", "merge ", "revert:", "rebase (reword)", "rebase (squash)")
_GITS_OWN = ("Merge branch ", "Merge remote-tracking branch ", "Merge tag ", "Merge commit '")
_PUSHED = "it is pushed already, so leave history as it is and tell the owner"


class ReflogEntry:
    """An entry of the reflog. `number` counts from the oldest."""

    def __init__(self, number: int, record: str) -> None:
        self.number = number
        self.commit, selector, self.what, self.authored, self.text = record.split("\x1f", 4)
        self.at = float(selector.partition("{")[2].rstrip("}"))
        self.text = self.text.strip()
        self.is_plain_commit = self.what.startswith("commit:")

    @property
    def identity(self) -> tuple[str, str]:
        """What a rebase keeps."""
        return self.authored, self.text


def reflog(checkout: str, length: int) -> list[ReflogEntry]:
    """Its latest entries, oldest first."""
    fields = "--format=%H%x1f%gd%x1f%gs%x1f%at%x1f%B"
    asked = ("log", "-g", "-z", f"-{_MOST_MOVES}", "--date=unix", "--no-show-signature", fields)
    records = git.names(checkout, *asked)
    return [ReflogEntry(length - 1 - age, record) for age, record in enumerate(records)][::-1]


def is_worded(move: ReflogEntry, before: Sequence[ReflogEntry]) -> bool:
    """Whether it made a commit with a new message: not git's own, and not one that was kept."""
    is_commit = move.what.startswith(_WORDED) and "cherry-pick" not in move.what.partition(":")[0]
    if not is_commit or move.what.endswith("Fast-forward"):
        return False
    is_plain_revert = move.what.startswith("revert:") and move.text.count("\n") <= 2
    is_rewrite = move.what.startswith(("commit (amend)", "rebase"))
    is_old = is_rewrite and any(move.identity == each.identity for each in before)
    return not (is_plain_merge(move.text) or is_plain_revert or is_old)


def is_plain_merge(text: str) -> bool:
    return text.startswith(_GITS_OWN) and "\n" not in text


def messages(
    checkout: str,
    made: dict[ReflogEntry, Step],
    moves: list[ReflogEntry],
    is_in_project: bool,
    branch: str,
) -> Iterator[Message]:
    """Of those in `made` that have not been reworded or undone since. `branch` is today's."""
    since = f"--since=@{int(min(float(each.authored) for each in made)) - 1}"
    standing = git.lines(checkout, "rev-list", since, "--branches", "HEAD", "--")
    pushed = git.lines(checkout, "rev-list", since, "--remotes", "--")
    for move, step in made.items():
        if not (commit := next((c for c in _versions(move, moves) if c in standing + pushed), "")):
            continue
        remedy = f"reword it, as with `git rebase -i {commit[:10]}^`"
        if commit in pushed:
            remedy = _PUSHED
        elif commit == moves[-1].commit:
            remedy = "correct the message with `git commit --amend --only`"
        listing = ("diff-tree", "-r", "-z", "--root", "--no-commit-id", "--name-only", commit)
        yield Message(
            move.text,
            f"the commit {commit[:10]}",
            step,
            checkout,
            remedy,
            git.names(checkout, *listing),
            _branch_at(move, moves, branch),
            is_in_project,
        )


def _versions(made: ReflogEntry, moves: list[ReflogEntry]) -> list[str]:
    """The commit, and what a rebase or an amend has made of it, the latest first."""
    copies = [
        each.commit
        for each in moves
        if each.number > made.number and each.identity == made.identity and not each.is_plain_commit
    ]
    return [*reversed(copies), made.commit]


def _branch_at(move: ReflogEntry, moves: list[ReflogEntry], today: str) -> str:
    later = (each.what.split() for each in moves if each.number > move.number)
    return next(
        (words[3] for words in later if words[:3] == ["checkout:", "moving", "from"]), today
    )
