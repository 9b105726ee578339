"""Rules as the hosts' own, at two levels: user-wide, and in one work tree of a project."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import NamedTuple

from epitype import checks
from epitype.base import files, git, globs
from epitype.base.errors import EpitypeError
from epitype.base.projects import Project
from epitype.enforce import excludes
from epitype.hosts.setup import registry
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan
from epitype.hosts.setup.rule_file import ASK, DENY, EDIT, READ, NativeRule, RuleFile
from epitype.hosts.steps import TurnEnd
from epitype.rules import pause, schema
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.shell import command_patterns, spellings
from epitype.turns.actions import Message
from epitype.vault.vaults import Scope

USER_WIDE = "user-wide"

_EFFECTS = {"deny_commands": DENY, "ask_commands": ASK, "deny_reads": DENY, "ask_edits": ASK}
_ACCESS = {"deny_reads": READ, "ask_edits": EDIT}
_IN_COMMITS = "forbidden_in_commits"


class Standing(NamedTuple):
    """How one host stands towards the patterns in one field of a rule."""

    now: list[str]
    after_apply: list[str]
    cannot_express: list[str]
    obstacle: str  # why the host would not load them even then, with the fix


class Level:
    """The rules of one work tree, or with None the user-wide ones, and the hosts' files for them.

    A waiver or a pause holds in one project, so it takes out no user-wide entry.
    """

    def __init__(self, book: Rulebook, project: Project | None) -> None:
        self.project = project
        self._book = book
        self.name = project.id if project else USER_WIDE
        self.notes: list[str] = []
        is_paused = bool(project) and pause.is_on(book.scope)
        self.in_force = [
            rule
            for rule in (() if is_paused else (*book.decisions.values(), *book.scars))
            if book.is_local(rule) == bool(project) and not (project and book.waiver_for(rule))
        ]
        rules: dict[tuple[str, str, str], NativeRule] = {}
        for rule in self.in_force:
            for field in _EFFECTS:
                for entry in _patterns_of(rule, field):
                    if problem := _problem(field, entry):
                        self.notes.append(f"Left out {entry!r} of {rule.path}: {problem}.")
                    else:
                        made = _native_rule(rule, field, entry)
                        rules.setdefault((made.effect, made.access, made.pattern), made)
        self.rules = list(rules.values())
        self._hosts = [
            (setup.host.title, setup.rule_file(project))
            for setup in registry.present(book.scope.config)
        ]
        self.files = list({file.path: file for _, file in self._hosts if file}.values())

    @classmethod
    def user_wide(cls, book: Rulebook) -> Level:
        catalogs = [cards for cards in book.catalogs if not cards.vault.for_project]
        return cls(Rulebook(book.scope, catalogs), None)

    def rules_for(self, file: RuleFile | None) -> list[NativeRule]:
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

    def rel_of(self, path: str) -> str | None:
        """Where a file is in the work tree, if git could stage it."""
        project = self.project
        real = os.path.realpath(path)
        return files.relative_to(real, project.checkout) if project and project.in_git else None

    def is_off_limits(self, file: RuleFile, ledger: Ledger) -> bool:
        """A file that git tracks, or would, is everyone's, so it changes only after `--apply`."""
        if any(ledger.permissions.get(file.path, {}).values()):
            return False  # an earlier version wrote there, when it was asked to
        is_wanted = self.rules_for(file) or self._bans(file.trailer)
        if not (self.project and is_wanted and (rel := self.rel_of(file.path))):
            return False
        checkout = self.project.checkout
        if self.name in ledger.applied or checkout in ledger.applied:
            return False
        is_tracked = os.path.exists(file.path) and git.answer(
            checkout, "ls-files", "--error-unmatch", "--", rel
        )
        return bool(is_tracked) or excludes.is_overruled(checkout, rel)

    def write(self, plan: Plan, ledger: Ledger, file: RuleFile) -> bool:
        """Whether the file then has entries of ours."""
        is_on = self.name not in ledger.removed and not self.is_off_limits(file, ledger)
        rules, no_trailer = (
            self.rules_for(file) if is_on else [],
            is_on and self._bans(file.trailer),
        )
        if rules or no_trailer or file.path in ledger.written or file.own_entries(ledger):
            file.write(plan, ledger, rules, no_trailer)
        return bool(rules) or no_trailer

    def _bans(self, trailer: str) -> bool:
        """Whether a rule refuses every commit for having this trailer, and not one without it."""
        check = checks.get(_IN_COMMITS)

        def seen(rule: Rule, text: str) -> set[str]:
            message = Message(text, "", TurnEnd(), "")
            found = self._book.timed(
                rule, rule.value(_IN_COMMITS), lambda v: check.judge_message(v, message)
            )
            return {each.matched for each in found}

        return bool(trailer) and any(
            seen(rule, f"Fix\n\n{trailer}") - seen(rule, "Fix")
            for rule in self.in_force
            if _IN_COMMITS in rule.checks and rule.is_owners and not (rule.warns or rule.conditions)
        )


def can_hold(rule: Rule, field: str) -> bool:
    """A host's rule sees only a command's text or a path, so it gets none with a condition."""
    return not any(schema.limits(name, field) for name in rule.conditions)


def _problem(field: str, pattern: str) -> str | None:
    return globs.problem(pattern) if field in _ACCESS else command_patterns.problem(pattern)


def _patterns_of(rule: Rule, field: str) -> list[str]:
    return (
        rule.entries(field) if rule.is_owners and not rule.warns and can_hold(rule, field) else []
    )


def _native_rule(rule: Rule, field: str, pattern: str) -> NativeRule:
    why = f"{rule.key}: {rule.text}"
    if access := _ACCESS.get(field):
        return NativeRule(_EFFECTS[field], pattern, [], globs.alternatives(pattern), why, access)
    words = command_patterns.words_of(pattern)
    effect, pattern = _EFFECTS[field], " ".join(pattern.split())
    return NativeRule(effect, pattern, words, spellings.of(pattern, effect == DENY), why)


def standing(scope: Scope, rule: Rule, field: str) -> dict[str, Standing]:
    """By the title of each installed host. Empty for a rule that only warns, or an agent's own."""
    is_local = rule.is_local_in({rule.vault: scope.vault_at(rule.vault)})
    patterns = _patterns_of(rule, field)
    found = {}
    for setup in registry.enforcing(scope.config, scope.project) if patterns else ():
        file = setup.rule_file(scope.project if is_local else None)
        made = {p: _native_rule(rule, field, p) for p in patterns if not _problem(field, p)}
        able = [
            pattern
            for pattern in patterns
            if file and pattern in made and file.entries_for(made[pattern])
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
