"""The one offer, in a project that has instruction files and no rules, to enforce them."""

from __future__ import annotations

import os

from epitype.base import by_project, files
from epitype.events.session import Session
from epitype.hosts.base import Event
from epitype.rules.rulebook import Rulebook

_SUBJECT = "adoption_offers"
_USUAL_FILES = ("AGENTS.md", "CLAUDE.md", ".cursorrules")


def make(book: Rulebook, event: Event, session: Session) -> tuple[str, str]:
    """A line for the person, and one for the agent; "" if there is nothing to offer."""
    home, project = book.scope.home, book.scope.project
    if event.source == "compact" or any(map(book.is_local, book.decisions.values())):
        return "", ""
    names = (*_USUAL_FILES, *event.host.instruction_files)
    name = next((each for each in names if _is_written(project.checkout, each)), "")
    if not name or by_project.of(home, _SUBJECT, project):
        return "", ""
    session.later(
        "noting the offer", lambda: by_project.update(home, _SUBJECT, project, {"made": True})
    )
    name = name.partition("/*")[0]
    return (
        f'Epitype: nothing enforces {name} yet. Say "turn my {name} into Epitype rules" to start.',
        f"Only if the user asks to enforce {name}: call Epitype's list_rules, then propose_rules.",
    )


def _is_written(checkout: str, pattern: str) -> bool:
    name, is_folder, _ = pattern.partition("/*")
    path = os.path.join(checkout, *name.split("/"))
    return bool(files.names_in(path) if is_folder else files.size_of(path))
