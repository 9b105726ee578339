"""The plans for `install`, `uninstall` and `relocate`."""

from __future__ import annotations

import compileall
import importlib.util
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from epitype import hosts
from epitype.base import config as settings
from epitype.base import launch, outages
from epitype.base.config import Config
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, object_at
from epitype.enforce import git_hooks, native_rules
from epitype.events.context import MAX_OUTPUT_BYTES
from epitype.hosts.base import Host
from epitype.hosts.setup import registry, shims
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan
from epitype.installer import beside_plugin, nightly, takeover, vault_list
from epitype.rules.rulebook import SLOW_PATTERNS
from epitype.vault import locations, vaults


@dataclass(frozen=True)
class Options:
    """None keeps what an earlier install chose."""

    dream: str | None = None
    at: str | None = None
    mcp: bool | None = None
    approve_tools: bool | None = None
    hosts: Sequence[str] = ()  # to install for even if they have no folder yet


def installed_hosts(config: Config) -> list[Host]:
    return [host for host in hosts.every() if host.profiles(config)]


def install(old: Config, options: Options) -> Plan:
    home, ledger, plan = old.home, Ledger(old.home), Plan()
    config = _new_config(old, options)
    ledger.sweep(plan)
    beside_plugin.copy_package(plan, home)
    _write_shims(plan, config)
    if takeover.is_published(old):
        plan.back_up(home.config_path)
        takeover.note_reach(plan, old, config)
    vault_list.save(plan, config)
    plan.make_folder(vaults.governance_vault(config).path)
    for setup in registry.installed(config):
        plan.make_folder(setup.folder)
        for path, data in setup.own_files().items():
            ledger.write_own_file(plan, path, data)
        setup.register(plan, ledger)
    takeover.clear_away(plan, config)
    was_nightly = ledger.nightly or object_at(old.data, "dream").get("mode") == "nightly"
    ledger.nightly = config.data["dream"]["mode"] == "nightly"
    if ledger.nightly or (was_nightly and nightly.is_available()):
        nightly.set_task(plan, home, config.dream_at if ledger.nightly else None, old.dream_at)
    _precompile(plan, launch.PACKAGE_DIR)
    vault_list.build_indexes(plan, config, config.vaults)
    if not config.data["hosts"]:
        titles = ", ".join(host.title for host in hosts.every())
        plan.notes.append(f"No host was found ({titles}). Start one once, or name it with --host.")
    return ledger.ahead_of(plan)


def _write_shims(plan: Plan, config: Config) -> None:
    home = config.home
    scripts = shims.scripts(home, config.data["python"], config.data["import_root"])
    if os.path.exists(for_git := git_hooks.script_path(home)):
        scripts[for_git] = git_hooks.script(config)
    for path in dict.fromkeys([*scripts, *shims.on_disk(home)]):
        plan.write(path, scripts.get(path), mode=0o755)


def _profiles(host: Host, old: Config, is_wanted: bool) -> list[str]:
    """Those installed before that still exist, and the one that the environment names."""
    named = host.named_folder(old.home) or host.folder(old)
    found = _distinct([*host.profiles(old), named])
    return [*found, named] if is_wanted and not os.path.isdir(named) else found


def _distinct(folders: list[str]) -> list[str]:
    """Those that exist, each under the first of its names."""
    by_place: dict[str, str] = {}
    for folder in filter(os.path.isdir, folders):
        by_place.setdefault(os.path.realpath(folder), folder)
    return list(by_place.values())


def _project_roots(config: Config) -> list[str]:
    setups = registry.installed(config)
    return [setup.path(setup.projects_folder) for setup in setups if setup.projects_folder]


def _new_config(old: Config, options: Options) -> Config:
    profiles = {h.name: _profiles(h, old, h.name in options.hosts) for h in hosts.every()}
    found = {name: folders for name, folders in profiles.items() if folders}
    dream = {
        "mode": "piggyback",
        "interval_hours": 24,
        "at": settings.DEFAULT_DREAM_AT,
        **object_at(old.data, "dream"),
    }
    dream["mode"] = options.dream or dream["mode"].strip().lower()
    dream["at"] = clock_time(options.at or str(dream["at"]))
    if options.at and dream["mode"] != "nightly":
        raise EpitypeError("--at sets the time of a nightly dream. Add --dream nightly.")
    chosen = {"mcp": options.mcp, "approve_tools": options.approve_tools}
    data: Json = {
        "version": settings.VERSION,
        "mcp": True,
        "approve_tools": False,
        "budget_bytes": MAX_OUTPUT_BYTES,
        "vault_projects": {},
        **{key: value for key, value in old.data.items() if key != "repo_root"},
        **{key: value for key, value in chosen.items() if value is not None},
        "hosts": {name: folders[0] for name, folders in found.items()},
        "profiles": {name: folders[1:] for name, folders in found.items() if folders[1:]},
        "dream": dream,
        "python": sys.executable,
        "import_root": beside_plugin.import_root(old.home),
    }
    same_place = old.data.get("import_root") == launch.IMPORT_ROOT
    data["entry_point"] = launch.running_script() or (
        old.data.get("entry_point") if same_place else None
    )
    config = Config(old.home, data)
    before, roots = _project_roots(old), _project_roots(config)
    stored = old.path_at("projects_root")
    is_chosen = stored not in (None, *before) and roots[:1] == before[:1]
    data["projects_root"] = roots[0] if roots and not is_chosen else locations.projects_root(config)
    # Whoever has switched to a new folder keeps the decisions in the old one.
    earlier = locations.project_vaults(stored) if stored and set(roots) - set(before) else []
    data["governance_vault"] = vaults.governance_vault(config).path
    listed = old.vaults if "vaults" in old.data else vault_list.discover(config)
    wanted = [*listed, *earlier]
    data["vaults"] = list(
        dict.fromkeys(
            wanted if data["governance_vault"] in wanted else [data["governance_vault"], *wanted]
        )
    )
    return config


