"""`aliases`: what a settled question is called, so that the owner is not asked it again."""

from __future__ import annotations

from epitype.base.startup import Iterator
from epitype.checks.check import PASS, Check, Judgement, Option
from epitype.language import keywords, patterns, reask, terms
from epitype.rules.model import Rule
from epitype.vault.card import Card


class Aliases(Check):
    field = "aliases"
    follows_ruling = True
    heeds_paths = False
    example = "say {}"
    name_in_log = "question"
    options = (Option("--alias", "TEXT", "aliases", "what the question is called"),)

    def suits(self, card: Card) -> bool:
        return True  # recall reads them on any card

    def needles(self, entry: str) -> list[str]:
        return keywords.of_entry(patterns.from_literal(entry))

    def describe(self, rule: Rule, named: str) -> str:
        return f"replies that ask again about {named}" if rule.is_owners else ""

    def judge_reply(
        self, rule: Rule, entries: list[str], reply: str, requested: list[str]
    ) -> Iterator[Judgement]:
        alias = next((entry for entry in entries if terms.has_any(reply, [entry])), None)
        if not (rule.is_owners and alias):
            return
        if not (question := reask.reopening_question(reply, entries)):
            yield Judgement("does not ask to choose again", excerpt=alias, outcome=PASS)
        elif requested:
            yield Judgement("the owner reopened it in this turn", excerpt=question, outcome=PASS)
        else:
            remedy = "go on with the ruling instead of asking"
            yield Judgement("asks a settled question again", excerpt=question, remedy=remedy)


CHECK = Aliases()
