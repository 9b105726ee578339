"""Git's hooks in an agent's shell: one line that refuses a commit or a push, or warns of it."""

from __future__ import annotations

import os
import sys

from epitype import hosts
from epitype.base.config import Config
from epitype.base.errors import EpitypeError
from epitype.base.text import clip
from epitype.enforce import git_acts, git_gate, git_rules, git_slots
from epitype.events import context, refusals
from epitype.gates import git_refusals, log
from epitype.gates.verdict import BLOCK, NOTE, Verdict, one_per_check
from epitype.hosts.base import Event
from epitype.hosts.steps import Command
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope

_MOST_RULES = 3
_WAY_THROUGH = "The owner can use their own terminal, or waive the rule."


class GitCall:
    """`arguments` are git's process id, the hook's name, and what git gave it."""

    def __init__(self, config: Config, arguments: list[str]) -> None:
        if len(arguments) < 3 or arguments[1] not in git_slots.HOOKS:
            raise EpitypeError(f"Git's hook was called with {arguments}, not as git calls it.")
        git_id, hook, *given = arguments
        scope = Scope(config, git_acts.folder())
        checkout = scope.project.checkout
        is_on = git_rules.is_on(config)
        self._book = git_rules.book_of(scope, Rulebook.for_hooks)
        self._gate = gate = git_gate.GitGate(self._book, checkout)
        self._act = "push" if hook == git_slots.PRE_PUSH else "commit"
        found: list[Verdict] = []
        if is_on and hook == git_slots.PRE_PUSH:
            for line in filter(None, os.fsdecode(sys.stdin.buffer.read()).split("\n")):
                found += gate.at_push(git_acts.PushedRef(checkout, given[0], line))
            if (found or gate.unsure) and git_acts.is_dry_run(git_id):
                found, gate.unsure = [], []
        elif is_on:
            found += gate.at_commit(git_acts.ComingCommit(checkout, hook, git_id, given))
        blocks = [each for each in found if each.outcome == BLOCK]
        self.is_refused = bool(blocks or gate.unsure)
        # What is refused does not happen, so it uses no waiver and earns no warning.
        self._found = one_per_check(blocks if self.is_refused else found)

    def answer(self) -> int:
        """Returns the exit code."""
        opening = f"{git_refusals.OPENING} {self._act}"
        if self.is_refused and not self._found:
            ref, unsure = self._gate.unsure[0]
            remedy = (
                "give the tag a new name" if ref.is_tag else "fetch first, then merge or rebase"
            )
            _say(
                f"{opening}: `{ref.command()}` would replace what the remote has, and the rule "
                f"{clip(unsure.rule.key, 100)} allows no force. Next: {remedy}."
            )
        elif self.is_refused:
            room = refusals.SHORT - len(f"{opening}:  {_WAY_THROUGH}")
            _say(f"{opening}: {_against(self._found, room)} {_WAY_THROUGH}")
        elif notes := [each for each in self._found if each.outcome == NOTE]:
            _say(f"Epitype did not stop this {self._act}, but {_against(notes, refusals.SHORT)}")
        return git_slots.REFUSED if self.is_refused else 0

    def log(self) -> None:
        if self._found and (host := hosts.enclosing()):
            named = (name for name in host.shell_markers if name.endswith("_ID"))
            session = next(filter(None, map(os.environ.get, named)), "")
            event = Event(host, "git", {"session_id": session})
            for each in self._found:
                log.judged(self._book, event, "git", each)


def _against(found: list[Verdict], room: int) -> str:
    ends = {each: f", {_against_rule(each)} Next: {_remedy(each)}." for each in found[:_MOST_RULES]}
    return " Also, ".join(
        refusals.shortened(f"it {_cause(each)}", room - len(end)) + end
        for each, end in ends.items()
    )


def _against_rule(found: Verdict) -> str:
    return f'{git_refusals.against(found.rule)} "{clip(found.rule.text, 300)}"'


def _cause(found: Verdict) -> str:
    if found.check == git_rules.CHANGE:
        return f"has no change to {found.matched}"
    return f"amounts to `{found.step.text}`" if isinstance(found.step, Command) else found.why


def _remedy(found: Verdict) -> str:
    if found.check == git_rules.CHANGE:
        return "commit that change, then push"
    return found.remedy or "follow the ruling"


def _say(text: str) -> None:
    sys.stderr.write(context.as_line(text) + "\n")
    sys.stderr.flush()
