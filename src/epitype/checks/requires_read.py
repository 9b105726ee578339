"""`requires_read`: files that an agent must have read in this session before it writes."""

from __future__ import annotations

from epitype.base import globs
from epitype.base.startup import Iterator
from epitype.checks.check import Judgement, Option
from epitype.checks.shapes import Globs
from epitype.rules.change import Change
from epitype.rules.model import Rule


class RequiresRead(Globs):
    field = "requires_read"
    options = (Option("--require-read", "PATH", field, "a file to read before the first write"),)
    example = "read {} then write {path}"

    def describe(self, rule: Rule, named: str) -> str:
        return f"writes until {named} has been read in the session"

    def caveats(self, rule: Rule, checkout: str) -> Iterator[str]:
        for entry in rule.entries(self.field):
            if not globs.exists(entry, checkout):
                yield f"`{entry}` does not exist, so nobody is asked to read it yet."

    def judge_change(self, rule: Rule, entries: list[str], change: Change) -> Iterator[Judgement]:
        if globs.matches_any(entries, change.rel):
            return
        unread = [each for each in entries if not change.batch.has_read(each, change.checkout)]
        if named := " and ".join(unread):
            remedy = f"read {named}, then write again"
            yield Judgement(f"is written before {named} was read", named, remedy=remedy)


CHECK = RequiresRead()
