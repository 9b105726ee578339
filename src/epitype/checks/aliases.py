"""`aliases`: what a settled question is called, so that the owner is not asked it again."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.checks.check import KEPT, Check, Evidence, Said
from epitype.fields.field import Option
from epitype.fields.lists import Entries, ListField
from epitype.language import keywords, patterns, reask, terms
from epitype.vault.card import Card


class Aliases(ListField, Check[Entries]):
    name = "aliases"
    ignores_case = True
    options = (Option("--alias", "TEXT", name, "what the question is called"),)
    example = "say {}"
    follows_ruling = True
    needs_owner = True

    def suits(self, card: Card) -> bool:
        return True  # recall reads them on any card

    def keywords(self, entry: str) -> list[str]:
        return keywords.of_entry(patterns.from_literal(entry))

    def describe(self, named: str) -> str:
        return f"asking you again about {named}"

    def judge_reply(self, value: Entries, said: Said) -> Iterator[Evidence]:
        if not (alias := next((each for each in value if terms.has_any(said.text, [each])), None)):
            return
        if not (question := reask.reopening_question(said.text, list(value))):
            yield Evidence("does not ask to choose again", excerpt=alias, result=KEPT)
        elif said.requested():
            yield Evidence("the owner reopened it in this turn", excerpt=question, result=KEPT)
        else:
            remedy = "go on with the ruling instead of asking"
            yield Evidence("asks a settled question again", excerpt=question, remedy=remedy)


CHECK = Aliases()
