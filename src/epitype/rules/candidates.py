"""The fast filter: which decisions a text could set off. Usually there are none."""

from __future__ import annotations

from epitype import checks
from epitype.base.startup import Iterable
from epitype.language import keywords
from epitype.rules.model import Decision

Suspects = list[tuple[Decision, str, list[str]]]  # each with a field, and entries of it


class Filter:
    """`about` is one of the questions in `checks.FIELDS`."""

    def __init__(self, decisions: Iterable[Decision], about: str) -> None:
        fields = [field for field, asked in checks.FIELDS.items() if about in asked]
        self._by_needle: dict[str, list[tuple[Decision, str, str]]] = {}
        for rule in decisions:
            for field in filter(rule.checks.__contains__, fields):
                for entry, wanted in rule.checks[field].items():
                    for needle in wanted:
                        self._by_needle.setdefault(needle, []).append((rule, field, entry))

    def suspects(self, text: str) -> Suspects:
        found: dict[tuple[Decision, str], dict[str, None]] = {}
        for needle in keywords.found_in(text, self._by_needle):
            for rule, field, entry in self._by_needle[needle]:
                found.setdefault((rule, field), {})[entry] = None
        return [(rule, field, list(entries)) for (rule, field), entries in found.items()]
