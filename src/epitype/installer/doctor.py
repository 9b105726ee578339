"""Doctor: would the hosts run Epitype, and does it work when they do? It repairs nothing."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator

from epitype import hosts
from epitype.base import launch
from epitype.base.config import Config
from epitype.base.jsonio import Json, object_at
from epitype.base.projects import Project
from epitype.hosts import claude
from epitype.hosts.base import EVENTS, Host
from epitype.installer import health, hook_entries, host_files, install, mcp_entries, shims, trust
from epitype.installer.documents import JsonFile, UnusableFile
from epitype.installer.health import FAIL, OK, WARN, Check
from epitype.installer.mcp_entries import TomlFile
from epitype.installer.plan import read_or_none
from epitype.installer.probe import Probe


def examine(config: Config, folder: str, run_hooks: bool = True) -> list[Check]:
    reinstall = f"Run: {launch.command(config, 'install')}"
    if "version" not in config.data:
        return [
            Check(
                FAIL, "not-installed", f"Epitype is not installed in {config.home.root}.", reinstall
            )
        ]
    found: list[Check] = []
    installed = install.installed_hosts(config)
    with tempfile.TemporaryDirectory(prefix="epitype-doctor-") as scratch:
        examiner = _Examiner(config, folder, Probe(scratch) if run_hooks else None, reinstall)
        for host in installed:
            try:
                found += examiner.host(host)
            except UnusableFile as error:
                found.append(
                    Check(
                        FAIL,
                        "host-settings",
                        f"{host.title}: {error.diagnosis}.",
                        "Correct the file.",
                    )
                )
    for host in hosts.every():
        if host not in installed and os.path.isdir(host.detect_folder(config)):
            found.append(
                Check(
                    WARN,
                    "host-not-installed",
                    f"{host.title} is here but has no Epitype hooks.",
                    reinstall,
                )
            )
    if not installed:
        found.append(
            Check(
                FAIL, "no-host", "No host has Epitype's hooks.", f"Start a host once. {reinstall}"
            )
        )
    return found + health.checks(config)


class _Examiner:
    def __init__(self, config: Config, folder: str, probe: Probe | None, reinstall: str) -> None:
        self.config = config
        self.folder = folder
        self.probe = probe
        self.reinstall = reinstall

    def host(self, host: Host) -> list[Check]:
        folder = host.folder(self.config)
        found = list(self._hooks(host, folder))
        if self.config.data.get("mcp"):
            found += self._server(host, folder)
        if read_or_none(host_files.skill_path(folder)) is None:
            found.append(
                Check(WARN, "skill-missing", f"{host.title}: the skill is missing.", self.reinstall)
            )
        if host.name == "claude":
            found += self._claude_switches()
        elif host.name == "codex":
            found += self._codex_trust()
        return found

    def _registered(self, host: Host, folder: str) -> dict[str, list[Json]]:
        if host.hooks_file:
            entries = list(
                hook_entries.entries(JsonFile(os.path.join(folder, host.hooks_file)).data)
            )
            return {
                event: [
                    e.handler for e in entries if e.event == event and (e.is_ours or e.is_published)
                ]
                for event in EVENTS.values()
            }
        home = self.config.home
        intact = read_or_none(host_files.extension_path(folder)) == shims.pi_extension(
            home, bool(self.config.data.get("mcp"))
        )
        return {
            event: [hook_entries.handler_for(home, host, word)] * intact
            for word, event in EVENTS.items()
        }

    def _hooks(self, host: Host, folder: str) -> Iterator[Check]:
        problems: dict[str, list[str]] = {}
        for event, handlers in self._registered(host, folder).items():
            if problem := self._hook_problem(host, event, handlers):
                problems.setdefault(problem, []).append(event)
        for problem, events in problems.items():
            gone = (
                ""
                if os.path.exists(self.config.home.hook_shim)
                else f" The shim {self.config.home.hook_shim} is missing."
            )
            yield Check(
                FAIL,
                "hook",
                f"{host.title}, {', '.join(events)} hook: {problem}.{gone}",
                self.reinstall,
            )
        if not problems:
            proof = "; they recall, refuse a write and block a reply" if self.probe else ""
            yield Check(OK, "hooks", f"{host.title}: all five hooks are registered{proof}")

    def _hook_problem(self, host: Host, event: str, handlers: list[Json]) -> str | None:
        if not handlers:
            return (
                "it is not registered"
                if host.hooks_file
                else "the extension is missing or outdated"
            )
        if len(handlers) > 1:
            return "it is registered more than once"
        return self.probe.hook_problem(host.name, event, handlers[0]) if self.probe else None

    def _server(self, host: Host, folder: str) -> Iterator[Check]:
        if host.name == "claude":
            servers = JsonFile(mcp_entries.claude_file(self.config.home, folder)).data.get(
                "mcpServers"
            )
            argv = mcp_entries.argv_of(object_at(servers, mcp_entries.NAME))
        elif host.name == "codex":
            argv = mcp_entries.argv_of(TomlFile(os.path.join(folder, "config.toml")).server)
        else:
            argv = shims.server_argv(self.config.home, host.name)
        if not argv[0] or mcp_entries.is_foreign({"command": " ".join(argv)}):
            problem: str | None = "it is not registered"
        else:
            problem = self.probe.server_problem(argv) if self.probe else None
        if problem:
            yield Check(FAIL, "mcp", f"{host.title}, MCP server: {problem}.", self.reinstall)
        else:
            yield Check(
                OK,
                "mcp",
                f"{host.title}: the MCP server {'answers' if self.probe else 'is registered'}",
            )

    def _claude_switches(self) -> Iterator[Check]:
        project = Project(self.folder)
        *of_project, of_user = claude.HOST.settings_files(
            self.config, project.start, project.checkout
        )
        user = JsonFile(of_user)
        if type(user.data.get("cleanupPeriodDays", 0)) not in (int, float):
            yield Check(
                FAIL,
                "host-settings",
                f"Claude Code ignores all of {of_user}: cleanupPeriodDays is not a number.",
                "Correct it.",
            )
        for document in (*map(JsonFile, of_project), user):
            if document.data.get("disableAllHooks") is True:
                yield Check(
                    FAIL,
                    "hooks-off",
                    f"{document.path} sets disableAllHooks, so Claude Code runs no hook.",
                    "Remove that setting.",
                )
            if "disableAllHooks" in document.data:
                break

    def _codex_trust(self) -> Iterator[Check]:
        report = trust.check(self.config, self.folder)
        for obstacle in report.obstacles:
            message, _, fix = obstacle.rpartition(". ")
            yield Check(FAIL, "hooks-off", message + ".", fix)
        waiting = {
            event: state
            for event, state in report.states.items()
            if state not in (trust.TRUSTED, trust.MISSING)
        }
        if waiting and not report.obstacles:
            # Straight after install nothing is wrong yet: approval is simply the next step.
            level = WARN if set(waiting.values()) == {trust.UNTRUSTED} else FAIL
            states = ", ".join(f"{event} {state}" for event, state in waiting.items())
            yield Check(
                level, "codex-trust", f"Codex skips these hooks: {states}.", trust.HOW_TO_APPROVE
            )
        elif report.running == len(EVENTS):
            yield Check(OK, "codex-trust", "Codex trusts all five hooks")
