"""Trying proposals, so that no rule which accepted work keeps breaking is offered as a block."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from epitype.adopt import plain_words
from epitype.adopt.known_tools import FAMILIES
from epitype.adopt.proposals import Proposal
from epitype.authority.record import decision
from epitype.base import git, globs
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.progress import Progress
from epitype.base.text import plural
from epitype.fields.lists import Globs
from epitype.gates import examples, past_commits, survey
from epitype.gates.past_commits import PastCommits
from epitype.gates.survey import Survey
from epitype.language.ordinary import is_ordinary
from epitype.language.terms import Term
from epitype.rules import schema
from epitype.rules.model import Decision
from epitype.shell import command_patterns, managers
from epitype.vault.vaults import Scope

_FEW = 5  # places that are named, and files that are never "most"
_HABIT = 3  # commits; fewer are slips
_EVERYDAY_COMMANDS = (
    "git add src/app.x", "git commit -m Fix", "git push origin topic", "git pull", "git status",
    "git diff", "git log", "git checkout -b topic", "ls", "cd src", "cat notes", "rm notes",
)  # fmt: skip
_BY_A_PROGRAM = r"(?i)generat|vendor|\block|by hand|hand-|manual|directly|手[动動]|生成"


@dataclass(frozen=True)
class Trial:
    proposal: Proposal
    rule: Decision  # as it would be
    doubt: str = ""  # why it is not offered as a block; "" if it is
    survey: Survey | None = None
    past: PastCommits | None = None
    remarks: list[str] = field(default_factory=list)

    @property
    def stops(self) -> list[str]:
        return plain_words.what_it_stops(self.proposal, self.rule)

    def as_json(self) -> Json:
        return {
            "key": self.rule.key,
            "ruling": self.rule.text,
            "source": self.proposal.source,
            "source_text": self.proposal.words,
            **{name: named for name, named in schema.as_json(self.rule).items() if named},
            "paths": list(self.rule.paths),
            "except_paths": list(self.rule.except_paths),
            "stops": self.stops,
            "hits": len(self.survey.places) if self.survey else 0,
            "first_hits": self.survey.places[:_FEW] if self.survey else [],
            "commits_tried": self.past.count if self.past else 0,
            "broken_by": self.past.broken if self.past else [],
            "remarks": self.remarks,
            "safe": not self.doubt,
            "doubt": self.doubt,
        }


def on_paper(scope: Scope, proposal: Proposal) -> Trial:
    """Without git. Raises if the rule stops nothing, or fails one of its own examples."""
    rule = decision.preview(scope, proposal.asked)
    if not schema.in_words(rule):
        raise EpitypeError("It stops nothing. Give it a field such as `forbid`, or leave it out.")
    for name, listed in proposal.asked.examples.items():
        for failure in examples.failures(rule, name, listed):
            raise EpitypeError(f"On trial, {failure}. Correct one or the other.")
    return Trial(proposal, rule, next(_doubts_on_paper(scope, proposal, rule), ""))


def on_history(scope: Scope, trials: Sequence[Trial]) -> list[Trial]:
    """The same trials, completed."""
    if not trials:
        return []
    rules, rels = [each.rule for each in trials], git.listed(scope.project.checkout)
    with Progress("Trying the rules on the latest commits") as progress:
        pasts = past_commits.play(scope, rules, progress.show)
    with Progress("Looking for old uses") as progress:
        surveys = survey.of_files(scope, rules, rels, progress.show)
    return [
        Trial(
            each.proposal,
            each.rule,
            each.doubt or next(_doubts_on_history(each, past, found), ""),
            found,
            past,
            list(_unmatched(scope, each, rels)),
        )
        for each, past, found in zip(trials, pasts, surveys, strict=True)
    ]


def _doubts_on_paper(scope: Scope, proposal: Proposal, rule: Decision) -> Iterator[str]:
    if proposal.condition:
        yield f'the rule leaves out "{proposal.condition}"'
    own_name = os.path.basename(scope.project.root)
    for term in map(Term, rule.entries("forbidden") + rule.entries("forbidden_text")):
        if (0, len(own_name)) in term.find(own_name):
            yield f"{own_name} is this project's own name"
    for entry in rule.entries("forbidden"):
        if is_ordinary(entry) and entry.lower() not in FAMILIES:
            yield f"`{entry}` is an everyday word"
    for pattern in () if rule.entries("when_branch") else rule.entries("deny_commands"):
        if any(command_patterns.occurs_in(pattern, each) for each in _EVERYDAY_COMMANDS):
            yield f"it would refuse every `{pattern}`, even when you ask for one"
        lock = managers.lock_file_of(pattern.split()[0])
        is_general = pattern.split()[1:] in ([], ["install"])
        if lock and is_general and os.path.exists(os.path.join(scope.project.checkout, lock)):
            yield f"this checkout has a {lock}"


def _doubts_on_history(
    tried: Trial, past: PastCommits | None, found: Survey | None
) -> Iterator[str]:
    if past:
        if past.failure:
            yield f"its trial on the latest commits could not be completed: {past.failure}"
        latest = f"of the latest {plural(past.count, 'commit')}"
        # Every commit puts a rule about messages to the test, but only some a rule about files.
        if len(past.broken) >= max(_HABIT, past.count / (10 if past.is_about_files else 5)):
            yield f"{len(past.broken)} {latest} break it, such as {past.broken[0]}"
        is_generated = re.search(_BY_A_PROGRAM, f"{tried.proposal.words} {tried.rule.text}")
        if len(past.guessed) >= max(_HABIT, past.count / 2) and not is_generated:
            yield f"{len(past.guessed)} {latest} change these files, such as {past.guessed[0]}"
    is_wide = found and len(found.places) > max(found.files / 2, _FEW)
    if is_wide and "protected" in tried.rule.checks and not tried.rule.paths:
        yield "it covers most of this checkout"


def _unmatched(scope: Scope, tried: Trial, rels: list[str]) -> Iterator[str]:
    """The reader lists the usual places of a thing, of which one is enough."""

    def matches(glob: str) -> bool:
        if "{name}" in glob or "{dir}" in glob:
            return True
        if scope.project.in_git and any(
            globs.matches_any([glob], rel) for rel in _likely(glob, rels)
        ):
            return True
        may_walk = not scope.project.in_git  # a checkout's ignored folders can be huge
        anywhere = f"**/{glob}" if may_walk and "/" not in glob.rstrip("/") else glob
        return (may_walk or "**" not in glob[:-2]) and globs.exists(
            anywhere, scope.project.checkout
        )

    for each in schema.every():
        named = tried.rule.entries(each.name) if isinstance(each, Globs) else []
        if not tried.proposal.draft and (each.name == "except_paths" or any(map(matches, named))):
            continue
        for glob in (glob for glob in named if not matches(glob)):
            yield f"`{glob}` in `{each.name}` matches no file of this checkout."


def _likely(glob: str, rels: list[str]) -> Iterator[str]:
    """Those that hold the glob's longest plain part, which is far quicker to find."""
    plain = max(re.split(r"\{.*\}|\[.*\]|[*?/\\]", glob), key=len).lower().strip(".")
    return (rel for rel in rels if plain in rel.lower())
