"""`forbidden_in_replies`: what an agent must not say. Code and quotations are not its own words."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.base.text import clip
from epitype.checks.check import KEPT, Check, Evidence, Said
from epitype.fields.field import Option
from epitype.fields.lists import Entries
from epitype.fields.texts import Texts, line_at, text_or_regex
from epitype.language import prose

_HELP = "text or a regex that the agent must not say"


class ForbiddenInReplies(Texts, Check[Entries]):
    name = "forbidden_in_replies"
    options = (Option("--forbid-in-replies", "TEXT", name, _HELP, text_or_regex),)
    example = "say {}"

    def describe(self, named: str) -> str:
        return f"saying {named} in a reply"

    def judge_reply(self, value: Entries, said: Said) -> Iterator[Evidence]:
        for entry in value:
            if not (anywhere := self.find(entry, said.text)):
                continue
            if spans := self.find(entry, own := prose.own_prose(said.text)):
                matched, remedy = own[slice(*spans[0])], "say it again without that"
                why = f'says "{clip(matched, 60)}"'
                yield Evidence(why, matched, line_at(own, spans[0][0]), remedy=remedy)
            else:
                line = line_at(said.text, anywhere[0][0])
                yield Evidence("stands in code or a quotation", entry, line, result=KEPT)


CHECK = ForbiddenInReplies()
