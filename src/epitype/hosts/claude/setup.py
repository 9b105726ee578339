"""Claude Code: hooks in `settings.json`, and the MCP server in `.claude.json`."""

from __future__ import annotations

import glob
import os
import sys
from collections.abc import Iterator

from epitype.base import files, jsonio
from epitype.base.jsonio import Json
from epitype.base.projects import Project
from epitype.hosts import claude
from epitype.hosts.claude.permissions import ClaudePermissions
from epitype.hosts.setup import servers, shims
from epitype.hosts.setup.base import FAIL, Diagnosis
from epitype.hosts.setup.documents import JsonFile
from epitype.hosts.setup.hook_entries import HooksFileSetup
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan

POLICY_FOLDER = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": r"C:\Program Files\ClaudeCode",
}.get(sys.platform, "/etc/claude-code")


class ClaudeSetup(HooksFileSetup):
    hooks_file = "settings.json"
    published_blocks_file = "CLAUDE.md"
    memory_folders = ("memory", "memories")
    projects_folder = "projects"

    def _servers(self, folder: str = "") -> servers.ServerList:
        folder = folder or (self.folder if self.is_named_by_variable else self.home.root)
        path = os.path.join(folder, ".claude.json")
        return servers.ServerList(self, path, {"type": "stdio", "env": {}})

    def handler(self, word: str, windows: bool = shims.WINDOWS) -> Json:
        handler = super().handler(word, windows)
        if windows:  # no shell, so it matters not whether that is Git Bash
            program, *arguments = shims.argv(self.home.hook_shim, word, "claude", windows=True)
            handler.update(command=program, args=arguments)
        return handler

    def register(self, plan: Plan, ledger: Ledger) -> None:
        settings = JsonFile(self.hooks_path)
        self.add_hooks(settings)
        ledger.set_permissions(
            settings, "allow", ([f"mcp__{servers.NAME}"] if self.approves_tools else [])
        )
        self._servers().register(plan, ledger)
        ledger.change_host_file(plan, settings.path, settings.rendered(), "Claude Code hooks")

    def unregister(self, plan: Plan, ledger: Ledger) -> None:
        self.remove_hooks(ledger.opened(self.hooks_path))
        self._servers().unregister(ledger)
        self._servers(self.folder).unregister(ledger)

    def server(self) -> list[str] | None:
        return self._servers().argv()

    def diagnose(self, project: Project) -> Iterator[Diagnosis]:
        user = JsonFile(self.hooks_path)
        if type(user.data.get("cleanupPeriodDays", 0)) not in (int, float):
            message = f"Claude Code ignores all of {user.path}: cleanupPeriodDays is not a number."
            yield Diagnosis(FAIL, "host-settings", message, "Correct it.")
        for switch in ("allowManagedHooksOnly", "disableAllHooks"):
            if policy := self._policy_with(switch):
                message = f"{policy} sets {switch}, so Claude Code runs none of our hooks."
                yield Diagnosis(FAIL, "hooks-off", message, "Ask your administrator to allow them.")
        *of_project, _ = claude.HOST.settings_files(self.config, project.start, project.checkout)
        for document in (*map(JsonFile, of_project), user):
            if document.data.get("disableAllHooks") is True:
                message = f"{document.path} sets disableAllHooks, so Claude Code runs no hook."
                yield Diagnosis(FAIL, "hooks-off", message, "Remove that setting.")
            if "disableAllHooks" in document.data:
                break

    def _policy_with(self, switch: str) -> str | None:
        """The organisation's file that turns `switch` on. The strongest one that sets it counts."""
        drop_ins = os.path.join(glob.escape(POLICY_FOLDER), "managed-settings.d", "*.json")
        for path in (
            self.path("remote-settings.json"),
            *sorted(glob.glob(drop_ins), reverse=True),
            os.path.join(POLICY_FOLDER, "managed-settings.json"),
        ):
            policy = jsonio.load_object(files.read_text_if_any(path) or "{}") or {}
            if switch in policy:
                return path if policy[switch] is True else None
        return None

    def rule_file(self, project: Project | None) -> ClaudePermissions:
        local = project and os.path.join(project.checkout, ".claude", "settings.local.json")
        policy = self._policy_with("allowManagedPermissionRulesOnly")
        return ClaudePermissions(
            local or self.hooks_path, policy, project.checkout if project else ""
        )


SETUP = ClaudeSetup
