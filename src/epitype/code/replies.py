"""What a reply does with each mention of a rejected option."""

from __future__ import annotations

from epitype.base.startup import Callable
from epitype.language import stance
from epitype.language.terms import Term


class Mention:
    """`verdict` is one of `stance`'s; `why` is the reason that people are shown."""

    def __init__(self, term: Term, option: str, verdict: str, why: str, clause: str) -> None:
        self.term = term
        self.option = option
        self.verdict = verdict
        self.why = why
        self.clause = clause


def read(reply: str, terms: list[Term], covers: Callable[[str], bool] | None) -> list[Mention]:
    """`covers` says whether the ban holds in a file; it is None if the ban holds in all."""
    found = {span: term for term in terms for span in term.find(reply)}
    spans = sorted(found)
    return [
        Mention(found[span], reply[span[0] : span[1]], each.verdict, each.why, each.clause)
        for span, each in zip(spans, stance.read_mentions(reply, spans), strict=True)
    ]
