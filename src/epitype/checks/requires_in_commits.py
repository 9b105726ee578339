"""`requires_in_commits`: texts that the message of each commit and pull request must hold."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.checks.check import Check, Evidence
from epitype.fields.field import Option
from epitype.fields.lists import Entries
from epitype.fields.texts import RequiredTexts, text_or_regex
from epitype.turns.actions import Message
from epitype.turns.doubts import CannotKnow

_HELP = "text or a regex that each commit message must hold"
_GITS_OWN = (
    *(f"Merge {what} " for what in ("branch", "branches", "remote-tracking", "tag", "tags")),
    *("Merge commit '", "Merge pull request #", 'Revert "', 'Reapply "'),
    *("fixup! ", "squash! ", "amend! "),
)
_TRAILERS = ("-by", "change-id")


class RequiresInCommits(RequiredTexts, Check[Entries]):
    name = "requires_in_commits"
    options = (Option("--require-in-commits", "TEXT", name, _HELP, text_or_regex),)
    example = "commit {}"

    def describe(self, named: str) -> str:
        return f"a commit message or pull request without {named}"

    def judge_message(self, value: Entries, message: Message) -> Iterator[Evidence]:
        if message.text.startswith(_GITS_OWN):
            return
        if message.is_pull_request:  # nobody signs one off
            value = [each for each in value if not any(map(each.lower().__contains__, _TRAILERS))]
        if not message.is_whole:
            if message.text.startswith("\n"):
                raise CannotKnow("the title is not known")
            value = [each for each in value if each.removeprefix("(?i)").startswith(("^", "\\A"))]
        if lacking := self.lacking(value, message.text):
            yield Evidence(
                f"leaves {message.name} without {lacking}", lacking, remedy=message.remedy
            )


CHECK = RequiresInCommits()
