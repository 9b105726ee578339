"""The dream's sections. Each lists what it finds; the ids are those of the stored format."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from epitype.base import dates, files
from epitype.base.jsonio import list_at
from epitype.base.secret_scan import excerpt
from epitype.base.text import plural
from epitype.dream import drift, duplicates
from epitype.dream.inventory import Inventory, Observation, edit_command
from epitype.dream.upkeep import todos
from epitype.lint import card_lint, vault_lint
from epitype.vault import drafts, locations, vaults
from epitype.vault.lint import Finding

_OLD_CAPTURE_DAYS = 90
_OLD_DRAFT_DAYS = 14
_SPLIT_BYTES = 8 * 1024

Found = Iterator[Observation]


class Section(NamedTuple):
    """A section that is only `for_information` does not count towards the headline."""

    id: int
    title: str
    look: Callable[[Inventory], Found]
    for_information: bool = False


def _described(found: Finding) -> str:
    return f"{found.path}:{found.line}: {found.message}. Fix: {found.fix}."


def _missing_aliases(inventory: Inventory) -> Found:
    for contents in inventory.all_contents():
        if bare := [card for card in contents.current if not card.aliases and card.is_verified]:
            command = inventory.command("aliases", "export", contents.vault.path, "--only-missing")
            yield Observation(
                f"{contents.vault.path}: {plural(len(bare), 'card')} without aliases", command
            )


def _lint(inventory: Inventory) -> Found:
    for contents in inventory.all_contents():
        command = inventory.command("cards", contents.vault.path)
        for card in inventory.timed(contents.cards):
            for found in card_lint.check(card, inventory.now):
                yield Observation(_described(found), command)


def _old_todos(inventory: Inventory) -> Found:
    for contents in inventory.all_contents():
        command = inventory.command("pending", contents.vault.path)
        for todo in todos.overdue(contents.vault.path, contents.current, inventory.now):
            yield Observation(
                f"{todo.path}:{todo.line}: open for {todo.age_days} days: {todo.text}", command
            )


def _drafts(inventory: Inventory, older_than: int | None = None) -> Found:
    for contents in inventory.all_contents():
        command = inventory.command("review", "--vault", contents.vault.path)
        for card in contents.waiting:
            age = inventory.days_since(card.get("captured_at"))
            if older_than is None or age > older_than:
                yield Observation(
                    f'"{excerpt(drafts.words_of(card), 100)}" ({plural(age, "day")} old)', command
                )


def _chains(inventory: Inventory) -> Found:
    for contents in inventory.all_contents():
        for found in contents.chain_findings:
            yield Observation(
                _described(found), inventory.command("decisions", contents.vault.path)
            )


def _old_captures(inventory: Inventory) -> Found:
    for contents in inventory.all_contents():
        for card in contents.captures:
            age = inventory.days_since(card.get("verified_at") or card.get("captured_at"))
            if age > _OLD_CAPTURE_DAYS and not card.get("carried_by"):
                yield Observation(
                    f"{card.path}: {age} days old; does it still hold?", edit_command(card.path)
                )


def _new_cards(inventory: Inventory) -> Found:
    for contents in inventory.all_contents():
        for card in inventory.timed(contents.current):
            stated = (
                card.get("current_decision_at") or card.get("captured_at") or card.get("created")
            )
            if (dates.parse_or_none(stated) or os.path.getmtime(card.path)) >= inventory.since:
                yield Observation(
                    f"{card.path}: {excerpt(card.summary, 80)}",
                    inventory.command("views", contents.vault.path),
                )


def _unregistered(inventory: Inventory) -> Found:
    config, command = inventory.config, inventory.command("vaults", "--resync")
    known = {vault.path for vault in vaults.known(config)}
    for path in locations.project_vaults(locations.projects_root(config)):
        if path not in known and locations.holds_files(path):
            yield Observation(f"{path} is not registered, so the dream does not cover it", command)
    for vault in inventory.vaults:
        if not vault.exists:
            yield Observation(f"{vault.path} is registered but missing", command)


def _to_split(inventory: Inventory) -> Found:
    for contents in inventory.all_contents():
        for card in contents.notes:
            size = len(card.text.encode("utf-8", "replace"))
            if size > _SPLIT_BYTES and not card.has("mixed_reviewed"):
                text = f"{card.path}: {size // 1024} KiB; split it, or add `mixed_reviewed: true`"
                yield Observation(text, edit_command(card.path))


def _size_caps(inventory: Inventory) -> Found:
    data = inventory.config.data
    capped = [
        (os.path.join(vault.path, "MEMORY.md"), data.get("index_cap_bytes"))
        for vault in inventory.vaults
    ]
    capped += [
        (inventory.config.home.expand(str(path)), data.get("core_cap_bytes"))
        for path in list_at(data, "core_files")
    ]
    for path, cap in capped:
        if isinstance(cap, int) and files.size_of(path) > cap:
            yield Observation(
                f"{path}: {files.size_of(path):,} bytes, over its cap of {cap:,}",
                edit_command(path),
            )


def _uncarried_quotes(inventory: Inventory) -> Found:
    for contents in inventory.all_contents():
        quoted = {card.get("owner_quote") for card in contents.cards}
        for card in contents.captures:
            words = drafts.words_of(card)
            if card.kind != "grant" and not card.get("carried_by") and words not in quoted:
                command = inventory.command(
                    "decide", "KEY", excerpt(words, 300), "--vault", contents.vault.path
                )
                if not card.is_verified:
                    command = inventory.command("review", "--vault", contents.vault.path)
                yield Observation(f'"{excerpt(words, 100)}" is no decision yet', command)


def _memory_index(inventory: Inventory) -> Found:
    for contents in inventory.all_contents():
        for found in vault_lint.check_memory_index(contents.vault.path, contents.cards):
            yield Observation(_described(found), edit_command(found.path))


SECTIONS = [
    Section(5, "Decision chains and conflicts", _chains),
    Section(2, "Lint", _lint),
    Section(19, "Notes that recommend what a decision forbids", drift.contradicting_notes),
    Section(4, "Drafts to review", _drafts),
    Section(
        9,
        "Drafts older than two weeks",
        lambda inventory: _drafts(inventory, _OLD_DRAFT_DAYS),
        True,
    ),
    Section(18, "MEMORY.md", _memory_index),
    Section(17, "Dead links", drift.dead_links),
    Section(16, "Near-duplicate cards", duplicates.near_duplicates),
    Section(3, "Old to-dos", _old_todos),
    Section(6, "Captures older than 90 days", _old_captures),
    Section(12, "Quotes that no decision carries", _uncarried_quotes, True),
    Section(10, "Cards to split", _to_split),
    Section(11, "Size caps", _size_caps),
    Section(8, "Unregistered or missing vaults", _unregistered),
    Section(1, "Missing aliases", _missing_aliases, True),
    Section(7, "Recently added or changed cards", _new_cards, True),
]
