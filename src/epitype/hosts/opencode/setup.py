"""OpenCode: one plugin forwards its events, and adds our server and command rules to the config
that it has loaded. So no file of the user's changes."""

from __future__ import annotations

import json

from epitype.base import files, jsonio
from epitype.base.jsonio import Json, list_at
from epitype.base.projects import Project
from epitype.base.text import checksum
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan
from epitype.hosts.setup.rule_file import ASK, DENY, CommandRule, RuleFile
from epitype.hosts.setup.script import ScriptSetup

_RULES = "epitype-rules"
_ABOUT = "Written by `epitype native-rules`. Its plugin adds these to permission.bash."


class OpenCodeSetup(ScriptSetup):
    own_part = "opencode-plugin.js"
    scripts_folder = "plugins"

    def values(self) -> Json:
        return {**super().values(), "rules": self.path(_RULES)}

    def rule_file(self, project: Project | None) -> RuleFile:
        name = f"{checksum(project.checkout):x}" if project else "everywhere"
        return OpenCodePermissions(
            self.path(_RULES, f"{name}.json"), project.checkout if project else ""
        )


class OpenCodePermissions(RuleFile):
    def __init__(self, path: str, checkout: str) -> None:
        super().__init__(path)
        self._checkout = checkout

    def entries_for(self, rule: CommandRule) -> list[str]:
        """The host has no way to write a plain `?`."""
        return [] if "?" in rule.pattern else [f"{rule.effect} {_form(s)}" for s in rule.spellings]

    def entries(self) -> set[str]:
        stored = jsonio.load_object(files.read_text_if_any(self.path) or "{}")
        return {f"{effect} {form}" for effect in (DENY, ASK) for form in list_at(stored, effect)}

    def own_entries(self, ledger: Ledger) -> set[str]:
        return self.entries()

    def shown(self, rules: list[CommandRule]) -> list[str]:
        lines = (f"  {entry}" for rule in rules for entry in self.entries_for(rule))
        return [f"{self.path}, for permission.bash:", *lines]

    def write(self, plan: Plan, ledger: Ledger, rules: list[CommandRule], no_trailer: bool) -> None:
        document: Json = {"about": _ABOUT, "project": self._checkout, DENY: [], ASK: []}
        for rule in rules:
            document[rule.effect] += map(_form, rule.spellings)
        data = json.dumps(document, indent=2).encode() + b"\n"
        ledger.write_own_file(plan, self.path, data if rules else None)


def _form(pattern: str) -> str:
    """The host reads a final ` *` as "and any further words, or none", unless it is doubled."""
    if pattern.endswith(" *"):
        return f"{pattern}*"
    return pattern if pattern.endswith("*") else f"{pattern} *"


SETUP = OpenCodeSetup
