"""Where a rule already matches in a checkout. That informs its author, and decides nothing."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from epitype import checks
from epitype.base import files, git, globs
from epitype.base.text import plural
from epitype.fields.lists import Globs
from epitype.gates import past_commits
from epitype.gates.checking import Checking
from epitype.language import keywords
from epitype.rules.model import Decision
from epitype.rules.rulebook import Rulebook
from epitype.turns.change import BY_ANYONE, text_of
from epitype.turns.moments import MESSAGE, WRITE
from epitype.vault.vaults import Scope

_SECONDS = 1.0  # of CPU, for all rules together


@dataclass
class Survey:
    places: list[str] = field(default_factory=list)  # as `file:line`, or a file as a whole
    files: int = 0  # that were looked at
    commits: int = 0  # of the latest, that match
    is_complete: bool = True

    def __str__(self) -> str:
        count = plural(len(self.places), "place")
        parts = [f"{count}, such as {first}" for first in self.places[:1]]
        parts += [f"{self.commits} of the latest commits"] if self.commits else []
        part = "" if self.is_complete else f" (in the first {plural(self.files, 'file')})"
        return f"It already matches {' and '.join(parts) or 'nothing'} in this checkout{part}."


def of(scope: Scope, rule: Decision) -> Survey | None:
    """None outside git, and for a rule about nothing that a checkout keeps."""
    (survey,) = of_files(scope, [rule], git.listed(scope.project.checkout))
    if Rulebook.of(scope, rule).at(MESSAGE) and (past := past_commits.play(scope, [rule])[0]):
        survey = survey or Survey()
        survey.commits = len(past.broken)
    return survey


def of_files(
    scope: Scope,
    rules: Sequence[Decision],
    rels: list[str],
    progress: Callable[[int, int], None] | None = None,
) -> list[Survey | None]:
    """For each rule. A file is read once, however many rules there are."""
    found: list[Survey | None] = []
    of_texts: list[tuple[Rulebook, Survey]] = []
    for rule in rules:
        book, survey = Rulebook.of(scope, rule), Survey(files=len(rels))
        own = [checks.get(name) for _, name in book.at(WRITE)]
        own = [check for check in own if BY_ANYONE in check.blames and scope.project.in_git]
        named = [g for c in own if isinstance(c, Globs) for g in rule.entries(c.name)]
        if named:
            survey.places = [r for r in rels if globs.matches_any(named, r) and rule.covers(r)]
        elif own:
            of_texts.append((book, survey))
        found.append(survey if own else None)
    wanted = {each for book, _ in of_texts for each in book.keywords(WRITE)}
    give_up = time.process_time() + _SECONDS
    for done, rel in enumerate(rels if of_texts else ()):
        if time.process_time() > give_up:
            for _, survey in of_texts:
                survey.files, survey.is_complete = done, False
            break
        _look_at(os.path.join(scope.project.checkout, rel), rel, of_texts, wanted)
        if progress:
            progress(done, len(rels))
    return found


def _look_at(path: str, rel: str, surveys: list[tuple[Rulebook, Survey]], wanted: set[str]) -> None:
    try:
        data = b"" if os.path.islink(path) else files.read_bytes(path, past_commits.LARGEST_FILE)
    except OSError:  # it is gone, or a submodule
        return
    if not 0 < len(data) < past_commits.LARGEST_FILE:
        return
    present = keywords.found_in(text_of(data) or "", wanted)
    for book, survey in surveys:
        own = book.keywords(WRITE)
        if (not own or any(map(own.__contains__, present))) and book.at(WRITE)[0][0].covers(rel):
            found = Checking(book, is_only=True).of_files([path], explain=False, all_new=True)
            lines = sorted({each.line for each in found})
            survey.places += [f"{rel}:{line}" if line else rel for line in lines]
