"""The commits and pull requests that a turn made, with their messages as they stand now."""

from __future__ import annotations

from epitype.base import files, git
from epitype.base.errors import UsageError
from epitype.base.jsonio import Json
from epitype.base.startup import Iterator, Sequence
from epitype.rules.turn import Deed, Message
from epitype.shell.effects import Run

_SCISSORS = "# ------------------------ >8 ------------------------"
_PUSHED = "it is pushed already, so leave history as it is and tell the owner"


def reflog(folder: str) -> list[str]:
    """Each entry as a commit and what was done, oldest first."""
    try:
        return git.lines(folder, "log", "-g", "--no-show-signature", "--format=%H %gs")[::-1]
    except (UsageError, OSError):  # no commit yet, or no repository
        return []


def made(marks: list[Json], deeds: Sequence[Deed]) -> Iterator[Message]:
    """A mark says where a reflog stood before a command, and how many commits that makes.

    Later entries are someone else's.
    """
    commits = [at for at, deed in enumerate(deeds) if deed.run and _commits(deed.run, deed.failed)]
    if not commits:
        return
    pushed = any(d.run and d.run.is_git("push") and not d.failed for d in deeds[commits[-1] :])
    found: dict[str, str] = {}
    for mark in marks:
        entries = [entry.split() for entry in reflog(mark["folder"])[mark["entries"] :]]
        own = [words[0] for words in entries if "".join(words[1:2]).startswith("commit")]
        found |= dict.fromkeys(own[: mark["count"]], str(mark["folder"]))
    for commit, folder in found.items():
        if message := _stored(folder, commit, pushed):
            yield message


def _commits(run: Run, script_failed: bool) -> bool:
    return run.is_git("commit") and run.succeeded(not script_failed) is not False


def _stored(folder: str, commit: str, pushed: bool) -> Message | None:
    """None for a commit that has been amended or undone since."""
    refs = git.lines(folder, "branch", "--all", "--format=%(refname)", "--contains", commit)
    if not refs:
        return None
    if pushed or any(ref.startswith("refs/remotes/") for ref in refs):
        remedy = _PUSHED
    elif git.lines(folder, "rev-parse", "HEAD") == [commit]:
        remedy = "correct the message with `git commit --amend --only`"
    else:
        remedy = f"reword it, as with `git rebase -i {commit[:10]}^`"
    text = "\n".join(git.lines(folder, "log", "-1", "--no-show-signature", "--format=%B", commit))
    rels = git.names(
        folder, "diff-tree", "-r", "-z", "--root", "--no-commit-id", "--name-only", commit
    )
    return Message(text.strip(), f"the commit {commit[:10]}", remedy, rels)


def pull_request(deeds: Sequence[Deed]) -> Iterator[Message]:
    """The title and body that the turn last gave one."""
    title = body = ""
    for deed in deeds:
        if deed.run and deed.run.writes_pull_request and not deed.failed:
            title, body = deed.run.option("--title", "-t") or title, _body_of(deed.run) or body
    if title or body:
        title = "" if "$" in title else title  # only the shell knew it
        yield Message(
            f"{title}\n\n{body}".rstrip(), "the pull request", "correct it with `gh pr edit`"
        )


def _body_of(run: Run) -> str:
    source = run.option("--body-file", "-F")
    if source == "-":
        return (run.command.piped_from or run.command).stdin
    return files.read_text_if_any(run.path(source)) or "" if source else run.option("--body", "-b")


def as_git_would_store(draft: str) -> str:
    """The file that a commit-msg hook is given still has git's comments."""
    lines = draft.partition(_SCISSORS)[0].splitlines()
    return "\n".join(line.rstrip() for line in lines if not line.startswith("#")).strip()
