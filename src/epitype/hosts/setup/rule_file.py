"""A file in which a host takes rules that refuse a command or the use of a file, or ask first."""

from __future__ import annotations

from typing import NamedTuple

from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan

DENY, ASK = "deny", "ask"
READ, EDIT = "read", "edit"


class NativeRule(NamedTuple):
    effect: str
    pattern: str  # the leading words of one simple command, where `*` stands for anything
    words: list[str]
    spellings: list[str]  # patterns that together say as much of it as text alone can
    why: str
    access: str = ""  # READ or EDIT, if the pattern is a glob and the spellings its alternatives


class RuleFile:
    """An entry is any text that tells one of the file's rules from the others."""

    trailer = ""  # that the host tells its agent to add to commits, unless this file says not to

    def __init__(self, path: str) -> None:
        self.path = path

    def entries_for(self, rule: NativeRule) -> list[str]:
        """None, if the host could only approximate the rule."""
        return []

    def entries(self) -> set[str]:
        """Those in the file now, whoever wrote them."""
        return set()

    def own_entries(self, ledger: Ledger) -> set[str]:
        return set()

    def shown(self, rules: list[NativeRule]) -> list[str]:
        return []

    def write(self, plan: Plan, ledger: Ledger, rules: list[NativeRule], no_trailer: bool) -> None:
        """Make `rules` all that we have in the file."""
        raise NotImplementedError

    def obstacle(self) -> str:
        """Why the host would not load the file, with the fix."""
        return ""

    def holds(self, rule: NativeRule) -> bool:
        """As it is written. Earlier versions wrote no further spelling."""
        return self.entries().issuperset(self.entries_for(rule)[:1])
