"""Command rules as Codex's prefix rules, in a file of our own. They have no wildcard."""

from __future__ import annotations

import ast
import json
import os
import shutil
import subprocess
import tempfile

from epitype.base import files
from epitype.base.errors import EpitypeError
from epitype.base.projects import Project
from epitype.base.text import clip
from epitype.hosts.codex.settings import TomlFile
from epitype.hosts.setup.ledger import OWNERSHIP_MARK, Ledger
from epitype.hosts.setup.plan import Plan, read_or_none
from epitype.hosts.setup.rule_file import ASK, DENY, NativeRule, RuleFile

_HEADING = "# Written by `epitype native-rules`. Change the cards, not this file."
_DECISIONS = {DENY: "forbidden", ASK: "prompt"}
_WHY = ", justification="


class PrefixRules(RuleFile):
    def __init__(self, path: str, settings_path: str, project: Project | None) -> None:
        super().__init__(path)
        self._settings_path = settings_path
        self._project = project

    def entries_for(self, rule: NativeRule) -> list[str]:
        """It does not look inside a command that sets a variable.

        It takes rules about files only as a profile, which would replace the person's sandbox.
        """
        if rule.access or "*" in rule.spellings[0] or "=" in rule.words[0]:
            return []
        prefixes = [rule.words, *(each.split() for each in rule.spellings[1:] if "*" not in each)]
        decision = _DECISIONS[rule.effect]
        return [f'prefix_rule(pattern={_literal(each)}, decision="{decision}"' for each in prefixes]

    def entries(self) -> set[str]:
        lines = (files.read_text_if_any(self.path) or "").split("\n")
        return {line.partition(_WHY)[0] for line in lines if line.startswith("prefix_rule(")}

    def own_entries(self, ledger: Ledger) -> set[str]:
        """A file that came with a clone was not applied by this person."""
        is_ours = self.path in ledger.own_files
        return self.entries() if is_ours and OWNERSHIP_MARK in self._stored() else set()

    def _stored(self) -> bytes:
        return read_or_none(self.path) or b""

    def _lines(self, rules: list[NativeRule]) -> list[str]:
        whys = {entry: rule.why for rule in rules for entry in self.entries_for(rule)}
        return [f"{entry}{_WHY}{_literal(clip(why, 300))})" for entry, why in whys.items()]

    def shown(self, rules: list[NativeRule]) -> list[str]:
        return [f"{self.path}:", *(f"  {line}" for line in self._lines(rules))]

    def write(self, plan: Plan, ledger: Ledger, rules: list[NativeRule], no_trailer: bool) -> None:
        data = "\n".join([_HEADING, *self._lines(rules), ""]).encode("utf-8", "replace")
        if rules and data != self._stored():
            _validate(data)
        ledger.write_own_file(plan, self.path, data if rules else None)

    def obstacle(self) -> str:
        if not self._project or TomlFile(self._settings_path).trusts(self._project):
            return ""
        return (
            "Codex loads a project's rules only if it trusts the project, and it does not trust "
            "this one yet: start `codex` here and say yes. "
            "The rules are never widened to other projects."
        )


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _validate(data: bytes) -> None:
    """A rules file with a syntax error keeps Codex from starting at all."""
    ast.parse(data)  # Starlark's syntax is a subset of Python's
    if (program := shutil.which("codex")) is None:
        return
    with tempfile.TemporaryDirectory() as scratch:
        path = os.path.join(scratch, "epitype.rules")
        files.write_atomic(path, data, durable=False)
        done = subprocess.run(
            [program, "execpolicy", "check", "--rules", path, "true"],
            env={**os.environ, "CODEX_HOME": scratch},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=60,
            check=False,
        )
    if done.returncode:
        cause = clip(done.stderr.decode(errors="replace"), 300)
        raise EpitypeError(f"Codex rejects these rules, so nothing was written: {cause}")
