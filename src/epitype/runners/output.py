"""Finding the runners' summaries in what a command printed."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from epitype.base.startup import Iterator
from epitype.base.text import without_colours
from epitype.runners.summaries import SUMMARIES, Summary

_MOST_CHARS = 200_000  # from the end, where a summary stands
_MOST_KEPT = 16  # one output is asked about for each command of its script, and by each rule
_LONGEST_LINE = 400
# As in `web:test: `, `apps/web test: `, `@acme/web: `, `[test:ci] `, `web-1 | `, and `grep -n`'s.
_PREFIX = (
    r"(?:[^\s:]+:[a-z][\w:-]*: |[^\s:]+ (?:test|check|verify)[\w:-]*: |@[^\s:]+: "
    r"|\[[^\]\n]+\]:? |[\w.-]+ \| |\d+[:-] ?){0,2}"
)


class Sighting:
    """One summary, at the offset `start` of the plain output."""

    def __init__(self, summary: Summary, match: re.Match[str]) -> None:
        self.summary = summary
        self.start, self.text = match.start(), match[0]
        self.is_failure = match.lastgroup == "failed"
        self.is_pass = match.lastgroup == "passed"


@lru_cache(_MOST_KEPT)
def plain(output: str) -> str:
    """`output` without colour codes, blank lines and extra spaces. Each line ends in a newline."""
    text = without_colours(output[-_MOST_CHARS:])
    lines = (" ".join(line.split())[:_LONGEST_LINE] for line in text.splitlines())
    return "".join(f"{line}\n" for line in lines if line and not _is_bare_prefix(line))


def _is_bare_prefix(line: str) -> bool:
    return line[-1] in ":]|" and bool(re.fullmatch(_PREFIX, f"{line} "))


@lru_cache(_MOST_KEPT)
def sightings(text: str, program: str = "") -> list[Sighting]:
    """The summaries in a plain output, in order: all, or those that `program` prints."""
    wanted = (each for each in SUMMARIES.values() if not program or program in each.programs)
    found = [sighting for summary in wanted for sighting in _sightings_of(summary, text)]
    return sorted(found, key=lambda sighting: sighting.start)


def _sightings_of(summary: Summary, text: str) -> Iterator[Sighting]:
    if any(cue in text for cue in summary.cues):
        kinds = {"failed": summary.failed, "empty": summary.empty, "passed": summary.passed}
        either = "|".join(f"(?P<{kind}>{'|'.join(each)})" for kind, each in kinds.items() if each)
        for match in re.finditer(regex_of(either), text, re.MULTILINE):
            yield Sighting(summary, match)


@cache
def regex_of(pattern: str) -> str:
    pattern = re.sub(r"\\n(?!\])", lambda _: rf"\n{_PREFIX}", pattern).replace("<n>", r"[1-9]\d*")
    return f"^{_PREFIX}(?:{pattern})$"


def is_known(program: str) -> bool:
    return any(program in each.programs for each in SUMMARIES.values())
