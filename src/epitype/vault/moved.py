"""Finding the vault that a project left behind when its folder was moved or renamed.

A vault is found by its project's path, so the hooks note what tells each repository apart: the
birth of its `.git`, which a move keeps, and its latest commit, which a fresh clone has too.
"""

from __future__ import annotations

import os

from epitype.base import by_project, files, git, jsonio
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, text_at
from epitype.base.startup import Iterator
from epitype.vault import locations, usage
from epitype.vault.vaults import PROJECT, Scope, Vault

_SUBJECT = "repositories"

_CERTAIN, _LIKELY, _FOREIGN = "certain", "likely", "foreign"
_RECENT_COMMITS = 20
_RECENT_TRANSCRIPTS = 5
_TRANSCRIPT_BYTES = 8 * 1024 * 1024


class Stranded:
    """The vault of the project that was at `root`. Unless `is_certain`, the person must say so."""

    def __init__(self, vault: Vault, root: str, is_certain: bool) -> None:
        self.vault = vault
        self.root = root
        self.is_certain = is_certain


def stranded(scope: Scope) -> list[Stranded]:
    return [
        Stranded(Vault(scope.home, path, PROJECT), root, verdict == _CERTAIN)
        for path, root, verdict in _judged(scope)
        if verdict != _FOREIGN
    ]


def note(scope: Scope) -> None:
    """Record this repository's marks, and the verdicts, so that each is reached only once."""
    root = scope.project.root
    if scope.project.in_git:
        verdicts = {old: verdict for _, old, verdict in _judged(scope)}
        latest = next(_commits(root), ("", ""))[0]
        marks: Json = {"birth": _birth(root), "commit": latest, "verdicts": verdicts}
        known = by_project.every(scope.home, _SUBJECT).get(root, {})
        if known | marks != known:
            by_project.update(scope.home, _SUBJECT, root, marks)


def disown(scope: Scope, left: Stranded) -> None:
    """The person says that it is another project's, so it is not named again."""
    verdicts = {old: verdict for _, old, verdict in _judged(scope)} | {left.root: _FOREIGN}
    marks = {"birth": _birth(scope.project.root), "verdicts": verdicts}
    by_project.update(scope.home, _SUBJECT, scope.project.root, marks)


def roots(scope: Scope) -> list[str]:
    """The project's root, and those that it had before it was moved."""
    noted = by_project.every(scope.home, _SUBJECT).get(scope.project.root)
    return [scope.project.root, *jsonio.list_at(noted, "former")]


def claim(scope: Scope, left: Stranded) -> None:
    """What was recorded under the old root, such as facts, is this project's from now on."""
    note(scope)
    earlier = jsonio.list_at(by_project.every(scope.home, _SUBJECT).get(left.root), "former")
    former = list(dict.fromkeys([*roots(scope)[1:], left.root, *earlier]))
    by_project.update(scope.home, _SUBJECT, scope.project.root, {"former": former})


def _judged(scope: Scope) -> Iterator[tuple[str, str, str]]:
    """Each vault whose project is gone, that project's root, and whether it was this one."""
    here = scope.project.root
    orphans = list(_orphans(scope)) if scope.project.in_git else []
    noted = by_project.every(scope.home, _SUBJECT) if orphans else {}
    for path, old in orphans:
        own = noted.get(here, {})
        verdicts = jsonio.object_at(own, "verdicts") if own.get("birth") == _birth(here) else {}
        yield path, old, text_at(verdicts, old) or _verdict(here, path, old, noted.get(old))


def _orphans(scope: Scope) -> Iterator[tuple[str, str]]:
    """A folder that several projects share, or that a setting names, is nobody's to take."""
    here = scope.project.root
    for path, roots in usage.met(scope.home).items():
        others = [root for root in roots if root != here]
        if (
            len(others) == 1
            and (not os.path.exists(others[0]) or os.path.realpath(others[0]) == here)
            and locations.project_slug(path) == locations.MEMORY_HOST.slug(others[0])
            and locations.holds_files(path)
        ):
            yield path, others[0]


def _verdict(here: str, vault: str, old: str, marks: Json | None) -> str:
    if os.path.realpath(old) == here:
        return _CERTAIN  # a link was left in its place
    if marks is not None:
        is_same = text_at(marks, "birth") == _birth(here) != ""
        return _CERTAIN if is_same or _has_commit(here, text_at(marks, "commit")) else _FOREIGN
    # An earlier version noted no marks.
    if _committed_in_sessions(here, os.path.dirname(vault)):
        return _CERTAIN
    return _LIKELY if _looks_moved(here, vault, old) else _FOREIGN


def _birth_file(root: str) -> str:
    """`git init` writes it, and git never does again."""
    return os.path.join(root, ".git", "description")


def _birth(root: str) -> str:
    try:
        status = os.stat(_birth_file(root))
    except OSError:
        return ""
    return f"{status.st_ino}-{status.st_mtime_ns}"  # an inode alone is soon used again


def _commits(root: str) -> Iterator[tuple[str, str]]:
    """Where HEAD has been, latest first: the commit, and what led there."""
    reflog = files.read_text_if_any(os.path.join(root, ".git", "logs", "HEAD")) or ""
    for line in reversed(reflog.splitlines()):
        if len(words := line.split(" ", 2)) == 3:
            yield words[1], line.partition("\t")[2]


def _has_commit(root: str, commit: str) -> bool:
    if not commit.isalnum():
        return False
    try:
        return bool(git.lines(root, "for-each-ref", "--count=1", "--contains", commit))
    except EpitypeError:
        return False


def _committed_in_sessions(root: str, folder: str) -> bool:
    """Whether a transcript in `folder` shows git's `[main 1a2b3c4]` for a commit made in `root`."""
    made = [commit for commit, cause in _commits(root) if cause.startswith("commit")]
    lines = [f" {commit[:7]}] ".encode() for commit in made[:_RECENT_COMMITS]]
    paths = (os.path.join(folder, name) for name in files.names_in(folder) if lines)
    transcripts = sorted(filter(os.path.isfile, paths), key=files.age_of)[:_RECENT_TRANSCRIPTS]
    texts = (files.read_bytes(path, _TRANSCRIPT_BYTES) for path in transcripts)
    return any(line in text for text in texts for line in lines)


def _looks_moved(here: str, vault: str, old: str) -> bool:
    """It was there when the vault was last written, and has the old name or was renamed since."""
    status, last_written = os.stat(here), os.path.getmtime(vault)
    was_renamed = status.st_ctime > max(status.st_mtime, last_written)
    is_older = files.age_of(vault) <= files.age_of(_birth_file(here)) < float("inf")
    return is_older and (was_renamed or os.path.basename(old) == os.path.basename(here))
