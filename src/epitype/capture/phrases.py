"""Lists of phrases, matched against the plain form of a sentence.

A plain form is lower case and has `|` at each end and between clauses, so `| always` matches only
where a clause opens and `no |` only where one ends.
"""

from __future__ import annotations

from epitype.base.startup import Protocol


class Phrases:
    """Written as one comma-separated string. `gap` is what the language puts between words."""

    __slots__ = ("_gap", "_listing", "_phrases")

    def __init__(self, listing: str, gap: str = " ") -> None:
        self._listing = listing
        self._gap = gap
        self._phrases: tuple[str, ...] = ()

    def _all(self) -> tuple[str, ...]:
        # Split on first use: most prompts need only a few of the lists.
        if not self._phrases:
            gap = self._gap
            listing = gap + gap.join(self._listing.split()) + gap
            self._phrases = tuple(listing.replace(",", gap + ",").split(","))
        return self._phrases

    def occur_in(self, form: str) -> bool:
        return any(map(form.__contains__, self._all()))

    def opening(self, form: str) -> str | None:
        """What follows the longest phrase that opens `form`, or None if none does."""
        body = form[form.find("|") + 1 :]
        if not body.startswith(self._all()):
            return None
        rest = body[max(map(len, filter(body.startswith, self._all()))) :]
        return f"{self._gap}|{self._gap}{rest.lstrip('| ')}"

    def open(self, form: str) -> bool:
        return form.startswith(self._all(), form.find("|") + 1)

    def skip(self, form: str) -> str:
        """`form` without the phrases that open it."""
        for _ in range(6):
            form = self.opening(form) or form
        return form

    def erase(self, form: str) -> str:
        for phrase in filter(form.__contains__, self._all()):
            edges = ("|" if "|" in phrase[:2] else "", "_", "|" if "|" in phrase[-2:] else "")
            form = form.replace(phrase, self._gap.join(["", *filter(None, edges), ""]))
        return form


class Language(Protocol):
    """What the module for a language provides. `english` explains the lists."""

    FILLERS: Phrases
    QUESTION_OPENERS: Phrases
    QUESTION_MARKERS: Phrases
    REQUESTS: Phrases
    OFFERS: Phrases
    ALTERNATIVES: Phrases
    INQUIRIES: Phrases
    HYPOTHETICALS: Phrases
    RETRACTIONS: Phrases
    HEDGES: Phrases
    HEARSAY: Phrases
    OWN_SPEECH: Phrases
    PASTE_LEAD_INS: Phrases
    ANSWERS: Phrases
    CORRECTIONS: Phrases
    DENIALS: Phrases
    CONTRADICTIONS: Phrases
    CONTRASTS: Phrases
    SMALL_TALK: Phrases
    REPLIES: Phrases
    SYMPTOMS: Phrases
    GRANTS: Phrases
    ADDRESSEES: Phrases
    CONJUNCTIONS: Phrases
    WITHHOLDING: Phrases
    STANDING: Phrases
    HABITUAL: Phrases
    CHOICES: Phrases
    UNIVERSALS: Phrases
    OBLIGATIONS: Phrases
    IDIOMS: Phrases
    ONE_OFFS: Phrases
    TASKS: Phrases

    def plain_form(self, sentence: str) -> str: ...

    def length(self, form: str) -> int: ...
