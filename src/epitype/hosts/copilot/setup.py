"""Copilot CLI: a hooks file and an instructions file of our own, and an entry among its servers.

It takes command rules only as flags, so there are none to write.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator

from epitype.base import files
from epitype.base.jsonio import Json, list_at, text_at
from epitype.base.projects import Project
from epitype.hosts.base import EVENTS
from epitype.hosts.copilot.credit import CopilotSettings
from epitype.hosts.setup import servers, shims
from epitype.hosts.setup.base import FAIL, Diagnosis, Setup
from epitype.hosts.setup.documents import JsonFile
from epitype.hosts.setup.hook_entries import TIMEOUT_SECONDS
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan

_MARK = "Written by `epitype install`."
_HOOKS = ("hooks", "epitype.json")
_INSTRUCTIONS = ("instructions", "epitype.instructions.md")
_HOOKS_OFF = re.compile(r'^(?!\s*//).*"disableAllHooks"\s*:\s*true', re.MULTILINE)


class CopilotSetup(Setup):
    hooks_file = "mcp-config.json"

    @property
    def _servers(self) -> servers.ServerList:
        defaults = {"type": "local", "tools": ["*"]}
        return servers.ServerList(self, self.path(self.hooks_file), defaults)

    def handler(self, word: str, windows: bool = shims.WINDOWS) -> Json:
        """The host denies a tool whose hook fails, so this succeeds even if the shim is gone."""
        command = shims.command_line(self.home.hook_shim, word, self.host.name, windows=windows)
        return {
            "type": "command",
            **({"matcher": self.host.tool_matcher} if word == "pre-tool-use" else {}),
            "powershell" if windows else "bash": f"{command}; exit 0",
            "timeoutSec": TIMEOUT_SECONDS,
        }

    def own_files(self) -> dict[str, bytes]:
        hooks = {event: [self.handler(word)] for word, event in EVENTS.items()}
        text = json.dumps({"version": 1, "description": _MARK, "hooks": hooks}, indent=2)
        own = {**super().own_files(), self.path(*_HOOKS): f"{text}\n".encode()}
        if self.with_tools:  # it keeps a server's own instructions from the model
            own[self.path(*_INSTRUCTIONS)] = f"<!-- {_MARK} -->\n{servers.INSTRUCTIONS}\n".encode()
        return own

    def register(self, plan: Plan, ledger: Ledger) -> None:
        self._servers.register(plan, ledger)
        if not self.with_tools:
            ledger.write_own_file(plan, self.path(*_INSTRUCTIONS), None)

    def unregister(self, plan: Plan, ledger: Ledger) -> None:
        self._servers.unregister(ledger)

    def handlers(self, event: str) -> list[Json]:
        listed = list_at(JsonFile(self.path(*_HOOKS)).data.get("hooks"), event)
        if shims.WINDOWS:
            lines = (text_at(each, "powershell") for each in listed)
            return [{"command": "powershell", "args": ["-NoProfile", "-c", it]} for it in lines]
        return [{"command": text_at(each, "bash")} for each in listed]

    def server(self) -> list[str] | None:
        return self._servers.argv()

    def diagnose(self, project: Project) -> Iterator[Diagnosis]:
        of_project = os.path.join(project.checkout, ".github", "copilot", "settings")
        for path in (self.path("settings.json"), f"{of_project}.json", f"{of_project}.local.json"):
            if _HOOKS_OFF.search(files.read_text_if_any(path) or ""):  # it may have comments
                message = f"{path} sets disableAllHooks, so Copilot CLI runs no hook."
                yield Diagnosis(FAIL, "hooks-off", message, "Remove that setting.")

    def rule_file(self, project: Project | None) -> CopilotSettings | None:
        """It ignores that setting in a project's own files."""
        return None if project else CopilotSettings(self.path("settings.json"))


SETUP = CopilotSetup
