"""Every rule that there is or ever was here, so that none gets a twin or comes back unasked."""

from __future__ import annotations

from dataclasses import replace

from epitype import conditions
from epitype.adopt import proposals
from epitype.adopt.proposals import Proposal
from epitype.authority.record import decision
from epitype.authority.record.request import Request
from epitype.rules.from_card import decision_of
from epitype.rules.model import Decision, normal_key
from epitype.vault import scan
from epitype.vault.vaults import Scope

_QUALIFIERS = ("aliases", *conditions.NAMES)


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
        fresh = {name: new for name in asked.values if (new := self._new_in(asked, name))}
        if fresh.keys() <= set(_QUALIFIERS) or proposals.is_declined(self._scope, proposal):
            return None
        taken = {rule.key for rule in self._rules}
        keys = (asked.key, *(f"{asked.key[:90]}-{number}" for number in range(2, len(taken) + 3)))
        key = next(key for key in keys if normal_key(key) not in taken)
        values = asked.values if asked.examples else fresh  # an example may need any entry
        return replace(proposal, asked=replace(asked, key=key, values=values))

    def _new_in(self, asked: Request, name: str) -> object:
        """What of this field no rule has that holds wherever the proposal would."""
        value = asked.values[name]
        wider = [rule for rule in self._rules if name not in _QUALIFIERS and _covers(rule, asked)]
        if not isinstance(value, list):
            return None if any(rule.value(name) == value for rule in wider) else value
        had = {entry.lower() for rule in wider for entry in rule.entries(name)}
        return [entry for entry in value if entry.lower() not in had]


def _covers(rule: Decision, asked: Request) -> bool:
    return rule.is_owners and not any(
        conditions.get(name).loosens(asked.values.get(name, ()), entries)
        for name, entries in rule.conditions.items()
        if name != "except_paths"
    )
