"""Every rule that there is or ever was here, so that none gets a twin or comes back unasked."""

from __future__ import annotations

from dataclasses import replace

from epitype.adopt import proposals
from epitype.adopt.proposals import Proposal
from epitype.authority.record import decision
from epitype.authority.record.request import Request
from epitype.rules.from_card import decision_of
from epitype.rules.model import normal_key
from epitype.vault import scan
from epitype.vault.vaults import Scope

_QUALIFIERS = ("aliases", "when_command")  # these stop nothing by themselves


class Known:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        # Straight from the cards, since a dry run may not even write a cache.
        self._rules = [
            rule
            for vault in dict.fromkeys(filter(None, (*scope.vaults, scope.team)))
            for rule in map(decision_of, scan.read_cards(vault.path))
            if rule and scope.admits(vault, rule.project)
        ]

    def add(self, proposal: Proposal) -> None:
        self._rules.append(decision.preview(self._scope, proposal.asked))

    def news_in(self, proposal: Proposal) -> Proposal | None:
        """What `proposal` adds, under a key that replaces nothing; None if it adds nothing."""
        asked = proposal.asked
        fresh = {
            name: kept
            for name, listed in asked.entries.items()
            if (kept := [each for each in listed if not self._has(asked, name, each)])
        }
        if fresh.keys() <= set(_QUALIFIERS) or proposals.is_declined(self._scope, proposal):
            return None
        taken = {rule.key for rule in self._rules}
        keys = (asked.key, *(f"{asked.key[:90]}-{number}" for number in range(2, len(taken) + 3)))
        key = next(key for key in keys if normal_key(key) not in taken)
        entries = asked.entries if asked.examples else fresh  # an example may need any entry
        return replace(proposal, asked=replace(asked, key=key, entries=entries))

    def _has(self, asked: Request, name: str, entry: str) -> bool:
        return name not in _QUALIFIERS and any(
            entry.lower() in map(str.lower, rule.entries(name))
            and (not rule.paths or (bool(asked.paths) and set(asked.paths) <= set(rule.paths)))
            and rule.entries("when_command") in ([], asked.entries.get("when_command"))
            for rule in self._rules
            if rule.is_owners
        )
