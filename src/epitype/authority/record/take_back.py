"""Taking back a moved project's vault. It can be run again after a kill at any point."""

from __future__ import annotations

import json
import os

from epitype.authority.record import store
from epitype.base import by_project, files
from epitype.rules import cache
from epitype.rules.model import Decision
from epitype.vault import merge, moved, scan, usage
from epitype.vault.card import Card
from epitype.vault.moved import Stranded
from epitype.vault.vaults import TEAMS, Scope, Vault


def take_back(scope: Scope, left: Stranded) -> int:
    """Make `left` this project's again, beside what it has gained since. Returns how many cards.

    A `Scope` that was made earlier does not see all of the change.
    """
    old, own = left.vault, scope.project_vault
    moved.claim(scope, left)
    own.create()
    _carry_settings(scope, left)
    is_apart = merge.untangle(old.path, own.path)
    with old.lock():
        cards = list(scan.read_cards(old.path))
        _rename_project(old, left.root, scope.project.root)
        if is_apart:
            with own.lock():
                _rename_project(own, left.root, scope.project.root)  # what was brought by hand
                _settle_rivals(scope, old, own)
                merge.move_all(old.path, own.path)
    usage.forget(scope.home, left.root)
    store.publish(scope, own)
    return len(cards)


def _carry_settings(scope: Scope, left: Stranded) -> None:
    home, root, data = scope.home, scope.project.root, scope.config.data
    old_root, consents = left.root, by_project.every(home, TEAMS)
    if left.project_id in consents and scope.project.id not in consents:
        by_project.update(home, TEAMS, scope.project, consents[left.project_id])

    def renamed(path: str) -> str:
        rel = files.relative_to(home.expand(path), old_root)
        return path if rel is None else os.path.normpath(os.path.join(root, rel))

    limits = scope.config.vault_projects
    if any(old_root in roots for roots in limits.values()):
        data["vaults"] = [renamed(path) for path in data.get("vaults", ())]
        data["vault_projects"] = {renamed(v): list(map(renamed, of)) for v, of in limits.items()}
        files.write_atomic(home.config_path, (json.dumps(data, indent=2) + "\n").encode())


def _rename_project(vault: Vault, old_root: str, root: str) -> None:
    for path in merge.paths_in(vault.path):  # drafts too
        if path.lower().endswith(".md") and not os.path.islink(path):
            rel = files.relative_to(path, vault.path) or ""
            if (card := Card.read_if_any(vault.path, rel)) and card.get("project") == old_root:
                vault.update(rel, {"project": root})


def _settle_rivals(scope: Scope, old: Vault, own: Vault) -> None:
    """A rule that was recorded again since the move must not end up in conflict with itself."""
    for key in {rule.key for rule in cache.rules_in(cache.load(own))}:
        rivals = [(rule, v) for v in (old, own) for rule in store.active(scope, v, Decision, key)]
        if len({vault for _, vault in rivals}) > 1:
            winner, _ = max(rivals, key=lambda each: (each[0].is_owners, each[0].starts))
            for rule, vault in rivals:
                if rule.digest != winner.digest:
                    store.mark_superseded(vault, rule, winner.rel)
