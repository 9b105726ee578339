"""From a host's steps to what they did in a project."""

from __future__ import annotations

import os

from epitype.base import files, git, globs
from epitype.base.errors import UsageError
from epitype.base.projects import Project, find_checkout
from epitype.base.startup import Iterable, Iterator
from epitype.hosts.steps import FAILED, REFUSED, Command, Step, Write
from epitype.rules.turn import Deed
from epitype.shell import effects


def of(steps: Iterable[Step], project: Project) -> Iterator[Deed]:
    for step in steps:
        if isinstance(step, Write) and step.outcome not in (FAILED, REFUSED):
            yield from _changes({step.source: None, step.path: None}, project)
        elif isinstance(step, Command) and step.outcome != REFUSED:
            for run in effects.runs(step.text, step.cwd):
                yield Deed(run=run, failed=step.outcome == FAILED)
                yield from _changes(run.edits(), project)


def _changes(paths: Iterable[str], project: Project) -> Iterator[Deed]:
    places = (place_of(path, project) for path in paths)
    return (Deed(rel, checkout=checkout) for checkout, rel in places if rel and rel[:5] != ".git/")


def lasting(done: list[Deed], project: Project) -> list[Deed]:
    """Without changes to what git ignores, or to scratch files that have been removed again."""
    passing = set()
    for checkout in {deed.checkout for deed in done if deed.rel}:
        rels = list({deed.rel for deed in done if deed.rel and deed.checkout == checkout})
        gone = {rel for rel in rels if not os.path.lexists(os.path.join(checkout, rel))}
        if project.in_git:
            gone = (gone - _once_tracked(checkout, gone)) | git.ignored(checkout, rels)
        passing |= {(checkout, rel) for rel in gone}
    return [deed for deed in done if (deed.checkout, deed.rel) not in passing]


def _once_tracked(checkout: str, rels: set[str]) -> set[str]:
    """The files and folders among `rels` whose removal git sees, also in the latest commit."""
    removed = []
    for asked in (("diff", "HEAD"), ("show", "--format=")) if rels else ():
        try:
            removed += git.names(
                checkout, *asked, "-z", "--name-only", "--no-renames", "--diff-filter=D"
            )
        except UsageError:  # no commit yet
            break
    return {rel for rel in rels if any(f"{name}/".startswith(f"{rel}/") for name in removed)}


def place_of(path: str, project: Project) -> tuple[str, str]:
    """The work tree of `project` that holds `path`, and the path inside it; "" if none does."""
    path = os.path.realpath(path)
    checkout = find_checkout(os.path.dirname(path))
    if not checkout or (checkout != project.checkout and Project(checkout).root != project.root):
        checkout = project.checkout
    return checkout, globs.within(checkout, files.relative_to(path, checkout) or "")
