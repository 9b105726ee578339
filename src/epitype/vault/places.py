"""Which vault, or which project, a file belongs to."""

import os

from epitype.base import files
from epitype.base.projects import find_checkout
from epitype.base.startup import Iterator
from epitype.vault import locations, vaults
from epitype.vault.vaults import Scope, Vault


def vault_holding(here: Scope, path: str) -> Vault | None:
    root = locations.projects_root(here.config)
    rel = files.relative_to(path, root)
    parts = files.as_stored(root, rel).split("/") if rel else []
    others = [os.path.join(root, *parts[:2])] if parts[1:2] == ["memory"] else []
    others += [other for other in here.config.vaults if files.relative_to(path, other)]
    above, folder, _ = os.path.realpath(path).rpartition(os.sep + locations.VAULT_FOLDER + os.sep)
    if folder and locations.is_team_folder(here.home, team := above + folder[:-1]):
        others.append(team)  # whether or not it is switched on, or exists yet
    candidates = [*here.vaults, *(vaults.vault_at(here.config, each) for each in others)]
    return next((vault for vault in candidates if vault.holds_note(path)), None)


def scopes_around(here: Scope, folder: str) -> Iterator[Scope]:
    """The project that a folder belongs to, then each that encloses it.

    The home folder encloses none, even if it is a repository of dotfiles.
    """
    yield (scope := _scope_holding(here, folder))
    while (above := os.path.dirname(scope.project.checkout)) != scope.project.checkout:
        scope = _scope_holding(here, above)
        if files.relative_to(os.path.realpath(here.home.root), scope.project.checkout) is not None:
            return
        yield scope


def _scope_holding(here: Scope, folder: str) -> Scope:
    """The project that a folder belongs to. Outside git, the nearest with a vault."""
    if checkout := find_checkout(folder):
        is_here = files.relative_to(checkout, here.project.checkout) == ""
        return here if is_here else Scope(here.config, checkout)
    above = folder
    while files.relative_to(above, here.project.checkout) != "":
        if (scope := Scope(here.config, above)).project_vault.exists:
            return scope
        above, name = os.path.split(above)
        if not name:
            return Scope(here.config, folder)
    return here
