"""From a host's steps to what they did in a project."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.projects import Project, find_checkout
from epitype.base.startup import Iterable, Iterator
from epitype.hosts.steps import FAILED, REFUSED, Command, Step, Write
from epitype.rules.turn import Deed


def of(steps: Iterable[Step], project: Project) -> Iterator[Deed]:
    for step in steps:
        if isinstance(step, Write) and step.outcome not in (FAILED, REFUSED):
            yield from _changes({step.source: None, step.path: None}, project)
        elif isinstance(step, Command) and step.outcome != REFUSED:
            from epitype.code import effects

            for run in effects.runs(step.text, step.cwd):
                yield Deed(run=run, failed=step.outcome == FAILED)
                yield from _changes(run.edits(), project)


def _changes(paths: Iterable[str], project: Project) -> Iterator[Deed]:
    return (Deed(rel) for path in paths if (rel := place_of(path, project)[1]))


def place_of(path: str, project: Project) -> tuple[str, str]:
    """The work tree of `project` that holds `path`, and the path inside it; "" if none does."""
    path = os.path.realpath(path)
    checkout = find_checkout(os.path.dirname(path))
    if not checkout or (checkout != project.checkout and Project(checkout).root != project.root):
        checkout = project.checkout
    return checkout, files.relative_to(path, checkout) or ""
