"""Which rules govern in one scope."""

from __future__ import annotations

import time

from epitype import checks
from epitype.bans import names
from epitype.base import files, jsonio, outages, regex
from epitype.base.config import Home
from epitype.base.deadline import PatternTimeout
from epitype.base.startup import Any, Callable, Iterable, Iterator, TypeVar
from epitype.language import terms
from epitype.rules import cache, fallback, pause, precedence, team
from epitype.rules.candidates import Candidate, Filter
from epitype.rules.model import Decision, Reminder, Rule, Scar, Waiver
from epitype.turns.moments import COMMAND
from epitype.vault import catalog
from epitype.vault.catalog import Catalog
from epitype.vault.vaults import Scope, Vault

SLOW_PATTERNS = "slow_patterns.json"
_WHERE_AND_WHEN = ("project", "not_before", "ends", "unverified")
_BAN = "forbidden"

Kind = TypeVar("Kind", bound=Rule)
Found = TypeVar("Found")


class Rulebook:
    def __init__(self, scope: Scope, catalogs: list[Catalog]) -> None:
        self.scope = scope
        self.catalogs = catalogs
        self._vaults = {cards.vault.path: cards.vault for cards in catalogs}
        self._filters: dict[str, Filter] = {}
        self._at: dict[str, list[tuple[Decision, str]]] = {}
        self._now = time.time()
        self.rules = [
            rule
            for cards in catalogs
            for rule in cache.rules_in(cards)
            if not rule.project or scope.admits(cards.vault, rule.project)
        ]
        if any(rule.shared_as for rule in self.rules):
            fallback.restore(scope, self.rules)
        if scope.team:
            team.hold_back(scope, self.rules)
        self.decisions, self.conflicts = precedence.settle(
            self._every(Decision), self.is_local, self._now, self.is_teams
        )
        self.scars = self._current(Scar)
        self.waivers = self._current(Waiver)

    @classmethod
    def load(cls, scope: Scope, thorough: bool = True) -> Rulebook:
        catalogs = [cache.load(vault, thorough) for vault in scope.vaults]
        if not thorough:
            for cards in catalogs:
                catalog.sweep_if_due(cards)
        return cls(scope, catalogs)

    @classmethod
    def for_hooks(cls, scope: Scope) -> Rulebook:
        """Empty while the project is paused."""
        return cls(scope, []) if pause.is_on(scope) else cls.load(scope, thorough=False)

    @classmethod
    def of(cls, scope: Scope, rule: Rule) -> Rulebook:
        """As if `rule`, which need not be on disk or in effect, were the only one that governs."""
        row = {name: value for name, value in rule.row.items() if name not in _WHERE_AND_WHEN}
        rows = {rule.rel: row | {"status": "active"}}
        return cls(scope, [catalog.of_rows(scope.project_vault, rows)])

    def _every(self, kind: type[Kind]) -> list[Kind]:
        return [rule for rule in self.rules if isinstance(rule, kind)]

    def _current(self, kind: type[Kind]) -> list[Kind]:
        groups = precedence.grouped(self._every(kind), self.is_local)
        return [rule for group in groups for rule in precedence.current(group, self._now)]

    def reminders(self) -> list[Rule]:
        """The notes that wait for a write or a command, and the decisions that only remind."""
        unenforced = (
            rule
            for rule in self.decisions.values()
            if rule.checks.keys() <= {"aliases"} and not self.waiver_for(rule)
        )
        return [*self._current(Reminder), *unenforced]

    @property
    def has_own_decisions(self) -> bool:
        return any(isinstance(rule, Decision) and self.is_local(rule) for rule in self.rules)

    def versions(self, key: str) -> list[Decision]:
        """Every card of a decision, current or not."""
        return [rule for rule in self._every(Decision) if rule.key == key]

    def live(self, key: str) -> list[Decision]:
        """Those that are current in their own vault, whether or not another's takes their place."""
        groups = precedence.grouped(self.versions(key), self.is_local)
        return [rule for group in groups for rule in precedence.current(group, self._now)]

    def is_local(self, rule: Rule) -> bool:
        return rule.is_local_in(self._vaults)

    def is_teams(self, rule: Rule) -> bool:
        """True for a project's rule that a pull could have brought."""
        vault = self._vaults.get(rule.vault)
        return bool(vault and (vault.is_shared or (vault.for_project and vault.comes_with_git)))

    def vault_of(self, rule: Rule) -> Vault:
        return self._vaults[rule.vault]

    def waiver_for(self, rule: Rule, rel: str = "") -> Waiver | None:
        """The waiver that lifts `rule` for a file; without `rel`, one that lifts it everywhere."""
        waivers = self.waivers_of(rule)
        return next(
            (each for each in waivers if (each.covers(rel) if rel else not each.paths)), None
        )

    def waivers_of(self, rule: Rule) -> list[Waiver]:
        """Without those that were given for an earlier version of it.

        One that a pull could have brought lifts no rule that is also in another folder. To lift
        one that this person shared it must name the card, or it may be older than the sharing.
        """
        waivers = [each for each in self.waivers if each.key == rule.key]
        if not waivers:
            return []
        live = self.live(rule.key)
        was_own = any(each.shared_as for each in self.versions(rule.key))
        homes = {rule.vault, *(each.vault for each in live)}
        cards = {rule.rel, *(each.rel for each in live if each.is_owners >= rule.is_owners)}

        def lifts(waiver: Waiver) -> bool:
            vault = self._vaults.get(waiver.vault)
            is_theirs = homes == {waiver.vault} and (waiver.version or not was_own)
            if vault and vault.comes_with_git and not is_theirs:
                return False
            if waiver.version:  # then no two clocks need agree
                return waiver.version in cards
            return not 0 < waiver.starts < rule.starts <= self._now

        return list(filter(lifts, waivers))

    def at(self, moment: str) -> list[tuple[Decision, str]]:
        """Each check that is asked at this moment, with its rule."""
        if moment not in self._at:
            names = {name for name, moments in checks.MOMENTS.items() if moment in moments}
            self._at[moment] = [
                (rule, name)
                for rule in self.decisions.values()
                for name in rule.checks
                if name in names and moment in rule.moments(name)
            ]
        return self._at[moment]

    def denying(self) -> list[Decision]:
        """The rules whose denied commands send a turn back. An agent's own only remind."""
        return [r for r, name in self.at(COMMAND) if name == "deny_commands" and r.is_owners]

    def candidates(self, text: str, moment: str) -> list[Candidate]:
        return self._filter(moment).candidates(text)

    def keywords(self, moment: str) -> list[str]:
        return list(self._filter(moment).by_keyword)

    def _filter(self, moment: str) -> Filter:
        if moment not in self._filters:
            bans = ((rule, _BAN) for rule in self.decisions.values() if _BAN in rule.checks)
            self._filters[moment] = Filter(bans if moment == _BAN else self.at(moment))
        return self._filters[moment]

    def mentioned_in(self, text: str) -> list[Decision]:
        """The decisions whose rejected options `text` names, in whatever sense."""
        return [rule for rule, _ in self.mentions_in(text)]

    def mentions_in(self, text: str) -> Iterator[tuple[Decision, list[str]]]:
        """Those decisions, each with the entries that `text` names."""
        for rule, _, entries in self.candidates(text, _BAN):
            if named := self.timed(
                rule,
                entries,
                lambda each: [e for e in each if names.Ban(terms.Term(e)).named_in(text)],
            ):
                yield rule, named

    def timed(
        self,
        rule: Rule,
        entries: Any,
        judge: Callable[[Any], Iterable[Found]],
        slow: list[str] | None = None,
    ) -> list[Found]:
        """What `judge` finds with `entries`, but for a regex that times out and joins `slow`."""
        try:
            with regex.allowance():
                return list(judge(entries))
        except PatternTimeout as timeout:
            (pattern,) = timeout.args
        if slow is not None:
            slow.append(pattern)
        home = self.scope.home
        with outages.tolerated(home, "recording a slow pattern"):
            if pattern not in (known := slow_patterns(home)):
                known[pattern] = rule.path
                files.write_state(home.path(SLOW_PATTERNS), 1, {"patterns": known})
        others = [entry for entry in entries if entry != pattern]
        return self.timed(rule, others, judge, slow) if 0 < len(others) < len(entries) else []


def slow_patterns(home: Home) -> dict[str, str]:
    """Each pattern that has run out of time, and its card."""
    return jsonio.object_at(files.read_state(home.path(SLOW_PATTERNS), 1), "patterns")
