"""Reading a mention in a table, from its cell, its column's title and the rest of its row."""

from epitype.base.text import Span
from epitype.language import cues, findings
from epitype.language.findings import CLEAR, USE, Finding
from epitype.language.layout import Passage
from epitype.language.leads import read_lead
from epitype.language.script import fold
from epitype.language.sentence import Sentence
from epitype.language.words import cues_of, scan

_OUTCOME_TITLES = frozenset(
    """
    after now new to approach solution how tool choice chosen pick proposed proposal
    recommendation plan action fix change
    之后 现在 改为 修改后 调整后 选择 选型 建议 做法 新方案
    """.split()
)
_LONGEST_VERDICT = 3


def read_row(row: Passage, terms: list[Span]) -> list[Finding]:
    cells = row.text.split("|")
    titles = [fold(title).strip(" *") for title in row.header.split("|")]
    verdict = _verdict_of_row(cells)
    lead = read_lead(row.lead)
    found = []
    for start, end in terms:
        column = row.text.count("|", 0, max(start, 0))
        offset = row.text.rfind("|", 0, max(start, 0)) + 1
        term = start - offset, end - offset
        own = Sentence(cells[column], [term]).read(term)
        is_outcome = column < len(titles) and titles[column] in _OUTCOME_TITLES
        found.append(_in_context(own, verdict, lead, is_outcome))
    return found


def _in_context(own: Finding, verdict: Finding | None, lead: Finding, is_outcome: bool) -> Finding:
    if own[0] == CLEAR:
        return own
    if verdict:
        return verdict
    if lead[0] == CLEAR:
        return lead
    if is_outcome:
        return own if own[0] == USE else findings.PLANNED
    # A table mostly lays options side by side; "Add X" in a cell is only one of them.
    return own if own == findings.REPORTED else findings.MENTIONED


def _verdict_of_row(cells: list[str]) -> Finding | None:
    """A cell such as "Recommended", "Added" or "Ruled out" speaks for the whole row."""
    for words in map(scan, cells):
        tagged = [word for word in words if word.text.isalnum() or word.cues]
        if not 0 < len(tagged) <= _LONGEST_VERDICT or not all(word.cues for word in tagged):
            continue
        said = cues_of(tagged)
        if said & (cues.DROP | cues.RULING) or (said & cues.NOT and len(tagged) > 1):
            return findings.REMOVED
        is_phrase = len(tagged) > 1 or "_" in tagged[0].text  # a lone "best" grades one criterion
        if said & cues.ADVISE or (said & cues.ENDORSE and is_phrase):
            return findings.FAVOURED
        if said & cues.ADOPT and said & (cues.PAST | cues.DONE):
            return findings.REPORTED
    return None
