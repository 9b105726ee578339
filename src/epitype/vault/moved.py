"""Finding the vault that a project left behind when its folder was moved or renamed.

A host finds a vault by its project's path, so we note where each project was. Only its id makes a
move certain: a commit, a name or a folder's inode may be another project's too.
"""

from __future__ import annotations

import os

from epitype.base import by_project, files, git, jsonio, projects
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, list_at, text_at
from epitype.base.projects import Project
from epitype.base.startup import Iterator
from epitype.vault import locations, usage
from epitype.vault.vaults import PROJECT, Scope, Vault

_SUBJECT = "projects"

_CERTAIN, _LIKELY, _FOREIGN, _DECLINED = "certain", "likely", "foreign", "declined"
_RECENT_COMMITS = 20
_RECENT_TRANSCRIPTS = 5
_TRANSCRIPT_BYTES = 8 * 1024 * 1024
_SEARCHED_AT_ONCE = 5  # of the folders whose transcripts must be read; the rest wait their turn


class Stranded:
    """The vault of the project that was at `root`. Unless `is_certain`, the person must say so."""

    def __init__(self, vault: Vault, root: str, is_certain: bool, project_id: str) -> None:
        self.vault = vault
        self.root = root
        self.is_certain = is_certain
        self.project_id = project_id  # "" if none was noted


def stranded(scope: Scope) -> list[Stranded]:
    return [
        Stranded(Vault(scope.home, left.vault, PROJECT), left.root, verdict == _CERTAIN, left.id)
        for left, verdict in _judged(scope)
        if verdict in (_CERTAIN, _LIKELY)
    ]


def note(scope: Scope) -> None:
    """Record where this project is, and the verdicts, so that each is reached only once."""
    project, known = scope.project, _own(scope)
    verdicts = {left.root: verdict for left, verdict in _judged(scope)}
    if not (known or verdicts or scope.project_vault.exists):
        return
    marks: Json = {
        "roots": [project.root, *(old for old in list_at(known, "roots") if old in verdicts)],
        "inode": projects.inode_of(project.root),
        "commit": next(_commits(project), ("", ""))[0],
        "verdicts": verdicts,
    }
    if known | marks != known:
        by_project.update(scope.home, _SUBJECT, project, marks)


def disown(scope: Scope, left: Stranded) -> None:
    """The person does not want it here, so it is not named again."""
    verdicts = {each.root: verdict for each, verdict in _judged(scope)} | {left.root: _DECLINED}
    by_project.update(scope.home, _SUBJECT, scope.project, {"verdicts": verdicts})


def roots(scope: Scope) -> list[str]:
    """The project's root, and those that it had before it was moved."""
    root = scope.project.root
    earlier = by_project.noted_by_path(scope.home).get(root)
    return list(dict.fromkeys([root, *list_at(_own(scope), "former"), *list_at(earlier, "former")]))


def claim(scope: Scope, left: Stranded) -> None:
    """What was recorded under the old root, such as facts, is this project's from now on."""
    note(scope)
    former = [*roots(scope)[1:], left.root]
    former += list_at(by_project.every(scope.home, _SUBJECT).get(left.project_id), "former")
    former += list_at(by_project.noted_by_path(scope.home).get(left.root), "former")
    by_project.update(scope.home, _SUBJECT, scope.project, {"former": list(dict.fromkeys(former))})


def _own(scope: Scope) -> Json:
    return by_project.of(scope.home, _SUBJECT, scope.project)


class _Left:
    """A vault whose project is no longer at `root`, and what was noted of that project."""

    def __init__(self, vault: str, root: str, project_id: str, marks: Json) -> None:
        self.vault = vault
        self.root = root
        self.id = project_id
        self.marks = marks


def _judged(scope: Scope) -> list[tuple[_Left, str]]:
    """Each vault that was left, and whether by this project. It runs git once at most."""
    project, orphans = scope.project, list(_orphans(scope))
    known = scope.moves | jsonio.object_at(_own(scope), "verdicts") if orphans else {}
    found = {left: _by_id(scope, left, known) or text_at(known, left.root) for left in orphans}
    pending = [left for left, verdict in found.items() if not verdict]
    held = _commits_held(project, [text_at(left.marks, "commit") for left in pending])
    for left in pending:
        if left.marks:
            is_likely = text_at(left.marks, "commit") in held or _is_same_folder(project, left)
            found[left] = _LIKELY if is_likely else _FOREIGN
    unmarked = sorted((each for each in pending if not each.marks), key=_age)
    found |= {left: _without_marks(project, left) for left in unmarked[:_SEARCHED_AT_ONCE]}
    scope.moves |= {left.root: found[left] for left in pending if found[left]}
    return [(left, verdict) for left, verdict in found.items() if verdict]


