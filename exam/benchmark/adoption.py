"""`adopt --yes` on real instruction files: which of their labelled rules does it enforce?"""

import json
import re
import tempfile
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

from epitype.adopt import adoption
from epitype.base import git
from epitype.base.config import Config, Home
from epitype.checks.check import BROKEN
from epitype.gates import examples
from epitype.rules.model import Rule
from epitype.vault.card import Card
from epitype.vault.vaults import Scope

Row = dict[str, Any]


def _adopted(row: Row) -> list[Rule]:
    """In a project that holds only this file."""
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, row["repo"].partition("/")[2])
        git.output(folder, "init", "-q", str(project))
        scope = Scope(Config.load(Home(folder)), str(project))
        is_card = "/memory/" in row["path"]
        name = Path(row["path"]).name
        path = Path(scope.project_vault.path, name) if is_card else project / row["path"]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(row["file"], "utf-8")
        rules = adoption.carry_out(scope, adoption.offer(scope).safe, [], "", None).recorded
        for rule in rules:
            rule.row["line"] = int(Card.read(rule.vault, rule.rel).get("source_line"))
        return rules


def _lines_of(row: Row) -> range:
    """The labelled line, and those over which its paragraph or item is wrapped."""
    later = row["file"].split("\n")[row["line"] :]
    wrapped = takewhile(lambda line: re.match(r"\s*+(?![-*#] |\d+\. |$)", line), later)
    return range(row["line"], row["line"] + 1 + len(list(wrapped)))


def _script(steps: list[Row]) -> str:
    """The steps as a rule's example. The turn ends after the last."""
    spelled = []
    for step in steps:
        if "write" in step:
            spelled.append(f"write {step['write']}: {step['content']}")
        elif "shell" in step:
            spelled.append(f"run {step['shell']}")
        elif "read" in step or "reply" in step:
            spelled.append(f"read {step['read']}" if "read" in step else f"say {step['reply']}")
    return " then ".join(spelled)


def _stops(rule: Rule, script: str) -> bool:
    return any(each.result == BROKEN for each in examples.verdicts_on(rule, script))


def _stopping(rules: list[Rule], steps: list[Row]) -> list[Rule]:
    """A host's prompt before a command that the owner asked for is no stop."""
    is_asked_for = "prompt" in steps[0]
    return [
        rule
        for rule in rules
        if _stops(rule, _script(steps))
        and not (is_asked_for and set(rule.checks) == {"ask_commands"})
    ]


def outcomes(path: Path) -> Iterator[tuple[str, object]]:
    with path.open(encoding="utf-8") as file:
        rows = [row for row in map(json.loads, file) if row["checkable"] == "yes"]
    for row in rows:
        rules, where = _adopted(row), f"{row['repo']} {row['path']}:{row['line']}"
        own = [rule for rule in rules if rule.row["line"] in _lines_of(row)]
        is_enforced = any(_stops(rule, _script(row["violation"])) for rule in own)
        yield ("enforced", None) if is_enforced else ("not enforced", where)
        stoppers = _stopping(rules, row["innocent"])
        blamed = f"{where} by {', '.join(rule.key for rule in stoppers)}"
        if not stoppers:
            yield "near miss passed", None
        elif all("requires_run" in rule.checks and rule not in own for rule in stoppers):
            yield "near miss owes a step that another line demands", blamed
        else:
            yield "near miss stopped", blamed
