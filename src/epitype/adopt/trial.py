"""Trying a proposal on this checkout, so that no rule which would hit ordinary work is a block."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass

from epitype.adopt.known_tools import FAMILIES
from epitype.adopt.proposals import Proposal
from epitype.authority.record import decision
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.text import plural
from epitype.gates import examples, survey
from epitype.gates.survey import Survey
from epitype.language.ordinary import is_ordinary
from epitype.language.terms import Term
from epitype.rules import schema
from epitype.rules.model import Decision
from epitype.shell import command_patterns, managers
from epitype.vault.vaults import Scope

_SECONDS = 6.0  # for all proposals together
_MOST_FILES = 5  # in which a banned thing may linger before it counts as ordinary
_EVERYDAY_COMMANDS = (
    "git add src/app.x", "git commit -m Fix", "git push origin topic", "git pull", "git status",
    "git diff", "git log", "git checkout -b topic", "ls", "cd src", "cat notes", "rm notes",
)  # fmt: skip


@dataclass(frozen=True)
class Trial:
    proposal: Proposal
    rule: Decision  # as it would be
    survey: Survey | None
    doubt: str  # why it is not offered as a block; "" if it is

    def as_json(self) -> Json:
        return {
            "key": self.rule.key,
            "ruling": self.rule.text,
            "source": self.proposal.source,
            **{field: named for field, named in schema.as_json(self.rule).items() if named},
            "paths": list(self.rule.paths),
            "except_paths": list(self.rule.except_paths),
            "stops": schema.in_words(self.rule),
            "hits": len(self.survey.places) if self.survey else 0,
            "first_hits": self.survey.places[:_MOST_FILES] if self.survey else [],
            "safe": not self.doubt,
            "doubt": self.doubt,
        }


def of(scope: Scope, proposal: Proposal, among: int = 1) -> Trial:
    """Raises if the rule stops nothing, or fails one of its own examples."""
    rule = decision.preview(scope, proposal.asked)
    if not schema.in_words(rule):
        raise EpitypeError("It stops nothing. Give it a field such as `forbid`, or leave it out.")
    for field, listed in proposal.asked.examples.items():
        for failure in examples.failures(rule, field, listed):
            raise EpitypeError(f"On trial, {failure}. Correct one or the other.")
    if proposal.condition:
        return Trial(proposal, rule, None, f'it holds only at times ("{proposal.condition}")')
    found = survey.of(scope, rule, max(_SECONDS / among, 0.5))
    return Trial(proposal, rule, found, next(_doubts(scope, rule, found), ""))


def _doubts(scope: Scope, rule: Decision, found: Survey | None) -> Iterator[str]:
    own_name = os.path.basename(scope.project.root)
    for term in map(Term, rule.entries("forbidden") + rule.entries("forbidden_text")):
        if (0, len(own_name)) in term.find(own_name):
            yield f"{term.label} is this project's own name"
    for entry in rule.entries("forbidden"):
        if is_ordinary(entry) and entry.lower() not in FAMILIES:
            yield f"`{entry}` is an everyday word"
    for pattern in rule.entries("deny_commands"):
        if any(command_patterns.occurs_in(pattern, each) for each in _EVERYDAY_COMMANDS):
            yield f"it would refuse every `{pattern}`, even when you ask for one"
        lock = managers.lock_file_of(pattern.split()[0])
        is_general = pattern.split()[1:] in ([], ["install"])
        if lock and is_general and os.path.exists(os.path.join(scope.project.checkout, lock)):
            yield f"this checkout has a {lock}"
    if found and "protected" in rule.checks:
        if len(found.places) > max(found.files / 2, _MOST_FILES) and not rule.paths:
            yield "it covers most of this checkout"
    elif found and found.hit_files > _MOST_FILES:
        yield f"it is ordinary here, in {plural(found.hit_files, 'file')}"
