"""`forbidden_in_commits`: text that the message of a commit or a pull request must not have."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.base.text import clip
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries
from epitype.fields.texts import Texts, line_at, text_or_regex
from epitype.turns.actions import Message

_TRAILERS = ("co-authored-by", "signed-off-by")
_HELP = "text or a regex that no commit message may have"


class ForbiddenInCommits(Texts, Check[Entries]):
    name = "forbidden_in_commits"
    options = (Option("--forbid-in-commits", "TEXT", name, _HELP, text_or_regex),)
    example = "commit {}"

    def takes_over(self, name: str, entry: str) -> bool:
        return name == "forbidden" and self.label(entry).lower().startswith(_TRAILERS)

    def describe(self, named: str) -> str:
        return f"putting {named} in a commit message or pull request"

    def judge_message(self, value: Entries, message: Message) -> Iterator[Evidence]:
        # A pull request's title may be unknown, and a rule about first lines cannot judge that.
        known_from = len(message.text) - len(message.text.lstrip("\n"))
        for entry in value:
            for start in [s for s, _ in self.find(entry, message.text) if s >= known_from][:1]:
                why = f'leaves {message.name} with "{clip(line_at(message.text, start), 100)}"'
                yield Evidence(why, self.label(entry), remedy=message.remedy)


CHECK = ForbiddenInCommits()
