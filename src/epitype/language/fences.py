"""Reading a line of fenced text: a command to run, code that is offered, or quoted output."""

from epitype.base.text import Span
from epitype.language import cues, findings
from epitype.language.findings import CLEAR, USE, Finding
from epitype.language.layout import Passage
from epitype.language.leads import read_lead
from epitype.language.words import Word, after_last, cues_of, scan

_SHELLS = frozenset("sh bash zsh fish shell powershell pwsh ps1 bat cmd".split())
_TRANSCRIPTS = frozenset("text txt plaintext log output console shell-session stderr".split())
_DIFFS = ("diff", "patch")
_COMMENTS = ("#", "//", "/*", "*", "--", "<!--")


def read_fenced(passage: Passage, terms: list[Span]) -> list[Finding]:
    block = _read_block(passage)
    if block[0] != USE:
        return [block] * len(terms)
    words = scan(passage.text.replace("&&", "; "), terms)
    return [_in_code(words, term) or block for term in terms]


def _read_block(passage: Passage) -> Finding:
    line, language = passage.text, passage.language
    if language in _DIFFS and not line.startswith("+"):
        return findings.REMOVED if line.startswith("-") else findings.MENTIONED
    if line.startswith(_COMMENTS):
        return findings.DISCUSSED
    lead = read_lead(passage.lead)
    if language in _TRANSCRIPTS and not (line.startswith("$") and lead == findings.INSTRUCTED):
        return findings.OUTPUT
    if lead[0] == CLEAR:
        return lead
    if language in _SHELLS:
        return findings.INSTRUCTED
    return findings.REPORTED if language in _DIFFS else lead


def _in_code(words: list[Word], term: Span) -> Finding | None:
    """Why a line that is offered for use still does not use the option: `rm x.lock`."""
    command = after_last([word for word in words if word.end <= term[0]], cues.STOP)
    if cues_of(command) & (cues.DROP | cues.NOT) or cues_of(words) & cues.GUARD:
        return findings.REMOVED
    if cues_of(command) & (cues.INSPECT | cues.WHY):
        return findings.DISCUSSED
    return findings.OUTPUT if cues_of(words) & cues.OUTPUT else None
