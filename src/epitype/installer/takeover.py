"""Taking over from an install of the `epitype` package on PyPI (1.3.0 to 1.9.2)."""

from __future__ import annotations

import os
import re
import time

from epitype.base.config import Config, Home
from epitype.hosts.setup import registry
from epitype.hosts.setup.hook_entries import PUBLISHED_SHIMS
from epitype.hosts.setup.plan import Plan, read_or_none
from epitype.language import patterns
from epitype.rules.from_card import rule_of
from epitype.rules.model import Rule
from epitype.vault import locations, scan, vaults

_GENERATED_BLOCK = re.compile(
    rb"(?:\r?\n)?<!-- EPITYPE (RULES|INDEX) BEGIN\b.*?<!-- EPITYPE \1 END -->(?:\r?\n)?", re.DOTALL
)
_INERT_SHIM = (
    b"# Written by `epitype install`. Empty, so that a session that is still open does not fail.\n"
)
_OLD_LIMIT = 30


def is_published(config: Config) -> bool:
    return config.installed and "version" not in config.data


def old_shims(home: Home) -> list[str]:
    paths = (home.path("hooks", f"{name}.py") for name in PUBLISHED_SHIMS)
    return [path for path in paths if os.path.exists(path)]


def clear_away(plan: Plan, config: Config) -> None:
    """Python exits 2 for a missing script, and that blocks a host: so its shims are emptied."""
    for path in old_shims(config.home):
        plan.write(path, _INERT_SHIM, "the published package's shim, emptied")
    for setup in registry.installed(config):
        if not setup.published_blocks_file:
            continue
        path = setup.path(setup.published_blocks_file)
        before = read_or_none(path) or b""
        if (after := _GENERATED_BLOCK.sub(b"", before)) != before:
            plan.back_up(path)
            plan.write(path, after, "without the published package's generated blocks")
            plan.notes.append(
                f"Nothing would update the generated blocks in {path} now. "
                "`core-gen` writes your rule cards to a file."
            )


def note_reach(plan: Plan, old: Config, new: Config) -> None:
    listed = [path for path in old.vaults if os.path.isdir(path)]
    ledgers = [path for path in listed if os.path.isfile(os.path.join(path, "_WORK_LEDGER.md"))]
    old_governance = next(iter(ledgers + listed), None)
    only_noted = os.path.exists(old.home.path("host_sync_state.json"))  # 1.9 never blocks
    changes = []
    for path in dict.fromkeys(listed + new.vaults):
        cards = [
            card
            for card in scan.read_cards(path)
            if card.kind == "decision" and card.status == "active"
        ]
        for position, rule in enumerate(filter(None, map(rule_of, cards))):
            reasons = _scope_change(new, path, old_governance) + _rule_changes(
                rule, only_noted, position
            )
            changes += [f"  {rule.key} ({rule.path}): {'; '.join(reasons)}"] if reasons else []
        for card in scan.read_cards(path) if only_noted else ():
            if card.kind != "decision" and card.items("forbidden"):
                changes.append(
                    f"  {card.path}: `forbidden` now needs a decision; record one with `decide`"
                )
    if old_governance and locations.project_slug(old_governance):
        plan.notes.append(
            f"Its log of blocked replies stays in {old_governance}; "
            "read it with `gates` and that path."
        )
    heading = "Took over from the published epitype package. "
    plan.notes.append(
        "\n".join([heading + "The reach of these decisions changes:", *changes])
        if changes
        else heading + "No decision's reach changes."
    )


def _scope_change(new: Config, path: str, old_governance: str | None) -> list[str]:
    vault = vaults.vault_at(new, path)
    if vault.is_kept_by_host:
        return (
            ["no longer governs, as the host rewrites that folder"]
            if path == old_governance
            else []
        )
    if vault.for_project:
        return (
            ["now applies to its own project only, not everywhere"]
            if path == old_governance
            else []
        )
    return ["now governs everywhere, where it was only recalled"] if path != old_governance else []


def _rule_changes(rule: Rule, only_noted: bool, position: int) -> list[str]:
    if not rule.in_effect(time.time()):
        return ["no longer governs: it is unverified, expired or dated ahead"]
    changes = {
        "now warns instead of blocking": rule.warns and not only_noted,
        "now blocks, where it only left a note": only_noted and not rule.warns,
        "now governs, past the old limit of 30 a vault": position >= _OLD_LIMIT and not only_noted,
        "a use inside a quoted string now counts in writes": bool(rule.rejected) and not only_noted,
        "its plain terms now match whole words in any letter case": any(
            map(patterns.is_plain, rule.entries("forbidden"))
        ),
    }
    return [change for change, applies in changes.items() if applies]
