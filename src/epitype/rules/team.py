"""A team's rules come with a checkout, so each person switches them on for themselves."""

from __future__ import annotations

import time

from epitype.base import by_project, jsonio
from epitype.base.jsonio import Json
from epitype.base.startup import Iterable
from epitype.rules import cache, precedence
from epitype.rules.model import Decision, Rule, Scar
from epitype.vault.vaults import TEAM, TEAMS, Scope

_RUN = "requires_run"


def rules(scope: Scope) -> list[Rule]:
    """The team's current rules in this checkout, whether or not they are switched on."""
    found = cache.rules_in(cache.load(scope.team, thorough=False)) if scope.team else []
    return [
        rule
        for kind in (Decision, Scar)
        for group in precedence.grouped((r for r in found if isinstance(r, kind)), lambda _: True)
        for rule in precedence.current(group, time.time())
    ]


def is_off(scope: Scope) -> bool:
    """Whether this checkout has a team's folder that the hooks ignore."""
    return scope.team is not None and scope.team not in scope.vaults


def waiting(scope: Scope) -> list[Rule]:
    """What `switch_on` would put in force: every rule, or else those with a `waiting_runs`."""
    return [rule for rule in rules(scope) if is_off(scope) or waiting_runs(scope, rule)]


def waiting_runs(scope: Scope, rule: Rule) -> list[str]:
    """The commands that a team's rule requires and this person has not accepted.

    Without that step, a stranger's branch could have Stop demand any command.
    """
    team = scope.team
    if not (team and team.role == TEAM and rule.vault == team.path and _RUN in rule.checks):
        return []
    accepted = jsonio.list_at(_choices(scope), "runs")
    return [command for command in rule.entries(_RUN) if [rule.key, command] not in accepted]


def hold_back(scope: Scope, loaded: list[Rule]) -> None:
    """Take its waiting commands out of each rule. The rest of it governs."""
    for rule in loaded:
        if held := waiting_runs(scope, rule):
            runs = {run: words for run, words in rule.checks[_RUN].items() if run not in held}
            rule.checks = {name: of for name, of in {**rule.checks, _RUN: runs}.items() if of}


def switch_on(scope: Scope) -> list[Rule]:
    """Obey the team's rules as they are now. Returns those that waited.

    A `Scope` that was made earlier does not see the change.
    """
    waited = waiting(scope)
    accept(scope, ((rule.key, run) for rule in waited for run in rule.entries(_RUN)))
    take_news(scope)
    return waited


def accept(scope: Scope, runs: Iterable[tuple[str, str]]) -> None:
    """Switch the team's folder on, and accept these commands, each with its rule's key."""
    accepted = jsonio.list_at(_choices(scope), "runs")
    added = [list(run) for run in runs if list(run) not in accepted]
    by_project.update(scope.home, TEAMS, scope.project, {"runs": accepted + added})


def note_own(scope: Scope, key: str, runs: Iterable[str] = ()) -> None:
    """This person has changed a team's rule: that is no news, and their own commands count."""
    if scope.team and _choices(scope):
        accept(scope, ((key, run) for run in runs))
        others = {name: digest for name, digest in _seen(scope).items() if name != key}
        _set_seen(scope, others | {r.key: r.digest for r in rules(scope) if r.key == key})


def take_news(scope: Scope) -> dict[str, list[str]]:
    """The keys of the rules that are new, changed or ended since this was last asked."""
    if not _choices(scope):
        return {}
    old, new = _seen(scope), {rule.key: rule.digest for rule in rules(scope)}
    if old == new and scope.project.worktree in jsonio.object_at(_choices(scope), "seen"):
        return {}
    _set_seen(scope, new)
    news = {
        "new": [key for key in new if key not in old],
        "changed": [key for key in new if old.get(key, new[key]) != new[key]],
        "ended": [key for key in old if key not in new],
    }
    return {what: keys for what, keys in news.items() if keys}


def _choices(scope: Scope) -> Json:
    return by_project.of(scope.home, TEAMS, scope.project)


def _seen(scope: Scope) -> dict[str, int]:
    """Each worktree has its own branch. A new one starts from what the main one has seen."""
    seen = jsonio.object_at(_choices(scope), "seen")
    # Version 0.1.0 went by the checkout's path.
    names = (scope.project.worktree, scope.project.checkout, "", *seen)
    return next((jsonio.object_at(seen, name) for name in names if name in seen), {})


def _set_seen(scope: Scope, digests: dict[str, int]) -> None:
    project, seen = scope.project, jsonio.object_at(_choices(scope), "seen")
    seen = {name: seen[name] for name in ("", *project.worktrees()) if name in seen}
    by_project.update(scope.home, TEAMS, project, {"seen": seen | {project.worktree: digests}})
