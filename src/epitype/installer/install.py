"""The plans for `install`, `uninstall` and `relocate`."""

from __future__ import annotations

import compileall
import importlib.util
import os
import shutil
import sys
from dataclasses import dataclass

from epitype import hosts
from epitype.base import config as settings
from epitype.base import launch, outages
from epitype.base.config import Config
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, object_at
from epitype.events.context import MAX_OUTPUT_BYTES
from epitype.hosts.base import Host
from epitype.installer import host_files, nightly, shims, takeover, vault_list
from epitype.installer.ledger import Ledger
from epitype.installer.plan import Plan
from epitype.rules.rulebook import SLOW_PATTERNS
from epitype.vault import vaults


@dataclass(frozen=True)
class Options:
    """None keeps what an earlier install chose."""

    dream: str | None = None
    at: str | None = None
    mcp: bool | None = None
    approve_tools: bool | None = None


def installed_hosts(config: Config) -> list[Host]:
    return [host for host in hosts.every() if host.name in object_at(config.data, "hosts")]


def install(old: Config, options: Options) -> Plan:
    home, ledger, plan = old.home, Ledger(old.home), Plan()
    config = _new_config(old, options)
    shims.add_to(plan, home, sys.executable, launch.IMPORT_ROOT)
    if takeover.is_published(old):
        plan.back_up(home.config_path)
        takeover.note_reach(plan, old, config)
    vault_list.save(plan, config)
    plan.make_folder(vaults.governance_vault(config).path)
    for host in installed_hosts(config):
        host_files.install(plan, ledger, config, host)
    takeover.clear_away(plan, config)
    was_nightly = ledger.nightly or object_at(old.data, "dream").get("mode") == "nightly"
    ledger.nightly = config.data["dream"]["mode"] == "nightly"
    if ledger.nightly or (was_nightly and nightly.is_available()):
        nightly.set_task(plan, home, config.dream_at if ledger.nightly else None, old.dream_at)
    _precompile(plan, launch.PACKAGE_DIR)
    vault_list.build_indexes(plan, config, config.vaults)
    if not config.data["hosts"]:
        plan.notes.append(
            "No host was found. Start Claude Code, Codex or Pi once, then install again."
        )
    return ledger.ahead_of(plan)


def _new_config(old: Config, options: Options) -> Config:
    home = old.home
    folders = {
        host.name: home.from_environment(host.folder_variable) or host.folder(old)
        for host in hosts.every()
    }
    found = {name: folder for name, folder in folders.items() if os.path.isdir(folder)}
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
        "hosts": found,
        "dream": dream,
        "python": sys.executable,
        "import_root": launch.IMPORT_ROOT,
    }
    same_place = old.data.get("import_root") == launch.IMPORT_ROOT
    data["entry_point"] = launch.running_script() or (
        old.data.get("entry_point") if same_place else None
    )
    config = Config(home, data)
    moved = "claude" in found and found["claude"] != object_at(old.data, "hosts").get("claude")
    earlier = (
        vaults.project_vaults(vaults.projects_root(old))
        if moved and old.data.get("projects_root")
        else []
    )
    data["projects_root"] = (
        os.path.join(found["claude"], "projects") if moved else vaults.projects_root(config)
    )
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


def uninstall(config: Config) -> Plan:
    """Hosts first and the ledger last, so that a second run can finish an interrupted one."""
    home, ledger, plan = config.home, Ledger(config.home), Plan()
    folders = {
        (host, folder)
        for host in hosts.every()
        for folder in (host.folder(config), host.detect_folder(config))
    }
    folders |= {
        (host, os.path.dirname(path))
        for host in hosts.every()
        for path in ledger.originals
        if os.path.basename(path) == host.hooks_file
    }
    host_files.uninstall(
        plan, ledger, config, sorted(folders, key=lambda pair: (pair[0].name, pair[1]))
    )
    if ledger.nightly or object_at(config.data, "dream").get("mode") == "nightly":
        if nightly.is_available():
            nightly.set_task(plan, home, None, config.dream_at)
        else:
            plan.notes.append(
                f"The scheduler is not on PATH. Remove the task marked `{nightly.MARK}` by hand."
            )
    ledger.remove_folders(plan)
    for path in (home.hook_shim, home.launcher, *takeover.old_shims(home), home.config_path):
        plan.write(path, None)
    for name in (SLOW_PATTERNS, outages.SHIM_NOTE):
        plan.write(home.path(name), None)
    if os.path.isdir(home.path("sessions")):
        plan.add(
            f"remove {home.path('sessions')}{os.sep}", lambda: shutil.rmtree(home.path("sessions"))
        )
    plan.remove_folder_if_empty(home.path("hooks"))
    plan.write(ledger.path, None)
    if plan.steps:
        plan.notes.append("Every vault, log and backup was kept.")
    return plan


def relocate(config: Config, target: str) -> Plan:
    """Point the shims at a checkout or package that has moved. No host file changes."""
    vault_list.require_install(config)
    target = os.path.abspath(target)
    candidates = (os.path.join(target, "src"), target, os.path.dirname(target))
    root = next(
        (
            each
            for each in candidates
            if os.path.isfile(os.path.join(each, "epitype", "events", "dispatch.py"))
        ),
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
    shims.add_to(plan, config.home, python, root)
    moved = {"entry_point": None} if root != config.data.get("import_root") else {}
    vault_list.save(
        plan, Config(config.home, {**config.data, "python": python, "import_root": root, **moved})
    )
    _precompile(plan, os.path.join(root, "epitype"))
    return plan
