"""Rules about commands and files as Claude Code's `permissions.deny` and `permissions.ask`."""

from __future__ import annotations

from epitype.base import globs
from epitype.base.jsonio import list_at
from epitype.hosts.setup.documents import JsonFile
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan
from epitype.hosts.setup.rule_file import ASK, DENY, NativeRule, RuleFile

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


def _path_forms(glob: str, checkout: str) -> list[str]:
    """The host counts from where it was started, so a subfolder needs the absolute path too."""
    path = "/".join(segments := globs.segments_of(glob))
    is_anywhere = segments[:1] == ["**"] and not segments[2:]
    if not checkout:  # a leading slash would stand for the folder of the user's settings
        return [segments[-1]] if is_anywhere else [path] if segments[1:] else []
    root = checkout.replace("\\", "/")
    root = f"/{root[0].lower()}{root[2:]}" if root[1:2] == ":" else root
    root = "".join(f"\\{char}" if char in "*[]" else char for char in root)
    return [segments[-1] if is_anywhere else f"/{path}", f"/{root}/{path}"]


def _listed(rules: list[NativeRule], effect: str, checkout: str) -> list[str]:
    own = [rule for rule in rules if rule.effect == effect]
    spellings = (each for rule in own if not rule.access for each in rule.spellings)
    forms = dict.fromkeys(form for each in spellings for form in _forms(each))
    listed = [f"{tool}({form})" for tool in _SHELLS for form in forms]
    for rule in (rule for rule in own if rule.access):
        if all(paths := [_path_forms(each, checkout) for each in rule.spellings]):
            listed += (f"{rule.access.title()}({form})" for each in paths for form in each)
    return list(dict.fromkeys(listed))


class ClaudePermissions(RuleFile):
    trailer = "Co-Authored-By: Claude <noreply@example.com>"

    def __init__(self, path: str, policy: str | None, checkout: str) -> None:
        super().__init__(path)
        self._checkout = checkout
        self._policy = policy

    def entries_for(self, rule: NativeRule) -> list[str]:
        return [f"{rule.effect} {entry}" for entry in _listed([rule], rule.effect, self._checkout)]

    def entries(self) -> set[str]:
        return _entries_in(JsonFile(self.path).data.get("permissions"))

    def own_entries(self, ledger: Ledger) -> set[str]:
        recorded = _entries_in(ledger.permissions.get(self.path))
        return recorded and recorded & self.entries()

    def shown(self, rules: list[NativeRule]) -> list[str]:
        lines = []
        for effect in (DENY, ASK):
            if entries := _listed(rules, effect, self._checkout):
                lines += [f"{self.path}, permissions.{effect}:", *(f"  {e}" for e in entries)]
        return lines

    def write(self, plan: Plan, ledger: Ledger, rules: list[NativeRule], no_trailer: bool) -> None:
        document = JsonFile(self.path)
        for effect in (DENY, ASK):
            ledger.set_permissions(document, effect, _listed(rules, effect, self._checkout))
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
