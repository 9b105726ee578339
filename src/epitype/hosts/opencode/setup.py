"""OpenCode: one plugin forwards its events, and adds our server and command rules to the config
that it has loaded. So no file of the user's changes."""

from __future__ import annotations

import json
import os

from epitype.base import files, globs, jsonio
from epitype.base.jsonio import Json, list_at
from epitype.base.projects import Project
from epitype.base.text import checksum
from epitype.hosts.setup.ledger import Ledger
from epitype.hosts.setup.plan import Plan
from epitype.hosts.setup.rule_file import ASK, DENY, EDIT, READ, NativeRule, RuleFile
from epitype.hosts.setup.script import ScriptSetup

_RULES = "epitype-rules"
_ABOUT = "Written by `epitype native-rules`. Its plugin adds these to `permission`."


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

    def entries_for(self, rule: NativeRule) -> list[str]:
        return [f"{_key(rule.effect, rule.access)} {form}" for form in _forms(rule)]

    def entries(self) -> set[str]:
        stored = _stored(self.path)
        return {f"{key} {form}" for key in _KEYS for form in list_at(stored, key)}

    def own_entries(self, ledger: Ledger) -> set[str]:
        return self.entries()

    def shown(self, rules: list[NativeRule]) -> list[str]:
        lines = (f"  {entry}" for rule in rules for entry in self.entries_for(rule))
        return [f"{self.path}, for `permission`:", *lines]

    def write(self, plan: Plan, ledger: Ledger, rules: list[NativeRule], no_trailer: bool) -> None:
        document: Json = {"about": _ABOUT, "project": self._checkout, DENY: [], ASK: []}
        for rule in rules:
            document.setdefault(_key(rule.effect, rule.access), []).extend(_forms(rule))
        data = json.dumps(document, indent=2).encode() + b"\n"
        ledger.write_own_file(plan, self.path, data if rules else None)
        folder = os.path.dirname(self.path)
        for path in [each for each in ledger.own_files if os.path.dirname(each) == folder]:
            checkout = jsonio.text_at(_stored(path), "project")
            if checkout and not os.path.isdir(checkout):  # it was moved, or was a worktree
                ledger.write_own_file(plan, path, None)


def _stored(path: str) -> Json | None:
    return jsonio.load_object(files.read_text_if_any(path) or "{}")


def _key(effect: str, access: str) -> str:
    return f"{effect}_{access}" if access else effect


_KEYS = DENY, ASK, _key(DENY, READ), _key(ASK, EDIT)


def _forms(rule: NativeRule) -> list[str]:
    """The host has no way to write a plain `?`."""
    if not rule.access:
        return [] if "?" in rule.pattern else list(map(_form, rule.spellings))
    forms = list(map(_path_forms, rule.spellings))
    return [form for each in forms for form in each] if all(forms) else []


def _path_forms(glob: str) -> list[str]:
    """Its `*` matches a slash too, so none for a glob that this would widen, as `db/*.sql`."""
    segments, forms = globs.segments_of(glob), [""]
    for at, segment in enumerate(segments):
        if segment == "**":
            is_covered = "".join(segments[at + 1 : at + 2]).startswith("*")
            forms += [] if is_covered else [f"{form}*/" for form in forms]
            continue
        inner = segment.removeprefix("*") if segments[at - 1 : at] == ["**"] else segment
        inner = inner if segments[at + 1 :] else inner.removesuffix("*")
        if any(char in inner for char in "*?["):
            return []
        forms = [f"{form}{segment}/" for form in forms]
    return [form[:-1] for form in forms] + [f"{form}*" for form in forms if form[-2:] != "*/"]


def _form(pattern: str) -> str:
    """The host reads a final ` *` as "and any further words, or none", unless it is doubled."""
    if pattern.endswith(" *"):
        return f"{pattern}*"
    return pattern if pattern.endswith("*") else f"{pattern} *"


SETUP = OpenCodeSetup