def _orphans(scope: Scope) -> Iterator[_Left]:
    """A folder that several projects share, or that a setting names, is nobody's to take."""
    here, noted = scope.project, None
    for path, users in usage.met(scope.home).items():
        others = [root for root in users if root != here.root]
        if len(others) != 1:
            continue
        noted = _last_seen(scope) if noted is None else noted
        project_id, marks = noted.get(old := others[0], ("", {}))
        if project_id == here.id:
            is_gone = projects.id_at(old) != here.id  # whatever has taken its place
        else:
            is_gone = not os.path.exists(old) or os.path.realpath(old) == here.root
            is_gone = is_gone or _is_same_folder(here, _Left(path, old, project_id, marks))
        if (
            is_gone
            and locations.project_slug(path) == locations.MEMORY_HOST.slug(old)
            and locations.holds_files(path)
        ):
            yield _Left(path, old, project_id, marks)


def _last_seen(scope: Scope) -> dict[str, tuple[str, Json]]:
    """By root: the id and marks of this project if it was there, or else of the latest that was."""
    found = {
        root: (text_at(marks, "birth"), marks)
        for root, marks in by_project.noted_by_path(scope.home).items()
    }
    own = {root: each for root, each in found.items() if each[0] == scope.project.id}
    for project_id, marks in by_project.every(scope.home, _SUBJECT).items():
        places = dict.fromkeys(list_at(marks, "roots"), (project_id, marks))
        (own if project_id == scope.project.id else found).update(places)
    return found | own


def _by_id(scope: Scope, left: _Left, known: Json) -> str:
    """The verdict that needs no search; "" if there is none."""
    project = scope.project
    if known.get(left.root) == _DECLINED:
        return _DECLINED
    if os.path.realpath(left.root) == project.root:
        return _CERTAIN  # a link was left in its place
    if left.id == project.id:
        # Another repository at the old path may have rules of its own in that vault.
        successor = os.path.exists(os.path.join(left.root, ".git")) and projects.id_at(left.root)
        is_in_use = successor in by_project.every(scope.home, _SUBJECT)
        return _LIKELY if is_in_use else _CERTAIN
    latest = next(iter(list_at(left.marks, "roots")), left.root)
    if latest != left.root and projects.id_at(latest) == left.id:
        return _FOREIGN  # its own project has turned up
    return _LIKELY if left.id in project.inherited_ids() else ""


def _is_same_folder(project: Project, left: _Left) -> bool:
    """All that tells a folder outside git. A new folder may be given a deleted one's inode."""
    inode = left.marks.get("inode")
    return left.id.startswith("path-") and bool(inode) and inode == projects.inode_of(project.root)


def _age(left: _Left) -> float:
    return files.age_of(left.vault)


def _without_marks(project: Project, left: _Left) -> str:
    """The first release noted nothing."""
    if _committed_in_sessions(project, os.path.dirname(left.vault)):
        return _CERTAIN
    return _LIKELY if _looks_moved(project, left) else _FOREIGN


def _commits(project: Project) -> Iterator[tuple[str, str]]:
    """Where HEAD has been, latest first: the commit, and what led there."""
    path = os.path.join(project.git_folder, "logs", "HEAD")
    reflog = files.read_text_if_any(path) if project.in_git else None
    for line in reversed((reflog or "").splitlines()):
        if len(words := line.split(" ", 2)) == 3:
            yield words[1], line.partition("\t")[2]


def _commits_held(project: Project, commits: list[str]) -> set[str]:
    """Those that this repository has."""
    asked = "".join(f"{commit}\n" for commit in commits if commit.isalnum())
    if not (asked and project.in_git):
        return set()
    try:
        # `cat-file` would have a partial clone fetch each commit that it lacks.
        command = ("rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin")
        return set(git.output(project.root, *command, stdin=asked.encode()).decode().split())
    except EpitypeError:
        return set()


def _committed_in_sessions(project: Project, folder: str) -> bool:
    """Whether a transcript in `folder` shows git's `[main 1a2b3c4]` for a commit made here."""
    made = [commit for commit, cause in _commits(project) if cause.startswith("commit")]
    lines = [f" {commit[:7]}] ".encode() for commit in made[:_RECENT_COMMITS]]
    paths = (os.path.join(folder, name) for name in files.names_in(folder) if lines)
    transcripts = sorted(filter(os.path.isfile, paths), key=files.age_of)[:_RECENT_TRANSCRIPTS]
    texts = (files.read_bytes(path, _TRANSCRIPT_BYTES) for path in transcripts)
    return any(line in text for text in texts for line in lines)


def _looks_moved(project: Project, left: _Left) -> bool:
    """It was there when the vault was last written, and has the old name or was renamed since."""
    status, last_written = os.stat(project.root), os.path.getmtime(left.vault)
    was_renamed = status.st_ctime > max(status.st_mtime, last_written)
    born = os.path.join(project.git_folder, "description") if project.in_git else project.root
    is_older = _age(left) <= files.age_of(born) < float("inf")
    has_name = os.path.basename(left.root) == os.path.basename(project.root)
    return is_older and (was_renamed or has_name)
