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


def is_logged(book: Rulebook, rule: Rule, step: Step) -> bool:
    """Whether a hook refused something while the step ran, which `2>/dev/null` hides."""
    start, end = map(dates.of_utc_stamp, (step.timestamp, step.ended))
    return bool(start and end and any(at <= end for at in _logged(book, rule, start)))


def _logged(book: Rulebook, rule: Rule, since: float) -> list[float]:
    rows = log.read(log.paths_of(book.vault_of(rule)))[0]
    ours = (row for row in rows if row["kind"] == "git_block" and row.get("decision") == rule.key)
    return [row["moment"] for row in ours if row["moment"] >= int(since)]


def log_missing(book: Rulebook, event: Event, steps: Sequence[Step]) -> list[str]:
    """In a sandbox the hook cannot write the log. Returns the rule's key for each refusal."""
    commands = [step for step in steps if isinstance(step, Command) and "git" in step.text]
    refused = [step for step in commands if OPENING in step.output]
    if not (refused and (since := dates.of_utc_stamp(refused[0].timestamp))):
        return []
    lines = [line for step in refused for line in step.output.split("\n") if OPENING in line]
    for rule in book.decisions.values():
        if count := sum(against(rule) in line for line in lines):
            vault = book.vault_of(rule)
            for _ in range(count - len(_logged(book, rule, since))):
                log.record(
                    vault, event, "git_block", next(iter(rule.checks)), "", decision=rule.key
                )
    return [r.key for r in book.decisions.values() for line in lines if against(r) in line]
