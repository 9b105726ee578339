"""The team's rules as a commit has them, so that a branch cannot pass by changing a rule."""

from __future__ import annotations

import os

from epitype.base import files, git
from epitype.base.errors import UsageError
from epitype.base.jsonio import Json
from epitype.rules import cache
from epitype.rules.rulebook import Rulebook
from epitype.vault import catalog, locations, scan
from epitype.vault.card import MAX_CARD_BYTES
from epitype.vault.vaults import ADDED, Scope, Vault


def at(scope: Scope, commit: str, with_team: bool) -> Rulebook:
    """Those of the vaults that lie in the checkout. The team's need not be there any more."""
    checkout = scope.project.checkout
    paths = [os.path.realpath(vault.path) for vault in scope.vaults]
    if with_team and locations.may_have_team(scope.home, checkout):
        paths.append(scope.team_path)
    catalogs = []
    for path in dict.fromkeys(paths):
        if (folder := files.relative_to(path, checkout)) is not None:
            vault = Vault(scope.home, path, ADDED, for_project=True)
            catalogs.append(catalog.of_rows(vault, _rows(vault, checkout, f"{commit}:{folder}")))
    return Rulebook(scope.narrowed_to([cards.vault for cards in catalogs]), catalogs)


def _rows(vault: Vault, checkout: str, tree: str) -> dict[str, Json]:
    if git.answer(checkout, "cat-file", "-t", tree) != "tree":
        return {}
    rows = {}
    with git.blob_reader(checkout, MAX_CARD_BYTES) as read:
        for entry in git.names(checkout, "ls-tree", "-rz", tree):
            header, _, rel = entry.partition("\t")
            mode, _, blob = header.split()
            if mode.startswith(git.REGULAR_FILE) and scan.is_card_path(rel):
                if (data := read(blob)) is None:
                    raise UsageError(f"git cannot read {tree}/{rel}. Fetch it, or run git fsck.")
                if row := cache.row_in(vault, rel, files.decode(data)[0]):
                    rows[rel] = row
    return rows
