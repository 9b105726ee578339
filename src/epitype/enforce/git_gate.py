"""The verdicts on an agent's commit or push, before it happens."""

from __future__ import annotations

import os

from epitype.base import launch
from epitype.base.startup import Iterator, Sequence
from epitype.enforce import git_acts, git_rules, last_sync
from epitype.enforce.git_rules import CHANGE, DENY
from epitype.gates.judge import judge
from epitype.gates.verdict import BLOCK, PASS, Verdict
from epitype.hosts.steps import DONE, Command, Step, TurnEnd
from epitype.rules.rulebook import Rulebook
from epitype.shell import git_commands
from epitype.turns import actions
from epitype.turns.moments import DUE, MESSAGE


class GitGate:
    """`unsure` are the blocks on a push that may not be forced at all. Git would reject it then."""

    def __init__(self, book: Rulebook, checkout: str) -> None:
        self._book = book
        self._checkout = checkout
        self._patterns = [each for rule in book.denying() for each in rule.entries(DENY)]
        self.unsure: list[tuple[git_acts.PushedRef, Verdict]] = []
        own = (n for n in git_rules.variables_set(book) if n not in last_sync.inherited(book.scope))
        self._setting = next((f"{n}={launch.quote(os.environ[n], False)} " for n in own), "")

    def at_commit(self, commit: git_acts.ComingCommit) -> Iterator[Verdict]:
        if self._patterns and (command := commit.command()):
            yield from self._denied(command)
        if self._book.at(MESSAGE) and (text := commit.take_message()):
            has_paths = any(rule.paths or rule.except_paths for rule, _ in self._book.at(MESSAGE))
            place_of, end = self._world().place_of, TurnEnd()
            rels = [place_of(path)[1] for path in commit.files()] if has_paths else []
            message = actions.Message(text, "the commit", end, self._checkout, "reword it", rels)
            found = self._judged(end, self._world(messages=[message]))
            if found and not commit.is_kept(text):
                yield from found

    def at_push(self, ref: git_acts.PushedRef) -> Iterator[Verdict]:
        if self._patterns:
            yield from (plain := self._denied(ref.command()))
            if (is_forced := ref.is_forced()) is not False:
                forced = [each for each in self._if_forced(ref) if not _names(plain, each)]
                if is_forced:
                    yield from forced
                else:
                    self.unsure += [(ref, each) for each in forced if each.outcome == BLOCK]
        is_due = any(n == CHANGE and git_rules.may_judge(r, n) for r, n in self._book.at(DUE))
        if is_due and (writes := ref.writes()):
            push = Command(ref.command(), self._checkout)
            push.outcome = DONE
            found = self._judged(TurnEnd(), self._world([*writes, push]))
            yield from (each for each in found if each.check == CHANGE)

    def _if_forced(self, ref: git_acts.PushedRef) -> list[Verdict]:
        """No rule is widened: whoever allows --force-with-lease must still be able to use it."""
        forced, leased = (self._denied(ref.command(flag)) for flag in git_commands.FORCES)
        is_blocked = any(each.outcome == BLOCK for each in leased)
        return [v for v in forced if _names(leased, v) or (is_blocked and v.outcome == BLOCK)]

    def _denied(self, command: str) -> list[Verdict]:
        command = self._setting + command
        if not any(git_commands.may_match(each, command) for each in self._patterns):
            return []
        found = self._judged(Command(command, self._checkout), self._world())
        return [each for each in found if each.check == DENY]

    def _judged(self, step: Step, world: git_acts.GitWorld) -> list[Verdict]:
        found = (each for each in judge(self._book, [step], world) if each.outcome != PASS)
        return [each for each in found if git_rules.may_judge(each.rule, each.check)]

    def _world(
        self, turn: Sequence[Step] = (), messages: Sequence[actions.Message] = ()
    ) -> git_acts.GitWorld:
        return git_acts.GitWorld(self._book.scope.project, self._checkout, turn, messages)


def _names(found: list[Verdict], other: Verdict) -> bool:
    return any(each.rule is other.rule for each in found)
