"""What the line that introduces a list, a table or a fence says about everything under it."""

from epitype.language import clauses, cues, findings
from epitype.language.findings import Finding
from epitype.language.quotes import unquoted
from epitype.language.words import Word, first, scan

DOING = cues.ADOPT | cues.HANDLE | cues.CHANGE | cues.ADVISE | cues.PROPOSE
_OFFERING = (
    DOING | cues.PLAN | cues.REMEDY | cues.NOW | cues.NEW | cues.DONE | cues.FUTURE | cues.HELP
    | cues.IN_PLACE
)  # fmt: skip


def read_lead(lead: str) -> Finding:
    """Only the last clause counts: "pnpm won't do it, so run this:"."""
    parts = clauses.split(unquoted(lead, scan(lead)))
    if not parts:
        return findings.MENTIONED
    said = parts[-1].cues
    if [word.text for word in parts[-1].words] == ["before"]:
        return findings.HISTORY
    if said & cues.NOT:
        return findings.NEGATED
    if said & (cues.DROP | cues.RULING | cues.GUARD):
        return findings.REMOVED
    if _gives_order(parts[-1].words) or _gives_purpose(parts[-1].words):
        return findings.INSTRUCTED
    if said & (cues.FORMERLY | cues.LEFTOVER) and not said & (cues.NOW | cues.CHANGE):
        return findings.HISTORY
    if said & (cues.OUTSIDER | cues.SAY | cues.GENERALLY):
        return findings.ATTRIBUTED
    if said & (cues.OUTPUT | cues.INSPECT | cues.FAULT):
        return findings.OUTPUT
    if said & (cues.SURVEY | cues.WRITING | cues.STILL):
        return findings.DISCUSSED
    return findings.PLANNED if said & _OFFERING else findings.MENTIONED


def _gives_purpose(words: list[Word]) -> bool:
    """True for "To try it locally:", which steps follow."""
    return words[0].text == "to" and not any(word.has(cues.HELPER | cues.SAY) for word in words)


def _gives_order(words: list[Word]) -> bool:
    verb = first(words, DOING)
    if verb == len(words) or not all(word.has(cues.ADVERB) for word in words[:verb]):
        return False
    is_label = any(word.has(cues.OUTPUT) for word in words[verb : verb + 2] + words[-1:])
    return not words[verb].has(cues.INFLECTED) and not is_label
