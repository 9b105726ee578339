"""The fast filter: which checks a text could set off. Usually there are none."""

from __future__ import annotations

from epitype.base.startup import Any, Iterable
from epitype.language import keywords
from epitype.rules.model import Decision

Candidate = tuple[Decision, str, Any]  # a rule, one of its checks, and what of its value applies


class Filter:
    def __init__(self, checks: Iterable[tuple[Decision, str]]) -> None:
        self._always: list[Candidate] = []
        self.by_keyword: dict[str, list[tuple[Decision, str, str]]] = {}
        for rule, name in checks:
            if not isinstance(value := rule.checks[name], dict):
                self._always.append((rule, name, value))
                continue
            for entry, wanted in value.items():
                for keyword in wanted:
                    self.by_keyword.setdefault(keyword, []).append((rule, name, entry))

    def candidates(self, text: str) -> list[Candidate]:
        found: dict[tuple[Decision, str], dict[str, None]] = {}
        for keyword in keywords.found_in(text, self.by_keyword):
            for rule, name, entry in self.by_keyword[keyword]:
                found.setdefault((rule, name), {})[entry] = None
        return [(rule, name, list(each)) for (rule, name), each in found.items()] + self._always
