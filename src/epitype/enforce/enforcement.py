"""What a rule stops, and in which hosts. Nothing is called enforced that cannot be stopped."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from epitype import checks
from epitype.authority.record.decision import NewVersion
from epitype.base import launch
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.enforce import git_hooks, git_rules, git_slots, levels, native_rules
from epitype.gates import survey
from epitype.hosts.setup import registry
from epitype.hosts.setup.base import OK, Setup
from epitype.rules import pause, schema
from epitype.rules.model import Decision, Rule
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope

BLOCK, WARN, REMIND = "block", "warn", "remind"

_BY_GIT = "Now blocked by git's hooks, in every host"


class Effect(NamedTuple):
    level: str
    heading: str
    what: str
    hosts: str = ""
    trouble: str = ""  # why a host does not enforce it; the same for many rules

    def __str__(self) -> str:
        return f"{self.heading}: {self.what}" + (f" ({self.hosts})" if self.hosts else "")


def effects(scope: Scope, rule: Rule) -> list[Effect]:
    setups = registry.enforcing(scope.config, scope.project)
    hosts = tuple(setup.title for setup in setups if _runs_hooks(setup, scope))
    idle = ", ".join(setup.title for setup in setups if setup.title not in hosts)
    named = ", ".join(hosts)
    trouble = f"The hooks do not run in {idle} yet; see doctor." if idle else ""
    heading = "Now blocked" if hosts else f"Blocked once {'the hooks run' if idle else 'installed'}"
    found: list[Effect] = []
    for name in rule.checks:
        if not (what := schema.phrase(rule, name)):
            continue
        if name == "aliases":
            found.append(Effect(REMIND, "Settled", f"no {what}"))
        elif rule.warns:
            found.append(Effect(WARN, "Warned about, but not blocked", what, named, trouble))
        elif checks.is_native(name):
            found += _of_commands(scope, rule, name, named)
        else:
            found.append(Effect(BLOCK, heading, what, named, trouble))
            if _is_held_by_git(scope, rule, name):
                act = "push" if name == git_rules.CHANGE else "commit"
                found.append(Effect(BLOCK, _BY_GIT, f"an agent's {act} that breaks it"))
    return found or [Effect(REMIND, "Nothing will be blocked", f"it only reminds, {_when(rule)}")]


def in_words(found: list[Effect], told: set[str]) -> list[str]:
    """A line for each effect, then each host's trouble that is not among those `told` yet."""
    troubles = [each for each in dict.fromkeys(e.trouble for e in found) if each not in told]
    told.update(troubles)
    return [*map(str, found), *filter(None, troubles)]


def as_json(scope: Scope, rule: Rule) -> Json:
    found = effects(scope, rule)
    level = (
        WARN if rule.warns else BLOCK if any(effect.level == BLOCK for effect in found) else REMIND
    )
    return {"enforcement": level, "enforced": in_words(found, set())}


def after_recording(scope: Scope, done: NewVersion) -> list[str]:
    """Bring the hosts' own rules in step. Returns what the author of the rule should know."""
    matches = survey.of(scope, done.rule)
    return [*done.notes, *native_rules.keep_in_step(scope), *([str(matches)] if matches else [])]


def after_waiving(scope: Scope, waiver: Rule) -> list[str]:
    book = Rulebook.load(scope)
    rule = book.decisions[waiver.key]
    is_native = any(checks.is_native(name) and levels.can_hold(rule, name) for name in rule.checks)
    notes = native_rules.keep_in_step(scope)
    if is_native and not book.is_local(rule):
        notes.append("It is user-wide, so the hosts' own rules stay: other projects share them.")
    return notes


def _is_held_by_git(scope: Scope, rule: Rule, name: str, pattern: str = "") -> bool:
    if not (scope.project.in_git and git_rules.is_on(scope.config)):
        return False
    needed = git_rules.hooks_for(rule, name, pattern)
    hooks = git_hooks.GitHooks(scope.home, scope.project.checkout)
    # Either of the two hooks that see a message stops the commit.
    enough = any if git_slots.COMMIT_MSG in needed else all
    return bool(needed) and enough(map(hooks.runs, needed))


def _of_commands(scope: Scope, rule: Rule, name: str, hosts: str) -> Iterator[Effect]:
    """Each pattern under the first layer that holds it. `hosts` are those that run our hooks."""
    patterns = rule.entries(name)
    if by_git := [each for each in patterns if _is_held_by_git(scope, rule, name, each)]:
        yield Effect(BLOCK, _BY_GIT, schema.phrase(rule, name, by_git))
    rest = [each for each in patterns if each not in by_git]
    is_told = name == git_rules.DENY and isinstance(rule, Decision) and rule.is_owners and hosts
    otherwise = "Sent back once it has run" if is_told else "Only a reminder"
    if levels.can_hold(rule, name):
        yield from _native(scope, rule, name, rest, otherwise)
    elif rest:
        unseen = "a branch" if "when_branch" in rule.conditions else "`paths` or `except_paths`"
        heading = f"{otherwise}, as no host's rule sees {unseen}"
        yield Effect(REMIND, heading, schema.phrase(rule, name, rest))


def _runs_hooks(setup: Setup, scope: Scope) -> bool:
    """False while the host's settings switch them off, or it has yet to trust them."""
    try:
        return all(found.level == OK for found in setup.diagnose(scope.project))
    except (OSError, EpitypeError):
        return False


def _native(
    scope: Scope, rule: Rule, name: str, patterns: list[str], otherwise: str
) -> Iterator[Effect]:
    apply = launch.command(scope.config, "native-rules", "--apply")
    later = f"Not blocked until you run `{apply}`"
    if pause.is_on(scope) or Rulebook.load(scope, thorough=False).waiver_for(rule):
        later = "Blocked by the host's own rules once the waiver or pause ends"
    hosts_by_fate: dict[tuple[str, str, str, tuple[str, ...]], list[str]] = defaultdict(list)
    for host, standing in levels.standing(scope, rule, name).items():
        loaded = (REMIND, "Not blocked yet", standing.obstacle) if standing.obstacle else None
        for fate, among in (
            (loaded or (BLOCK, "Now blocked by the host's own rules", ""), standing.now),
            ((REMIND, later, ""), standing.after_apply),
            ((REMIND, f"{otherwise}, as the host has no such rule", ""), standing.cannot_express),
        ):
            if shown := tuple(each for each in among if each in patterns):
                hosts_by_fate[*fate, shown].append(host)
    for (grade, heading, trouble, entries), hosts in hosts_by_fate.items():
        yield Effect(grade, heading, schema.phrase(rule, name, entries), ", ".join(hosts), trouble)


def _when(rule: Rule) -> str:
    moments = [f"a write to {glob}" for glob in rule.paths] + rule.entries("when_command")
    return f"at {', '.join(moments)}" if moments else "at session start and with related prompts"
