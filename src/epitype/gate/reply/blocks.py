"""Reading the mentions in a passage, in the light of the Markdown around it."""

from epitype.gate.reply import cues, findings
from epitype.gate.reply.fences import read_fenced
from epitype.gate.reply.findings import CLEAR, USE, Finding
from epitype.gate.reply.layout import FENCED, HEADING, ITEM, QUOTE, ROW, Passage, is_question
from epitype.gate.reply.leads import DOING, read_lead
from epitype.gate.reply.sentence import Sentence
from epitype.gate.reply.tables import read_row
from epitype.gate.reply.words import Word, after_last, cues_of, first, scan
from epitype.text import Span

_LONGEST_TITLE = 40
_SPEAKS_FOR_ITSELF = cues.SPEAKER | cues.PROPOSE | cues.NOW | cues.ADVISE
_ELSEWHERE = cues.OUTSIDER | cues.FORMERLY | cues.DROP | cues.STILL | cues.LEFTOVER | cues.SURVEY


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
    if findings.DESCRIBED in found and _describes_own_work(passage, sentence.words):
        return [findings.REPORTED if own == findings.DESCRIBED else own for own in found]
    return found


def _under_lead(own: Finding, lead: Finding, item: Passage, words: list[Word]) -> Finding:
    """A list item borrows the subject, tense and polarity that it lacks from its introduction."""
    said = cues_of(words)
    if own[0] == USE:
        introduced = item.lead.rstrip("*").endswith((":", "：")) or len(item.lead) < _LONGEST_TITLE
        return lead if lead[0] == CLEAR and introduced and not said & _SPEAKS_FOR_ITSELF else own
    if own not in (findings.MENTIONED, findings.DESCRIBED):
        return own
    is_label = not said & (cues.HELPER | cues.THIRD_PERSON)
    borrows = (
        (own == findings.DESCRIBED or is_label)
        and not said & cues.NOT
        and not _looks_elsewhere(words)
    )
    return lead if lead[0] == CLEAR or (lead[0] == USE and borrows) else own


def _describes_own_work(passage: Passage, words: list[Word]) -> bool:
    """In a report of work done, the present tense describes that work."""
    term = first(words, cues.TERM)
    earlier = words[:term]
    head = after_last(earlier, cues.LINK)
    if cues_of(head + words[term:]) & (cues.FAULT | cues.BUT | cues.NOT | cues.RULING):
        return False
    in_present = any(word.has(cues.BE) and not word.has(cues.PAST) for word in head)
    if cues_of(head) & cues.PAST and not in_present:
        return False
    preceding = scan(passage.preceding)
    context = cues_of(preceding + earlier[: len(earlier) - len(head)])
    if _looks_elsewhere(preceding + earlier) or is_question(passage.text):
        return False
    gives_reason = cues_of(earlier) & cues.SO and not context & (cues.DEFINES | cues.OUTPUT)
    return bool(gives_reason) or any(
        map(_reports_work, (preceding + earlier, scan(passage.opening)))
    )


def _reports_work(words: list[Word]) -> bool:
    said = cues_of(words)
    opens_with_deed = cues_of(words[:1]) & DOING and cues_of(words[:1]) & cues.PAST
    worked = said & (cues.DONE | cues.IN_PLACE | cues.NOW) or (said & cues.SPEAKER and said & DOING)
    return bool(worked or opens_with_deed) and not said & cues.NOT and not _looks_elsewhere(words)


def _looks_elsewhere(words: list[Word]) -> bool:
    """True if the words tell of something found, removed, past or another's."""
    inspected = any(word.has(cues.INSPECT) and word.has(cues.PAST) for word in words)
    return inspected or bool(cues_of(words) & _ELSEWHERE)