def clock_time(text: str) -> str:
    hour, colon, minute = text.strip().partition(":")
    if not (
        colon and hour.isdecimal() and minute.isdecimal() and int(hour) < 24 and int(minute) < 60
    ):
        raise EpitypeError(f"{text!r} is not a time of day. Write it as HH:MM, such as 03:30.")
    return f"{int(hour):02}:{int(minute):02}"


def _precompile(plan: Plan, package: str) -> None:
    """A hook without bytecode takes twice as long."""
    sample = os.path.join(package, "hook.py")

    def apply() -> None:
        compileall.compile_dir(package, quiet=2)

    if os.access(package, os.W_OK) and not os.path.exists(importlib.util.cache_from_source(sample)):
        plan.add(f"precompile {package}", apply)


def uninstall(config: Config, folder: str) -> Plan:
    """Hosts first and the ledger last, so that a second run can finish an interrupted one."""
    home, plan = config.home, Plan()
    ledger = native_rules.ledger_for_uninstall(vaults.Scope(config, folder), plan)
    ledger.sweep(plan)
    for host in hosts.every():
        folders = [*host.profiles(config), host.detect_folder(config)]
        hooks_file = registry.of(host, config, host.folder(config)).hooks_file
        # With a broken config, or from the first release, only the ledger knows a profile.
        folders += [at for at, name in map(os.path.split, ledger.originals) if name == hooks_file]
        for profile in _distinct(folders):
            setup = registry.of(host, config, profile)
            setup.unregister(plan, ledger)
            ledger.own_files = sorted({*ledger.own_files, *setup.own_files()})
    ledger.take_back_the_rest(plan)
    if ledger.nightly or object_at(config.data, "dream").get("mode") == "nightly":
        if nightly.is_available():
            nightly.set_task(plan, home, None, config.dream_at)
        else:
            plan.notes.append(
                f"The scheduler is not on PATH. Remove the task marked `{nightly.MARK}` by hand."
            )
    for path in (*shims.on_disk(home), *takeover.old_shims(home)):
        plan.write(path, None)
    beside_plugin.hand_over_config(plan, config)
    for name in (SLOW_PATTERNS, outages.SHIM_NOTE):
        plan.write(home.path(name), None)
    if os.path.isdir(home.path("sessions")):
        plan.add(
            f"remove {home.path('sessions')}{os.sep}", lambda: shutil.rmtree(home.path("sessions"))
        )
    plan.remove_folder_if_empty(home.path("hooks"))
    beside_plugin.remove_copy(plan, home)
    plan.write(ledger.path, None)
    if plan.steps:
        plan.notes.append("Every memory folder, log and backup was kept.")
    return plan


def relocate(config: Config, target: str) -> Plan:
    """Point the shims at a checkout or package that has moved. No host file changes."""
    vault_list.require_install(config)
    target = os.path.abspath(target)
    candidates = (os.path.join(target, "src"), target, os.path.dirname(target))
    root = next(
        (each for each in candidates if os.path.isfile(os.path.join(each, "epitype", "hook.py"))),
        None,
    )
    if root is None or not os.path.isdir(target):
        raise EpitypeError(
            f"{target} holds no copy of this Epitype. Give the checkout's top folder, "
            "or a site-packages folder."
        )
    plan = Plan()
    recorded = config.path_at("python")
    python = recorded if recorded and os.path.exists(recorded) else sys.executable
    moved = {"entry_point": None} if root != config.data.get("import_root") else {}
    config = Config(config.home, {**config.data, "python": python, "import_root": root, **moved})
    _write_shims(plan, config)
    vault_list.save(plan, config)
    _precompile(plan, os.path.join(root, "epitype"))
    return plan
