"""The stance that a reply takes towards each mention of a rejected option."""

from epitype.base.text import Span
from epitype.language.blocks import read_passage
from epitype.language.findings import CLEAR, CROWDED, UNCLEAR, USE
from epitype.language.layout import MOST_MENTIONS, locate

__all__ = ["CLEAR", "UNCLEAR", "USE", "Reading", "read_mentions"]


class Reading:
    """A verdict on one mention, the reason for it, and the sentence that holds it."""

    __slots__ = ("clause", "verdict", "why")

    def __init__(self, verdict: str, why: str, clause: str) -> None:
        self.verdict = verdict
        self.why = why
        self.clause = clause

    def __repr__(self) -> str:
        return f"Reading({self.verdict!r}, {self.why!r}, {self.clause!r})"


def read_mentions(reply: str, spans: list[Span]) -> list[Reading]:
    """One reading for each of the sorted `spans`.

    USE needs positive evidence that the reply proposes, plans or reports using the option.
    CLEAR means that it does something else with it. With no evidence either way: UNCLEAR.
    """
    if not spans:
        return []
    readings = []
    for passage, terms in locate(reply, spans):
        found = read_passage(passage, terms[:MOST_MENTIONS])
        found += [CROWDED] * (len(terms) - len(found))
        readings += [Reading(verdict, why, passage.text) for verdict, why in found]
    return readings
