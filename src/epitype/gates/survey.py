"""How often a rule already matches in a checkout, so that its author sees what it would hit."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass, field

from epitype import checks
from epitype.base import files, git
from epitype.base.errors import UsageError
from epitype.base.text import plural
from epitype.gates.checking import Checking
from epitype.rules.model import Decision
from epitype.rules.rulebook import Rulebook
from epitype.turns.change import BY_ANYONE
from epitype.turns.moments import MESSAGE, WRITE
from epitype.vault.vaults import Scope

_COMMITS = 100
_LARGEST_FILE = 512 * 1024


@dataclass
class Survey:
    places: list[str] = field(default_factory=list)  # as `file:line`, or a file as a whole
    files: int = 0  # that were judged
    commits: int = 0  # of the latest, that match
    is_complete: bool = True

    @property
    def hit_files(self) -> int:
        return len({place.rstrip("0123456789").removesuffix(":") for place in self.places})

    def __str__(self) -> str:
        parts = (
            [f"{plural(len(self.places), 'place')}, such as {self.places[0]}"]
            if self.places
            else []
        )
        parts += [f"{self.commits} of the latest commits"] if self.commits else []
        part = "" if self.is_complete else f" (in the first {plural(self.files, 'file')})"
        return f"It already matches {' and '.join(parts) or 'nothing'} in this checkout{part}."


def of(scope: Scope, rule: Decision, seconds: float = 3.0) -> Survey | None:
    """None outside git, and for a rule about nothing that a checkout keeps."""
    book, survey = Rulebook.of(scope, rule), Survey()
    is_about_files = any(BY_ANYONE in checks.get(name).blames for _, name in book.at(WRITE))
    if not (scope.project.in_git and (is_about_files or book.at(MESSAGE))):
        return None
    try:
        if is_about_files:
            _survey_files(book, rule, survey, time.monotonic() + seconds)
        if book.at(MESSAGE):
            survey.commits = _matching_commits(book)
    except UsageError:  # no git, or no commit yet
        pass
    return survey


def _survey_files(book: Rulebook, rule: Decision, survey: Survey, give_up: float) -> None:
    checkout, checking = book.scope.project.checkout, Checking(book, is_only=True)
    for rel in filter(rule.covers, git.listed(checkout)):
        if time.monotonic() > give_up:
            survey.is_complete = False
            return
        path = os.path.join(checkout, rel)
        if (
            os.path.isfile(path)
            and not os.path.islink(path)
            and files.size_of(path) <= _LARGEST_FILE
        ):
            lines = {found.line for found in checking.of_files([path], explain=False)}
            survey.places += [f"{rel}:{line}" if line else rel for line in sorted(lines)]
            survey.files += 1


def _matching_commits(book: Rulebook) -> int:
    arguments = ("log", "-z", "--no-merges", "--no-show-signature", f"-{_COMMITS}", "--format=%B")
    texts = git.names(book.scope.project.checkout, *arguments)
    checking = Checking(book, is_only=True)
    return sum(bool(checking.of_message(text.strip(), [], "")) for text in texts)
