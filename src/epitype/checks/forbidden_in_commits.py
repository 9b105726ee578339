"""`forbidden_in_commits`: text that the message of a commit or a pull request must not have."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.base.text import clip
from epitype.checks.check import Judgement, Option
from epitype.checks.shapes import Texts, line_at
from epitype.rules.model import Rule
from epitype.rules.turn import Deed, Turn

_TRAILERS = ("co-authored-by", "signed-off-by")


class ForbiddenInCommits(Texts):
    field = "forbidden_in_commits"
    shows_in = "commits"
    options = (
        Option(
            "--forbid-in-commits", "TEXT", field, "text or a regex that no commit message may have"
        ),
    )
    example = "commit {}"
    subject = "this turn"
    judges_diffs = True

    def takes_over(self, field: str, entry: str) -> bool:
        return field == "forbidden" and self.label(entry).lower().startswith(_TRAILERS)

    def needles(self, entry: str) -> list[str]:
        return ["commit", " pr "]  # the message itself may come from a file

    def describe(self, rule: Rule, named: str) -> str:
        return f"ending a turn while a commit or pull request that it made has {named}"

    def awaits(self, rule: Rule, deed: Deed) -> bool:
        return deed.run is not None and (deed.run.is_git("commit") or deed.run.writes_pull_request)

    def judge_turn(self, rule: Rule, entries: list[str], turn: Turn) -> Iterator[Judgement]:
        for message in turn.messages():
            if message.rels and not any(map(rule.covers, message.rels)):
                continue
            # A pull request's title may be unknown, and a rule about first lines cannot judge that.
            known_from = len(message.text) - len(message.text.lstrip("\n"))
            for entry in entries:
                for start in [s for s, _ in self.find(entry, message.text) if s >= known_from][:1]:
                    line = line_at(message.text, start)
                    why = f'leaves {message.name} with "{clip(line, 100)}"'
                    yield Judgement(why, self.label(entry), remedy=message.remedy)


CHECK = ForbiddenInCommits()
