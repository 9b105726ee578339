"""Which rules git's hooks can judge, and the hooks that each needs."""

from __future__ import annotations

import os

from epitype import checks
from epitype.base import work_trees
from epitype.base.config import Config
from epitype.base.startup import Callable
from epitype.enforce import git_slots
from epitype.rules.model import Decision, Rule
from epitype.rules.rulebook import Rulebook
from epitype.shell import git_commands
from epitype.turns.moments import MESSAGE
from epitype.vault.vaults import Scope

DENY, CHANGE = "deny_commands", "requires_change"


def is_on(config: Config) -> bool:
    return config.data.get("git_hooks") is not False


def book_of(scope: Scope, load: Callable[[Scope], Rulebook]) -> Rulebook:
    """As for a write, a submodule with no decisions of its own has its superproject's."""
    book = load(scope)
    if book.has_own_decisions or not (above := work_trees.superproject(scope.project.checkout)):
        return book
    return book_of(Scope(scope.config, above), load)


def may_judge(rule: Rule, name: str) -> bool:
    """A quick answer, which reads no pattern."""
    if name == DENY:
        return rule.is_owners
    if name == CHANGE:
        return "when_command" in rule.conditions
    return MESSAGE in checks.MOMENTS[name]


def hooks_for(rule: Rule, name: str, pattern: str = "") -> tuple[str, ...]:
    """For one check of a rule, or one `pattern` of its denied commands. None if git sees none."""
    if not (isinstance(rule, Decision) and may_judge(rule, name)):
        return ()
    if name == CHANGE:
        at = rule.entries("when_command")
        is_due = any(git_commands.seen_as(each, at).startswith("git push") for each in at)
        return (git_slots.PRE_PUSH,) if is_due else ()
    if name != DENY:
        return git_slots.PREPARE, git_slots.COMMIT_MSG
    denied = rule.entries(DENY)
    patterns = [pattern] if pattern else denied
    found: list[str] = []
    for command in filter(None, (git_commands.seen_as(p, denied) for p in patterns)):
        if "git push" in command:
            found.append(git_slots.PRE_PUSH)
        elif command.endswith(git_commands.COMMIT) or git_commands.seen_as("git commit", denied):
            found.append(git_slots.PREPARE)
        else:
            found += git_slots.PRE_COMMIT, git_slots.PREPARE
    return tuple(dict.fromkeys(found))


def variables_set(book: Rulebook) -> list[str]:
    """Those in this process's environment that a denied command sets."""
    patterns = (each for rule in book.denying() for each in rule.entries(DENY) if "=" in each)
    return sorted(set(filter(os.environ.get, map(git_commands.variable_of, patterns))))


def hooks_of(book: Rulebook) -> set[str]:
    rules = book.decisions.values()
    return {hook for rule in rules for name in rule.checks for hook in hooks_for(rule, name)}
