"""`deny_commands` and `ask_commands` as the hosts' own rules, which do stop a command."""

from __future__ import annotations

import subprocess
from collections.abc import Callable, Iterator
from typing import NamedTuple

from epitype import conditions
from epitype.base import launch
from epitype.base.errors import EpitypeError
from epitype.base.projects import Project
from epitype.base.text import plural
from epitype.hosts.setup import registry
from epitype.hosts.setup.base import FAIL, OK, WARN, Diagnosis
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan
from epitype.hosts.setup.rule_file import ASK, DENY, CommandRule, RuleFile
from epitype.rules import cache
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.shell import command_patterns
from epitype.turns.moments import COMMAND
from epitype.vault.catalog import Catalog
from epitype.vault.vaults import Scope, Vault

_EFFECTS = {"deny_commands": DENY, "ask_commands": ASK}


class Standing(NamedTuple):
    """How one host stands towards the patterns in one field of a rule."""

    now: list[str]
    after_apply: list[str]
    cannot_express: list[str]
    obstacle: str  # why the host would not load them even then, with the fix


class Level:
    """The rules of one project, or with None the user-wide ones, and the hosts' files for them."""

    def __init__(self, book: Rulebook, project: Project | None) -> None:
        self.name = project.checkout if project else "user-wide"
        self.notes: list[str] = []
        rules: dict[tuple[str, str], CommandRule] = {}
        for rule in (*book.decisions.values(), *book.scars):
            for field in _EFFECTS if book.is_local(rule) == bool(project) else ():
                for entry in _patterns_of(rule, field):
                    if problem := command_patterns.problem(entry):
                        self.notes.append(f"Left out {entry!r} of {rule.path}: {problem}.")
                    else:
                        made = _command_rule(rule, field, entry)
                        rules.setdefault((made.effect, made.pattern), made)
        self.rules = list(rules.values())
        self._hosts = [
            (setup.host.title, setup.rule_file(project))
            for setup in registry.present(book.scope.config)
        ]
        self.files = list({file.path: file for _, file in self._hosts if file}.values())

    def rules_for(self, file: RuleFile | None) -> list[CommandRule]:
        return [rule for rule in self.rules if file and file.entries_for(rule)]

    def gaps(self) -> Iterator[str]:
        """What the hosts will not enforce."""
        yield from self.notes
        for title, file in self._hosts:
            expressed = self.rules_for(file)
            if left := [f"`{rule.pattern}`" for rule in self.rules if rule not in expressed]:
                yield f"{title} cannot express {', '.join(left)} here, and no rule is widened."
            if file and expressed and (obstacle := file.obstacle()):
                yield obstacle

    def is_applied(self, ledger: Ledger) -> bool:
        """The first release kept no list, so its rules speak for themselves."""
        return self.name in ledger.applied or any(file.own_entries(ledger) for file in self.files)

    def write(self, plan: Plan, ledger: Ledger, remove: bool = False) -> None:
        others = set(ledger.applied) - {self.name}
        ledger.applied = sorted(others if remove else {*others, self.name})
        for file in self.files:
            file.write(plan, ledger, [] if remove else self.rules_for(file))


def can_hold(rule: Rule) -> bool:
    """A host's rule sees only a command's text, so it gets no rule with a condition on commands."""
    return not any(COMMAND in conditions.get(name).limits for name in rule.conditions)


def _patterns_of(rule: Rule, field: str) -> list[str]:
    return rule.entries(field) if rule.is_owners and not rule.warns and can_hold(rule) else []


def _command_rule(rule: Rule, field: str, pattern: str) -> CommandRule:
    words, why = command_patterns.words_of(pattern), f"{rule.key}: {rule.text}"
    return CommandRule(_EFFECTS[field], " ".join(pattern.split()), words, why)


def levels(scope: Scope, load: Callable[[Vault], Catalog] = cache.load) -> list[Level]:
    scope = Scope(scope.config, scope.project.start)  # whole, even if a command narrowed it
    catalogs = [load(vault) for vault in scope.vaults]
    everywhere = Rulebook(scope, [cards for cards in catalogs if not cards.vault.for_project])
    return [Level(everywhere, None), Level(Rulebook(scope, catalogs), scope.project)]


