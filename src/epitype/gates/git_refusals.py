"""How a refusal by one of git's hooks reads, so that Stop can find it in a command's output."""

from __future__ import annotations

from epitype.base import dates
from epitype.base.startup import TYPE_CHECKING, Sequence
from epitype.base.text import clip
from epitype.gates import log
from epitype.hosts.steps import Command, Step

if TYPE_CHECKING:
    from epitype.hosts.base import Event
    from epitype.rules.model import Rule
    from epitype.rules.rulebook import Rulebook

OPENING = "Epitype refused this"


def against(rule: Rule) -> str:
    return f"against the rule {clip(rule.key, 100)}:"


def log_missing(book: Rulebook, event: Event, steps: Sequence[Step]) -> list[str]:
    """In a sandbox the hook cannot write the log. Returns the rule's key for each refusal."""
    commands = [step for step in steps if isinstance(step, Command) and "git" in step.text]
    refused = [step for step in commands if OPENING in step.output]
    if not (refused and (since := dates.of_utc_stamp(refused[0].timestamp))):
        return []
    lines = [line for step in refused for line in step.output.split("\n") if OPENING in line]
    for rule in book.decisions.values():
        if count := sum(against(rule) in line for line in lines):
            rows = log.read(log.paths_of(vault := book.vault_of(rule)))[0]
            recent = [r for r in rows if r["kind"] == "git_block" and r["moment"] >= int(since)]
            for _ in range(count - sum(row.get("decision") == rule.key for row in recent)):
                log.record(
                    vault, event, "git_block", next(iter(rule.checks)), "", decision=rule.key
                )
    return [r.key for r in book.decisions.values() for line in lines if against(r) in line]
