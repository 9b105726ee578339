"""`forbidden_in_replies`: what an agent must not say. Code and quotations are not its own words."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.base.text import clip
from epitype.checks.check import PASS, Judgement, Option
from epitype.checks.shapes import Texts, line_at
from epitype.language import prose
from epitype.rules.model import Rule


class ForbiddenInReplies(Texts):
    field = "forbidden_in_replies"
    options = (
        Option("--forbid-in-replies", "TEXT", field, "text or a regex that the agent must not say"),
    )
    heeds_paths = False
    example = "say {}"

    def describe(self, rule: Rule, named: str) -> str:
        return f"replies that say {named}"

    def judge_reply(
        self, rule: Rule, entries: list[str], reply: str, requested: list[str]
    ) -> Iterator[Judgement]:
        own = prose.own_prose(reply)
        for entry in entries:
            if spans := self.find(entry, own):
                said, remedy = own[slice(*spans[0])], "say it again without that"
                why = f'says "{clip(said, 60)}"'
                yield Judgement(why, said, line_at(own, spans[0][0]), remedy=remedy)
            elif spans := self.find(entry, reply):
                line = line_at(reply, spans[0][0])
                yield Judgement("stands in code or a quotation", entry, line, outcome=PASS)


CHECK = ForbiddenInReplies()
