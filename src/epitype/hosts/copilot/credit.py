"""Copilot CLI takes no command rules from a file, only whether it asks for its own trailer."""

from __future__ import annotations

from epitype.hosts.setup.documents import JsonFile, UnusableFile
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan
from epitype.hosts.setup.rule_file import NativeRule, RuleFile


class CopilotSettings(RuleFile):
    trailer = "Co-authored-by: Copilot <noreply@example.com>"

    def write(self, plan: Plan, ledger: Ledger, rules: list[NativeRule], no_trailer: bool) -> None:
        try:
            document = JsonFile(self.path)
        except UnusableFile as error:  # as with a comment, which the host allows
            if no_trailer:
                plan.notes.append(f'{error.diagnosis}. Set "includeCoAuthoredBy": false there.')
            return
        ledger.set_settings(document, {"includeCoAuthoredBy": False} if no_trailer else {})
        ledger.save(plan, document, no_trailer)
