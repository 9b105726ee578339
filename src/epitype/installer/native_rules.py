"""`deny_commands` as the hosts' own rules, which do stop a command."""

from __future__ import annotations

import ast
import json
import os
import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass

from epitype import hosts
from epitype.base.errors import EpitypeError
from epitype.base.text import clip
from epitype.installer import trust
from epitype.installer.documents import JsonFile
from epitype.installer.ledger import Ledger
from epitype.installer.mcp_entries import TomlFile
from epitype.installer.plan import Plan
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope

_NOT_IN_A_PREFIX = frozenset("()*;&|<>`$\\\n")


@dataclass(frozen=True)
class Target:
    """The files for one level: user-wide, or this project. None where that host is absent."""

    claude_settings: str | None
    codex_rules: str | None
    commands: dict[str, Rule]

    @property
    def claude_entries(self) -> list[str]:
        return [f"Bash({prefix}:*)" for prefix in self.commands]

    @property
    def codex_text(self) -> str:
        lines = ["# Written by `epitype native-rules`. Change the cards, not this file."]
        for prefix, rule in self.commands.items():
            pattern, why = (
                json.dumps(value, ensure_ascii=False)
                for value in (shlex.split(prefix), clip(f"{rule.key}: {rule.text}", 300))
            )
            lines.append(
                f'prefix_rule(pattern={pattern}, decision="forbidden", justification={why})'
            )
        return "\n".join([*lines, ""])


def targets(scope: Scope, notes: list[str]) -> list[Target]:
    config, project = scope.config, scope.project
    claude, codex = (hosts.get(name).folder(config) for name in ("claude", "codex"))
    has_claude, has_codex = os.path.isdir(claude), os.path.isdir(codex)
    book = Rulebook.load(scope)
    everywhere = Rulebook(scope, [cards for cards in book.catalogs if not cards.vault.for_project])
    user_wide = Target(
        os.path.join(claude, "settings.json") if has_claude else None,
        os.path.join(codex, "rules", "epitype.rules") if has_codex else None,
        _commands(everywhere, False, notes),
    )
    codex_here = os.path.join(project.checkout, ".codex")
    if has_codex and os.path.realpath(codex_here) == os.path.realpath(codex):
        has_codex = False  # in the home folder, the project's rules would be everyone's
        notes.append(
            "This project's folder holds Codex's own, so its rules are left out for Codex."
        )
    local = Target(
        os.path.join(project.checkout, ".claude", "settings.local.json") if has_claude else None,
        os.path.join(codex_here, "rules", "epitype.rules") if has_codex else None,
        _commands(book, True, notes),
    )
    if (
        local.commands
        and has_codex
        and not trust.trusts_project(TomlFile(os.path.join(codex, "config.toml")), project)
    ):
        notes.append(
            "Codex loads a project's rules only if it trusts the project, and it does not trust "
            "this one yet: start `codex` here and say yes. "
            "The rules are never widened to other projects."
        )
    return [user_wide, local]


def _commands(book: Rulebook, local: bool, notes: list[str]) -> dict[str, Rule]:
    commands: dict[str, Rule] = {}
    for rule in (*book.decisions.values(), *book.scars):
        for prefix in (
            rule.entries("deny_commands")
            if book.is_local(rule) == local and rule.is_owners and not rule.warns
            else ()
        ):
            if _is_prefix(prefix):
                commands.setdefault(" ".join(prefix.split()), rule)
            else:
                notes.append(
                    f"Left out {prefix!r} of {rule.path}: a prefix is plain words, "
                    "without shell syntax."
                )
    return commands


def _is_prefix(prefix: str) -> bool:
    try:
        return (
            prefix.isprintable()
            and _NOT_IN_A_PREFIX.isdisjoint(prefix)
            and all(shlex.split(prefix))
        )
    except ValueError:
        return False


def plan_for(scope: Scope, remove: bool) -> Plan:
    plan, ledger = Plan(), Ledger(scope.home)
    for target in targets(scope, [] if remove else plan.notes):
        wanted = bool(target.commands) and not remove
        if target.claude_settings and (wanted or target.claude_settings in ledger.permissions):
            document = JsonFile(target.claude_settings)
            ledger.set_permissions(document, "deny", target.claude_entries if wanted else [])
            if document.rendered() != document.original:
                data = document.rendered() if wanted else ledger.restored(document)
                ledger.change_host_file(plan, document.path, data, "permissions.deny")
        if target.codex_rules:
            if wanted:
                _validate(target.codex_text)
            ledger.write_own_file(
                plan, target.codex_rules, target.codex_text.encode() if wanted else None
            )
    return ledger.ahead_of(plan) if plan.steps else plan


def _validate(text: str) -> None:
    """A rules file with a syntax error keeps Codex from starting at all."""
    ast.parse(text)  # Starlark's syntax is a subset of Python's
    if (program := shutil.which("codex")) is None:
        return
    with tempfile.TemporaryDirectory() as scratch:
        path = os.path.join(scratch, "epitype.rules")
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)
        command = [program, "execpolicy", "check", "--rules", path, "true"]
        done = subprocess.run(
            command,
            env={**os.environ, "CODEX_HOME": scratch},
            capture_output=True,
            timeout=60,
            check=False,
        )
    if done.returncode:
        cause = clip(done.stderr.decode(errors="replace"), 300)
        raise EpitypeError(f"Codex rejects these rules, so nothing was written: {cause}")
