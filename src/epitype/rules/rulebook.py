"""Which decisions, scars and waivers govern in one scope."""

from __future__ import annotations

import time

from epitype.base import files, jsonio, outages
from epitype.base.config import Home
from epitype.base.deadline import PatternTimeout
from epitype.base.text import Span, lower
from epitype.language.terms import Term
from epitype.rules import cache
from epitype.rules import model as rules
from epitype.rules.model import Rule
from epitype.vault import catalog
from epitype.vault.catalog import Catalog
from epitype.vault.vaults import Scope, Vault

SLOW_PATTERNS = "slow_patterns.json"


class Rulebook:
    def __init__(self, scope: Scope, catalogs: list[Catalog]) -> None:
        self.scope = scope
        self.catalogs = catalogs
        self.decisions: dict[str, Rule] = {}
        self.scars: list[Rule] = []
        self.waivers: list[Rule] = []
        self.conflicts: list[list[Rule]] = []
        self.versions: dict[str, list[Rule]] = {}  # every decision card, current or not
        self._vaults = {cards.vault.path: cards.vault for cards in catalogs}
        self._slow: dict[str, str] | None = None
        now = time.time()
        for cards in catalogs:
            self._take(cards, now)

    @classmethod
    def load(cls, scope: Scope, thorough: bool = True) -> Rulebook:
        catalogs = [cache.load(vault, thorough) for vault in scope.vaults]
        if not thorough:
            for cards in catalogs:
                catalog.sweep_if_due(cards)
        return cls(scope, catalogs)

    def _take(self, cards: Catalog, now: float) -> None:
        groups: dict[tuple[str, str, bool], list[Rule]] = {}
        for rule in cache.rules_in(cards):
            if not rule.project or self.scope.admits(cards.vault, rule.project):
                groups.setdefault((rule.kind, rule.key, self.is_local(rule)), []).append(rule)
        for (kind, key, _), group in groups.items():
            live = rules.current(group, now)
            if kind != "decision":
                (self.scars if kind == "scar" else self.waivers).extend(live)
                continue
            self.versions.setdefault(key, []).extend(group)
            rival = self.decisions.get(key)
            if len(live) > 1:
                self.conflicts.append(live)
            elif live and (rival is None or self._strength(live[0]) > self._strength(rival)):
                self.decisions[key] = live[0]

    def _strength(self, rule: Rule) -> tuple[bool, bool, float]:
        return rule.is_owners, self.is_local(rule), rule.starts

    def is_local(self, rule: Rule) -> bool:
        """True for a project's rule, false for a user-wide one."""
        return bool(rule.project) or self._vaults[rule.vault].for_project

    def vault_of(self, rule: Rule) -> Vault:
        return self._vaults[rule.vault]

    def waiver_for(self, rule: Rule, rel: str | None = None) -> Rule | None:
        """The waiver that lifts `rule` for a file, or for a reply if `rel` is None."""
        for waiver in self.waivers:
            if waiver.key != rule.key or 0 < waiver.starts < rule.starts:  # for an earlier version
                continue
            if not waiver.paths:
                return waiver
            from epitype.base import globs

            if rel is not None and globs.matches_any(waiver.paths, rel):
                return waiver
        return None

    def suspects(self, lowered: str) -> list[tuple[Rule, list[Term]]]:
        """The decisions whose terms may occur in a lower-cased text. This is the fast filter."""
        found: dict[Rule, list[Term]] = {}
        for rule in self.decisions.values():
            for entry, needle in rule.forbidden:
                if needle in lowered and (
                    (term := Term(entry, needle)).is_plain or self.is_usable(entry)
                ):
                    found.setdefault(rule, []).append(term)
        return list(found.items())

    def mentioned_in(self, text: str) -> list[Rule]:
        """The decisions whose rejected options `text` names, in whatever sense."""
        return [
            rule
            for rule, terms in self.suspects(lower(text))
            if any(self.find(rule, term, text) for term in terms)
        ]

    def find(self, rule: Rule, term: Term, text: str) -> list[Span]:
        try:
            return term.find(text)
        except PatternTimeout:
            self.disable(rule, term.entry)
            return []

    def is_usable(self, pattern: str) -> bool:
        if self._slow is None:
            self._slow = slow_patterns(self.scope.home)
        return pattern not in self._slow

    def disable(self, rule: Rule, pattern: str) -> None:
        """Switch off a pattern that ran out of time, until it is edited or doctor clears it."""
        home = self.scope.home
        self._slow = {**slow_patterns(home), pattern: rule.path}
        with outages.tolerated(home, "disabling a slow pattern"):
            files.write_state(home.path(SLOW_PATTERNS), 1, {"patterns": self._slow})


def slow_patterns(home: Home) -> dict[str, str]:
    """Each disabled pattern and its card."""
    return jsonio.object_at(files.read_state(home.path(SLOW_PATTERNS), 1), "patterns")
