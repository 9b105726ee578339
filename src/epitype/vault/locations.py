"""Where vaults lie, and what a path's shape says of one."""

from __future__ import annotations

import os

from epitype import hosts
from epitype.base import files
from epitype.base.config import Config, Home

MEMORY_HOST = hosts.memory_host()
VAULT_FOLDER = ".epitype-vault"  # in a home it is the user-wide vault, in a checkout the team's


def projects_root(config: Config) -> str:
    """The one of the profile in use, unless the config names a folder outside them all."""
    stored = config.path_at("projects_root")
    if stored and stored not in [os.path.join(p, "projects") for p in MEMORY_HOST.profiles(config)]:
        return stored
    folder = MEMORY_HOST.folder(config)
    return (
        os.path.join(folder, "projects")
        if stored or os.path.isdir(folder)
        else config.home.path("projects")
    )


def project_slug(path: str) -> str | None:
    """The slug of a path that has the shape of a project vault."""
    parts = path.rsplit(os.sep, 3)
    return parts[2] if len(parts) == 4 and (parts[1], parts[3]) == ("projects", "memory") else None


def project_vaults(root: str) -> list[str]:
    """The project vaults that exist under a projects root."""
    slugs = sorted(os.listdir(root)) if os.path.isdir(root) else []
    return [path for slug in slugs if os.path.isdir(path := os.path.join(root, slug, "memory"))]


def hosts_memories(config: Config) -> list[str]:
    keeping = (host for host in hosts.every() if host.own_memories)
    return [os.path.join(host.folder(config), host.own_memories) for host in keeping]


def is_hosts_own(config: Config, path: str) -> bool:
    return any(
        os.path.basename(path) == os.path.basename(own)
        and os.path.realpath(path) == os.path.realpath(own)
        for own in hosts_memories(config)
    )


def governance(config: Config) -> str:
    if chosen := config.path_at("governance_vault"):
        return chosen
    fallback = os.path.join(config.home.root, VAULT_FOLDER)
    native = [os.path.join(MEMORY_HOST.folder(config), name) for name in ("memory", "memories")]
    listed = [
        path
        for path in config.vaults
        if project_slug(path) is None and not is_hosts_own(config, path)
    ]
    ledgers = [path for path in listed if os.path.isfile(os.path.join(path, "_WORK_LEDGER.md"))]
    # A fallback that already holds files stays, so that a reinstall strands no page or fact.
    in_use = [fallback] if holds_files(fallback) else []
    candidates = [*ledgers, *listed, *in_use, *filter(holds_files, native), *native]
    return next(filter(os.path.isdir, candidates), fallback)


def holds_files(folder: str) -> bool:
    return any(not name.startswith(".") for name in files.names_in(folder))


def is_team_folder(home: Home, path: str) -> bool:
    """A link is none: in a clone it could lead anywhere."""
    checkout, name = os.path.split(path)
    return name == VAULT_FOLDER and not os.path.islink(path) and may_have_team(home, checkout)


def may_have_team(home: Home, checkout: str) -> bool:
    """In a home, the folder of that name is the user-wide vault."""
    homes = map(os.path.realpath, (home.root, os.path.expanduser("~")))
    return os.path.realpath(checkout) not in homes
