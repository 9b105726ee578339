"""Doctor: would the hosts run Epitype, and does it work when they do? It repairs nothing."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator

from epitype.base import launch
from epitype.base.config import Config
from epitype.base.jsonio import text_at
from epitype.base.projects import Project
from epitype.enforce import drift
from epitype.hosts.base import EVENTS
from epitype.hosts.setup import registry, shims
from epitype.hosts.setup.base import FAIL, OK, WARN, Diagnosis, Setup
from epitype.hosts.setup.documents import UnusableFile
from epitype.hosts.setup.ledger import OWNERSHIP_MARK
from epitype.hosts.setup.plan import read_or_none
from epitype.hosts.setup.plugin import Plugin
from epitype.installer import beside_plugin, health
from epitype.installer.probe import Probe
from epitype.vault.vaults import Scope


def examine(config: Config, folder: str, run_hooks: bool = True) -> list[Diagnosis]:
    reinstall = _reinstall(config)
    project = Project(folder)
    plugins = registry.plugins(config, project)
    if "version" not in config.data and not plugins:
        message = f"Epitype is not installed in {config.home.root}."
        return [Diagnosis(FAIL, "not-installed", message, reinstall)]
    found = [plugin.standing() for plugin in plugins]
    installed = registry.enforcing(config, project)
    with tempfile.TemporaryDirectory(prefix="epitype-doctor-") as scratch:
        probe = Probe(scratch) if run_hooks else None
        for setup in installed:
            try:
                found += list(_host(setup, project, probe))
            except UnusableFile as error:
                message = f"{setup.title}: {error.diagnosis}."
                found.append(Diagnosis(FAIL, "host-settings", message, "Correct the file."))
    for setup in registry.present(config):
        if not setup.host.profiles(config) and setup.host not in [each.host for each in plugins]:
            message = f"{setup.title} is here but has no Epitype hooks."
            found.append(Diagnosis(WARN, "host-not-installed", message, reinstall))
    if not (installed or plugins):
        fix = f"Start a host once. {reinstall}"
        found.append(Diagnosis(FAIL, "no-host", "No host has Epitype's hooks.", fix))
    python, root = (text_at(config.data, key) for key in ("python", "import_root"))
    found += _outdated(config, _older(shims.scripts(config.home, python, root)))
    if root == beside_plugin.import_root(config.home) and beside_plugin.is_behind(config.home):
        found += _outdated(config, [root])
    scope = Scope(config, folder)
    return [*found, *drift.checks(scope), *health.checks(scope)]


def _reinstall(config: Config) -> str:
    return f"Run: {launch.command(config, 'install')}"


def _host(setup: Setup, project: Project, probe: Probe | None) -> Iterator[Diagnosis]:
    yield from _hooks(setup, probe)
    if setup.with_tools:
        yield _server(setup, probe)
    own_files = setup.own_files()
    if read_or_none(setup.skill_path) is None:
        message = f"{setup.title}: the skill is missing."
        yield Diagnosis(WARN, "skill-missing", message, setup.repair)
    yield from _outdated(setup.config, [*_older(own_files), *setup.outdated()])
    yield from setup.diagnose(project)


def _older(wanted: dict[str, bytes]) -> list[str]:
    stored = {path: read_or_none(path) or b"" for path in wanted}
    return [path for path, data in stored.items() if OWNERSHIP_MARK in data != wanted[path]]


def _outdated(config: Config, names: list[str]) -> list[Diagnosis]:
    message = f"Not as this version writes it: {', '.join(names)}."
    return [Diagnosis(WARN, "outdated", message, _reinstall(config))] if names else []


def _hooks(setup: Setup, probe: Probe | None) -> Iterator[Diagnosis]:
    problems: dict[str, list[str]] = {}
    for event in EVENTS.values():
        if problem := _hook_problem(setup, event, probe):
            problems.setdefault(problem, []).append(event)
    shim = setup.home.hook_shim
    is_gone = not (isinstance(setup, Plugin) or os.path.exists(shim))
    gone = f" The script {shim} is missing." if is_gone else ""
    for problem, events in problems.items():
        message = f"{setup.title}, {', '.join(events)} hook: {problem}.{gone}"
        yield Diagnosis(FAIL, "hook", message, setup.repair)
    if not problems:
        proof = "; they recall, refuse a write and block a reply" if probe else ""
        yield Diagnosis(OK, "hooks", f"{setup.title}: all five hooks are registered{proof}")


def _hook_problem(setup: Setup, event: str, probe: Probe | None) -> str | None:
    handlers = setup.handlers(event)
    if len(handlers) != 1:
        return "it is registered more than once" if handlers else "it is not registered"
    return probe.hook_problem(setup, event, handlers[0]) if probe else None


def _server(setup: Setup, probe: Probe | None) -> Diagnosis:
    argv = setup.server()
    if problem := (probe and probe.server_problem(argv)) if argv else "it is not registered":
        message = f"{setup.title}, MCP server: {problem}."
        return Diagnosis(FAIL, "mcp", message, setup.repair)
    state = "answers" if probe else "is registered"
    return Diagnosis(OK, "mcp", f"{setup.title}: the MCP server {state}")
