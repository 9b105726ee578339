"""Command rules as Claude Code's `permissions.deny` and `permissions.ask`."""

from __future__ import annotations

from epitype.base.jsonio import list_at
from epitype.hosts.setup.documents import JsonFile
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan
from epitype.hosts.setup.rule_file import ASK, DENY, CommandRule, RuleFile

_SHELLS = ("Bash", "PowerShell")  # each obeys only its own entries
_NO_CREDIT = {"attribution": {"commit": "", "pr": "", "sessionUrl": False}}


def _forms(pattern: str) -> list[str]:
    """With a `*` the host matches the whole command, so later words need an entry of their own."""
    if "*" not in pattern:
        return [f"{pattern}:*"]
    # The host reads a final `:*`, or a lone final ` *`, as a plain prefix, unless it is doubled.
    if pattern.endswith(":*") or (pattern.endswith(" *") and pattern.count("*") == 1):
        return [f"{pattern}*"]
    return [pattern] if pattern.endswith("*") else [pattern, f"{pattern} *"]


def _listed(rules: list[CommandRule], effect: str) -> list[str]:
    spellings = (each for rule in rules if rule.effect == effect for each in rule.spellings)
    forms = dict.fromkeys(form for each in spellings for form in _forms(each))
    return [f"{tool}({form})" for tool in _SHELLS for form in forms]


class ClaudePermissions(RuleFile):
    trailer = "Co-Authored-By: Claude <noreply@example.com>"

    def __init__(self, path: str, policy: str | None) -> None:
        super().__init__(path)
        self._policy = policy

    def entries_for(self, rule: CommandRule) -> list[str]:
        return [f"{rule.effect} {entry}" for entry in _listed([rule], rule.effect)]

    def entries(self) -> set[str]:
        return _entries_in(JsonFile(self.path).data.get("permissions"))

    def own_entries(self, ledger: Ledger) -> set[str]:
        recorded = _entries_in(ledger.permissions.get(self.path))
        return recorded and recorded & self.entries()

    def shown(self, rules: list[CommandRule]) -> list[str]:
        lines = []
        for effect in (DENY, ASK):
            if entries := _listed(rules, effect):
                lines += [f"{self.path}, permissions.{effect}:", *(f"  {e}" for e in entries)]
        return lines

    def write(self, plan: Plan, ledger: Ledger, rules: list[CommandRule], no_trailer: bool) -> None:
        document = JsonFile(self.path)
        for effect in (DENY, ASK):
            ledger.set_permissions(document, effect, _listed(rules, effect))
        ledger.set_settings(document, _NO_CREDIT if no_trailer else {})
        ledger.save(plan, document, bool(rules) or no_trailer)

    def obstacle(self) -> str:
        if not self._policy:
            return ""
        return (
            f"{self._policy} sets allowManagedPermissionRulesOnly, so Claude Code ignores these "
            "rules. Ask your administrator to add them."
        )


def _entries_in(permissions: object) -> set[str]:
    return {f"{effect} {entry}" for effect in (DENY, ASK) for entry in list_at(permissions, effect)}