def plan_for(scope: Scope, remove: bool) -> Plan:
    plan, ledger = Plan(), Ledger(scope.home)
    applied = ledger.applied
    for level in levels(scope):
        level.write(plan, ledger, remove)
        plan.notes += () if remove else level.gaps()
    return ledger.ahead_of(plan) if plan.steps or ledger.applied != applied else plan


def keep_in_step(scope: Scope, start_here: bool = False) -> list[str]:
    """Bring the hosts' files in line with the cards, wherever they were applied. Lines to show.

    With `start_here` this project's are applied, even if they never were.
    """
    plan, ledger = Plan(), Ledger(scope.home)
    try:
        for level in levels(scope):
            if level.is_applied(ledger) or (start_here and level.name == scope.project.checkout):
                level.write(plan, ledger)
        if plan.steps:
            ledger.ahead_of(plan).apply(lambda _: None)
    except (OSError, EpitypeError, subprocess.SubprocessError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        return [f"The hosts' own rules were not updated: {cause}. {_how_to_apply(scope)}"]
    return [*(f"Updated the native rules in {path}." for path in plan.changed), *plan.notes]


def standing(scope: Scope, rule: Rule, field: str) -> dict[str, Standing]:
    """By the title of each installed host. Empty for a rule that only warns, or an agent's own."""
    is_local = rule.is_local_in({rule.vault: scope.vault_at(rule.vault)})
    patterns = _patterns_of(rule, field)
    found = {}
    for setup in registry.enforcing(scope.config, scope.project) if patterns else ():
        file = setup.rule_file(scope.project if is_local else None)
        made = {pattern: _command_rule(rule, field, pattern) for pattern in patterns}
        able = [
            pattern
            for pattern in patterns
            if file and not command_patterns.problem(pattern) and file.entries_for(made[pattern])
        ]
        try:
            now = [pattern for pattern in able if file and file.holds(made[pattern])]
            obstacle = file.obstacle() if file and able else ""
        except (OSError, EpitypeError) as error:
            now, obstacle = [], str(error)
        later = [pattern for pattern in able if pattern not in now]
        unable = [pattern for pattern in patterns if pattern not in able]
        found[setup.title] = Standing(now, later, unable, obstacle)
    return found


def checks(scope: Scope) -> Iterator[Diagnosis]:
    """Whether the hosts' files and the cards have drifted apart, either way."""
    ledger = Ledger(scope.home)
    for level in levels(scope, cache.peek):
        for file in level.files:
            try:
                yield from _drift(level, file, ledger, _how_to_apply(scope))
            except (OSError, EpitypeError) as error:
                yield Diagnosis(WARN, "native-rules", str(error))


def _drift(level: Level, file: RuleFile, ledger: Ledger, fix: str) -> Iterator[Diagnosis]:
    rules = level.rules_for(file)
    if missing := [f"`{rule.pattern}`" for rule in rules if not file.holds(rule)]:
        severity = FAIL if level.is_applied(ledger) else WARN
        message = f"{file.path} has no native rule for {', '.join(missing)}."
        yield Diagnosis(severity, "native-rules-missing", message, fix)
    elif rules and (obstacle := file.obstacle()):
        yield Diagnosis(WARN, "native-rules-ignored", f"{file.path}: {obstacle}")
    elif rules:
        yield Diagnosis(OK, "native-rules", f"{file.path}: {plural(len(rules), 'native rule')}")
    if stale := file.own_entries(ledger).difference(*map(file.entries_for, rules)):
        message = f"{file.path} still has what no rule asks for: {'; '.join(sorted(stale))}."
        yield Diagnosis(WARN, "native-rules-stale", message, fix)


def _how_to_apply(scope: Scope) -> str:
    return f"Run: {launch.command(scope.config, 'native-rules', '--apply')}"
