"""Is every rule in force? Session start, the status, doctor and `check` all ask here.

The answer comes from the rule cache, so a hook can afford it.
"""

from __future__ import annotations

import os

from epitype.base import launch
from epitype.base.startup import Iterator
from epitype.base.text import clip, plural
from epitype.rules import cache, pause, team
from epitype.rules.model import Decision, Scar
from epitype.rules.rulebook import Rulebook, slow_patterns
from epitype.vault import moved, usage
from epitype.vault.vaults import Scope, Vault

CONFLICT, SLOW = "conflict", "slow-pattern"
FOR_ADOPT = STRANDED, TEAM_OFF, TEAM_COMMAND = "stranded-vault", "team-rules-off", "team-command"


class Gap:
    """One reason why a rule may not govern. `path` is a card, a folder or the config.

    `cause` and `fix` are clauses, and `key` names the rule where that is known.
    """

    def __init__(
        self, code: str, path: str, cause: str, fix: str, key: str = "", line: int = 0
    ) -> None:
        self.code = code
        self.path = path
        self.cause = cause
        self.fix = fix
        self.key = key
        self.line = line

    @property
    def label(self) -> str:
        return "Conflict" if self.code == CONFLICT else f"Not in force ({self.code})"

    @property
    def message(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return (
            f"{clip(self.key, 2_000 if self.code == STRANDED else 100)} ({place}): {self.cause}"
            if self.key
            else f"{place}: {self.cause}"
        )

    def __str__(self) -> str:
        return f"{self.message}. Fix: {self.fix}"


def of(book: Rulebook) -> list[Gap]:
    """Empty if every rule that applies here is in force."""
    return [
        *_config(book.scope),
        *_stranded(book.scope, is_certain=True),
        *(gap for vault in book.scope.vaults for gap in _out_of_reach(book.scope, vault)),
        *_folders(book),
        *_cards(book),
        *_conflicts(book),
        *_lost_successors(book),
        *_slow_patterns(book),
    ]


def awaiting(scope: Scope) -> list[Gap]:
    """What is out of force by the person's choice, or until they make one. `check` passes."""
    return [*_paused(scope), *_team(scope), *_stranded(scope, is_certain=False)]


def _paused(scope: Scope) -> Iterator[Gap]:
    if pause.is_on(scope):
        fix = f"run: {launch.command(scope.config, 'resume')}"
        yield Gap("paused", scope.project.root, f"this project is {pause.describe(scope)}", fix)


def _team(scope: Scope) -> Iterator[Gap]:
    """Nothing that waits is quoted: until it is accepted, it is a stranger's text."""
    if scope.team and (waiting := team.waiting(scope)):
        count, fix = (
            plural(len(waiting), "team rule"),
            f"run: {launch.command(scope.config, 'adopt')}",
        )
        if team.is_off(scope):
            yield Gap(TEAM_OFF, scope.team.path, f"you have not switched on {count}", fix)
        else:
            cause = f"you have not accepted a new required command in {count}"
            yield Gap(TEAM_COMMAND, scope.team.path, cause, fix)


def _stranded(scope: Scope, is_certain: bool) -> Iterator[Gap]:
    for left in moved.stranded(scope) if scope.project_vault in scope.vaults else ():
        if left.is_certain == is_certain:
            was = "was" if is_certain else "may have been"
            cause = (
                f"this memory folder was left behind, as the project {was} moved from {left.root}"
            )
            fix = f"take it back or decline it: {launch.command(scope.config, 'adopt')}"
            yield Gap(STRANDED, left.vault.path, cause, fix, ", ".join(_keys_in(left.vault)))


def _keys_in(vault: Vault) -> list[str]:
    rules = cache.rules_in(cache.load(vault, thorough=False))
    live = (each for each in rules if each.status == "active" or each.shared_as)
    return sorted({rule.key for rule in live if isinstance(rule, (Decision, Scar))})


def _config(scope: Scope) -> Iterator[Gap]:
    if fault := scope.config.fault:
        cause = f"only the default memory folders apply. {fault.rstrip('.')}"
        yield Gap("bad-config", scope.home.config_path, cause, "correct the config")


def _out_of_reach(scope: Scope, vault: Vault) -> Iterator[Gap]:
    """A vault that was never made is no gap."""
    config = scope.config
    try:
        os.stat(os.path.join(vault.path, ""))
    except (FileNotFoundError, NotADirectoryError):
        expected = (*config.vaults, config.path_at("governance_vault"), *usage.met(scope.home))
        if vault.path in expected or os.path.islink(vault.path):
            fix = f"restore it, or run: {launch.command(config, 'vaults', '--resync')}"
            yield Gap("vault-missing", vault.path, "the memory folder is missing", fix)
    except OSError as error:
        cause = f"the memory folder cannot be reached ({error.strerror})"
        yield Gap("unreadable", vault.path, cause, "let this user open it")


def _folders(book: Rulebook) -> Iterator[Gap]:
    for cards in book.catalogs:
        for rel in cards.unlisted:
            path = os.path.normpath(os.path.join(cards.vault.path, rel))
            yield Gap("unreadable", path, "the folder cannot be read", "let this user read it")
        if not cards.is_whole:
            build = launch.command(book.scope.config, "search", "build", cards.vault.path)
            cause = "some of its files have not been read yet"
            yield Gap("not-read-yet", cards.vault.path, cause, f"wait a minute, or run: {build}")


def _cards(book: Rulebook) -> Iterator[Gap]:
    for rule in book.rules:
        for code, line, cause, fix in rule.faults:
            yield Gap(code, rule.path, cause, fix, "" if rule.key == rule.rel else rule.key, line)


def _conflicts(book: Rulebook) -> Iterator[Gap]:
    for first, *rivals in book.conflicts:
        others = ", ".join(rule.path for rule in rivals[:3])
        effect = "all of which hold" if book.is_teams(first) else "so none is in force"
        cause = f"it has {len(rivals) + 1} active versions, {effect}; see also {others}"
        fix = f"settle it: {launch.command(book.scope.config, 'decide', first.key, 'RULING')}"
        yield Gap(CONFLICT, first.path, cause, fix, first.key)


def _lost_successors(book: Rulebook) -> Iterator[Gap]:
    """As when a sync has brought the end of the old card, but not the new one."""
    decisions = [rule for rule in book.rules if isinstance(rule, Decision)]
    succeeded = {(rule.vault, rule.key) for rule in decisions if rule.status != "superseded"}
    lost = (each for each in decisions if (each.vault, each.key) not in succeeded)
    for key, rule in {each.key: each for each in lost if each.key not in book.decisions}.items():
        fix = "restore that file, decide it again, or set `status: retired`"
        yield Gap("broken-chain", rule.path, "its successor is missing", fix, key)


def _slow_patterns(book: Rulebook) -> Iterator[Gap]:
    """A pattern that was rewritten since is no gap."""
    slow = slow_patterns(book.scope.home)
    for rule in (*book.decisions.values(), *book.scars) if slow else ():
        for pattern in filter(slow.__contains__, rule.patterns):
            cause = f"the pattern `{pattern}` ran out of time on an input, which went unchecked"
            clear = launch.command(book.scope.config, "doctor", "--clear")
            fix = f"bound its repeats, as in \\w{{1,80}}, or accept that and run: {clear}"
            yield Gap(SLOW, rule.path, cause, fix, rule.key)
