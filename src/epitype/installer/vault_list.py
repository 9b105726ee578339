"""The list of vaults in the config, and their indexes."""

from __future__ import annotations

import json
import os
from functools import partial

from epitype.base import launch, outages
from epitype.base.config import VERSION, Config
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json
from epitype.base.progress import Progress
from epitype.base.projects import Project
from epitype.hosts.setup import registry
from epitype.hosts.setup.plan import Plan
from epitype.rules import cache
from epitype.search import index
from epitype.vault import catalog, locations, scan, usage, vaults
from epitype.vault.vaults import Vault


def discover(config: Config) -> list[str]:
    """The governance vault, and every native vault that holds a card."""
    found = []
    for setup in registry.present(config):
        found += [setup.path(name) for name in setup.memory_folders]
        if setup.projects_folder:
            found += locations.project_vaults(setup.path(setup.projects_folder))
    for root in (locations.projects_root(config), config.home.path("projects")):
        found += locations.project_vaults(root)
    holding = [
        path
        for path in found
        if scan.walk(path)[0] or os.path.isfile(os.path.join(path, "MEMORY.md"))
    ]
    return list(dict.fromkeys([vaults.governance_vault(config).path, *holding]))


def save(plan: Plan, config: Config) -> None:
    text = json.dumps(config.data, indent=2, ensure_ascii=False) + "\n"
    if Config.load(config.home).data != config.data:
        plan.write(config.home.config_path, text.encode("utf-8", "backslashreplace"))


def build_indexes(plan: Plan, config: Config, paths: list[str]) -> None:
    for vault in (vaults.vault_at(config, path) for path in paths):
        if (vault.exists or vault.role == vaults.GOVERNANCE) and index.inspect(
            vault
        ) != index.CURRENT:
            plan.add(f"index {vault.path}", partial(_build, vault))


def _build(vault: Vault) -> None:
    """An index that cannot be built now is no reason to undo an install: the hooks try again."""
    with outages.tolerated(vault.home, f"indexing {vault.path}"), Progress("Indexing") as progress:
        with vault.lock():
            vault.remove_temps()  # of a run that was killed here
        index.build(cache.load(vault), wait=30.0, progress=progress.show)
        catalog.mark_swept(vault)


def require_install(config: Config) -> None:
    if "version" not in config.data:
        raise EpitypeError(
            f"Epitype is not installed in {config.home.root}. Run: "
            f"{launch.command(config, 'install')}"
        )


def _changed(config: Config, changes: Json) -> Plan:
    if not registry.plugins(config, Project(os.getcwd())):
        require_install(config)
    plan, new = Plan(), Config(config.home, {"version": VERSION, **config.data, **changes})
    save(plan, new)
    build_indexes(plan, new, [path for path in new.vaults if path not in config.vaults])
    return plan


def resync(config: Config) -> Plan:
    """Add the native vaults that have appeared and drop those that are gone."""
    paths = list(dict.fromkeys([*filter(os.path.isdir, config.vaults), *discover(config)]))
    limits = {path: roots for path, roots in config.vault_projects.items() if path in paths}
    plan = _changed(config, {"vaults": paths, "vault_projects": limits})
    if not all(map(os.path.isdir, usage.met(config.home))):
        plan.add(
            "forget the memory folders that are gone", lambda: usage.forget_missing(config.home)
        )
    plan.make_folder(vaults.governance_vault(config).path)
    return plan


def add(config: Config, path: str, project: str | None) -> Plan:
    for folder in filter(None, (path, project)):
        if not os.path.isdir(folder):
            raise EpitypeError(
                f"{folder} is not a folder. Check the path; `init` starts a new memory folder."
            )
    path = _listed_as(config, path) or os.path.abspath(path)
    if project and path == vaults.governance_vault(config).path:
        raise EpitypeError(
            f"{path} is the main memory folder, which is always user-wide. Leave out --project."
        )
    limits = config.vault_projects
    if project:
        limits[path] = sorted({*limits.get(path, []), Project(project).root})
    else:
        limits.pop(path, None)
    return _changed(
        config, {"vaults": list(dict.fromkeys([*config.vaults, path])), "vault_projects": limits}
    )


def remove(config: Config, path: str) -> Plan:
    listed = _listed_as(config, path)
    if listed is None:
        raise EpitypeError(
            f"{path} is not a listed memory folder. List them: {launch.command(config, 'vaults')}"
        )
    if listed == vaults.governance_vault(config).path:
        raise EpitypeError(
            f"{path} is the user-wide memory folder. To use another, "
            f'set "governance_vault" in {config.home.config_path}.'
        )
    limits = {vault: roots for vault, roots in config.vault_projects.items() if vault != listed}
    plan = _changed(
        config,
        {"vaults": [each for each in config.vaults if each != listed], "vault_projects": limits},
    )
    plan.notes.append(
        "Its files were kept."
        + (
            " It still applies inside its own project."
            if locations.project_slug(listed) is not None
            else ""
        )
    )
    return plan


def _listed_as(config: Config, path: str) -> str | None:
    return next(
        (each for each in config.vaults if os.path.realpath(each) == os.path.realpath(path)), None
    )
