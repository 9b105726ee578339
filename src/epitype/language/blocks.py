"""Reading the mentions in a passage, in the light of the Markdown around it."""

from epitype.base.text import Span
from epitype.language import cues, findings
from epitype.language.fences import read_fenced
from epitype.language.findings import CLEAR, UNCLEAR, USE, Finding
from epitype.language.layout import FENCED, HEADING, ITEM, QUOTE, ROW, Passage
from epitype.language.leads import read_lead
from epitype.language.sentence import Sentence
from epitype.language.tables import read_row
from epitype.language.weighing import amounts_to_use
from epitype.language.words import Word, cues_of, scan
from epitype.language.work import describes_own_work, looks_elsewhere

_LONGEST_TITLE = 40
_SPEAKS_FOR_ITSELF = cues.SPEAKER | cues.PROPOSE | cues.NOW | cues.ADVISE


def read_passage(passage: Passage, terms: list[Span]) -> list[Finding]:
    """One finding for each of `terms`, which are relative to the passage."""
    if passage.kind == QUOTE:
        return [findings.QUOTED] * len(terms)
    if passage.kind == FENCED:
        return read_fenced(passage, terms)
    if passage.kind == ROW:
        return read_row(passage, terms)
    sentence = Sentence(passage.text, terms, passage.following)
    found = [sentence.read(term) for term in terms]
    if passage.kind == HEADING:
        return [findings.MENTIONED if own == findings.INSTRUCTED else own for own in found]
    if passage.kind == ITEM:
        lead = read_lead(passage.lead)
        found = [_under_lead(own, lead, passage, sentence.words) for own in found]
    if findings.DESCRIBED in found and describes_own_work(passage, sentence.words):
        return [findings.REPORTED if own == findings.DESCRIBED else own for own in found]
    return [
        findings.WEIGHED if own[0] == UNCLEAR and amounts_to_use(sentence.evidence(term)) else own
        for own, term in zip(found, terms, strict=True)
    ]


def _under_lead(own: Finding, lead: Finding, item: Passage, words: list[Word]) -> Finding:
    """A list item borrows the subject, tense and polarity that it lacks from its introduction."""
    said = cues_of(words)
    if own[0] == USE:
        introduced = item.lead.rstrip("*").endswith((":", "：")) or len(item.lead) < _LONGEST_TITLE
        # Numbered orders are steps to take, whatever their title; output is not written so.
        is_step = (
            own == findings.INSTRUCTED
            and lead == findings.OUTPUT
            and not cues_of(scan(item.lead)) & cues.OUTPUT
        )
        speaks_for_itself = is_step or said & _SPEAKS_FOR_ITSELF
        return lead if lead[0] == CLEAR and introduced and not speaks_for_itself else own
    if own not in (findings.MENTIONED, findings.DESCRIBED):
        return own
    is_label = not said & (cues.HELPER | cues.THIRD_PERSON)
    is_ours = not said & cues.NOT and not looks_elsewhere(words)
    borrows = lead[0] == USE and is_ours and (own == findings.DESCRIBED or is_label)
    return lead if lead[0] == CLEAR or borrows else own
