"""What the sections of one dream share: the cards, read once, and the time that is left."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from epitype.base import dates, launch
from epitype.base.config import Config
from epitype.lint import vault_lint
from epitype.rules import precedence
from epitype.rules.model import Decision
from epitype.vault import drafts, scan, vaults
from epitype.vault.card import CAPTURE_FOLDERS, Card
from epitype.vault.lint import Finding
from epitype.vault.vaults import Vault

Item = TypeVar("Item")


class OutOfTime(Exception):
    pass


class Observation(NamedTuple):
    """One thing that a section found, and the command that deals with it."""

    text: str
    command: str


@dataclass
class VaultContents:
    """One vault's cards."""

    vault: Vault
    cards: list[Card]
    now: float

    @cached_property
    def current(self) -> list[Card]:
        ended = vault_lint.ended_cards(self.cards)
        return [card for card in self.cards if card.rel not in ended and not card.is_binary]

    @cached_property
    def notes(self) -> list[Card]:
        """Current cards that are neither decisions nor captures."""
        return [card for card in self.current if card.kind not in ("decision", *CAPTURE_FOLDERS)]

    @cached_property
    def captures(self) -> list[Card]:
        return [
            card for card in self.current if card.kind in CAPTURE_FOLDERS and not card.has("waives")
        ]

    @cached_property
    def waiting(self) -> list[Card]:
        return drafts.cards(self.vault)

    @cached_property
    def decisions(self) -> list[Decision]:
        """Every version of each."""
        return [
            rule for group in vault_lint.decisions_by_key(self.cards).values() for rule in group
        ]

    @cached_property
    def chain_findings(self) -> list[Finding]:
        return list(vault_lint.check_chains(self.cards, self.now))


@dataclass
class Inventory:
    config: Config
    vaults: list[Vault]
    now: float
    since: float
    give_up: float
    _all_contents: dict[str, VaultContents] = field(default_factory=dict)

    def timed(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if time.monotonic() > self.give_up:
                raise OutOfTime
            yield item

    def contents_of(self, vault: Vault) -> VaultContents:
        if vault.path not in self._all_contents:
            self._all_contents[vault.path] = VaultContents(
                vault, list(self.timed(scan.read_cards(vault.path))), self.now
            )
        return self._all_contents[vault.path]

    def all_contents(self) -> Iterator[VaultContents]:
        return self.timed(self.contents_of(vault) for vault in self.vaults if vault.exists)

    def decisions_over(self, contents: VaultContents) -> list[Decision]:
        """Those that govern where a vault applies: its own, and the user-wide ones."""
        user_wide = {
            vault.path: vault
            for vault in vaults.known(self.config)
            if vault.exists and not vault.for_project and vault.role != vaults.CODEX
        }
        applying = {contents.vault.path: contents.vault} | user_wide
        versions = [
            rule for vault in applying.values() for rule in self.contents_of(vault).decisions
        ]
        governing, _ = precedence.settle(
            versions, lambda rule: rule.is_local_in(applying), self.now
        )
        return list(governing.values())

    def command(self, *arguments: str) -> str:
        return launch.command(self.config, *arguments)

    def days_since(self, text: str) -> int:
        moment = dates.parse_or_none(text)
        return int((self.now - moment) // dates.DAY) if moment else 0


def edit_command(path: str) -> str:
    return f"${{EDITOR:-vi}} {launch.quote(path)}"
