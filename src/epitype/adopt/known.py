"""Every rule that there is or ever was here, so that none gets a twin or comes back unasked."""

from __future__ import annotations

from dataclasses import replace

from epitype import conditions
from epitype.adopt import proposals
from epitype.adopt.proposals import SOURCE_CHECKSUMS, SOURCE_FILE, SOURCE_LINE, Proposal
from epitype.authority.record import decision
from epitype.authority.record.request import Request
from epitype.rules import schema
from epitype.rules.from_card import decision_of
from epitype.rules.model import Decision, normal_key
from epitype.vault import edit, scan
from epitype.vault.vaults import Scope

_QUALIFIERS = ("aliases", *conditions.NAMES)


class Known:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        # Straight from the cards, since a dry run may not even write a cache.
        self._rules: list[Decision] = []
        self.sources: set[str] = set()  # of the adopted ones, as `file:line`
        settled = proposals.declined(scope)
        for vault in dict.fromkeys(filter(None, (*scope.vaults, scope.team))):
            for card in scan.read_cards(vault.path):
                if (rule := decision_of(card)) and scope.admits(vault, rule.project):
                    self._rules.append(rule)
                    self.sources.add(f"{card.get(SOURCE_FILE)}:{card.get(SOURCE_LINE)}")
                    settled.append(card)
        # The reader gets better, and a line that was settled must not come back for that.
        self._lines = {(card.get("name"), str(card.items(SOURCE_CHECKSUMS))) for card in settled}

    def add(self, proposal: Proposal) -> None:
        self._rules.append(decision.preview(self._scope, proposal.asked))

    def news_in(self, proposal: Proposal) -> Proposal | None:
        """What `proposal` adds, under a key that replaces nothing; None if it adds nothing."""
        asked = proposal.asked
        line = edit.slug(asked.key), str(asked.more.get(SOURCE_CHECKSUMS))
        if line in self._lines and not asked.examples:  # which only an agent gives
            return None
        fresh = {name: new for name in asked.values if (new := self._new_in(asked, name))}
        if fresh.keys() <= set(_QUALIFIERS) or proposals.is_declined(self._scope, proposal):
            return None
        taken = {rule.key for rule in self._rules}
        keys = (asked.key, *(f"{asked.key[:90]}-{number}" for number in range(2, len(taken) + 3)))
        key = next(key for key in keys if normal_key(key) not in taken)
        values = asked.values if asked.examples else fresh  # an example may need any entry
        idle = dict(schema.idle_conditions(values))  # if only the commands are new
        values = {name: value for name, value in values.items() if name not in idle}
        return replace(proposal, asked=replace(asked, key=key, values=values))

    def _new_in(self, asked: Request, name: str) -> object:
        """What of this field no rule has that holds wherever the proposal would."""
        value = asked.values[name]
        wider = [rule for rule in self._rules if name not in _QUALIFIERS and _covers(rule, asked)]
        if not isinstance(value, list):
            return None if any(rule.value(name) == value for rule in wider) else value
        had = {entry.lower() for rule in wider for entry in rule.entries(name)}
        return [
            entry for entry in value if had.isdisjoint((entry.lower(), entry.lower().lstrip("/")))
        ]


def _covers(rule: Decision, asked: Request) -> bool:
    return rule.is_owners and not any(
        conditions.get(name).loosens(asked.values.get(name, ()), entries)
        for name, entries in rule.conditions.items()
        if name != "except_paths"
    )
