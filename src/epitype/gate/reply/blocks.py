"""Reading mentions whose meaning comes from the page: fences, lists, tables and block quotes."""

from epitype.gate.reply import clauses, cues, findings
from epitype.gate.reply.findings import CLEAR, USE, Finding
from epitype.gate.reply.layout import FENCED, HEADING, ITEM, QUOTE, ROW, Passage
from epitype.gate.reply.sentence import Sentence, unquoted
from epitype.gate.reply.words import Word, cues_of, first, scan
from epitype.text import Span

_SHELLS = frozenset("sh bash zsh fish shell powershell pwsh ps1 bat cmd".split())
_TRANSCRIPTS = frozenset("text txt plaintext log output console shell-session stderr".split())
_COMMENTS = ("#", "//", "/*", "*", "--", "<!--")
_DOING = cues.ADOPT | cues.HANDLE | cues.CHANGE | cues.ADVISE | cues.PROPOSE
_OFFERING = _DOING | cues.PLAN | cues.NOW | cues.DONE | cues.FUTURE | cues.HELP | cues.IN_PLACE
_UNDECIDED = (findings.MENTIONED, findings.DESCRIBED)


def read_passage(passage: Passage, terms: list[Span]) -> list[Finding]:
    """One finding for each of `terms`, which are relative to the passage."""
    if passage.kind == QUOTE:
        return [findings.QUOTED] * len(terms)
    if passage.kind == FENCED:
        return _read_fenced(passage, terms)
    sentence = Sentence(passage.text, terms, passage.following)
    found = [sentence.read(term) for term in terms]
    if passage.kind in (ITEM, ROW):
        lead = _read_lead(passage.lead)
        return [_under_lead(own, lead, passage, sentence) for own in found]
    if passage.kind == HEADING:
        return [findings.MENTIONED if own == findings.INSTRUCTED else own for own in found]
    return [_after_work(own, passage, sentence) for own in found]


def _read_lead(lead: str) -> Finding:
    """What an introduction says about everything under it."""
    parts = clauses.split(unquoted(lead, scan(lead)))
    if not parts:
        return findings.MENTIONED
    last = parts[-1]
    said = last.cues
    if said & (cues.NOT | cues.DROP | cues.RULING | cues.GUARD) and not said & cues.TO:
        return findings.REMOVED
    if said & cues.NOT:
        return findings.NEGATED
    if said & (cues.FORMERLY | cues.LEFTOVER) and not said & (cues.NOW | cues.CHANGE):
        return findings.HISTORY
    if said & (cues.OUTSIDER | cues.SAY | cues.GENERALLY):
        return findings.ATTRIBUTED
    if said & (cues.OUTPUT | cues.INSPECT) and not _opens_with_order(last.words):
        return findings.OUTPUT
    if any(word.text in ("options", "alternatives", "considered", "选项") for word in last.words):
        return findings.DISCUSSED
    return findings.PLANNED if said & _OFFERING else findings.MENTIONED


def _opens_with_order(words: list[Word]) -> bool:
    verb = first(words, _DOING)
    return verb < min(2, len(words)) and not words[verb].has(cues.INFLECTED)


def _under_lead(own: Finding, lead: Finding, passage: Passage, sentence: Sentence) -> Finding:
    said = cues_of(sentence.words)
    if own[0] == USE:
        has_own_subject = said & (cues.SPEAKER | cues.PROPOSE | cues.NOW | cues.ADVISE)
        introduced = passage.lead.rstrip("*").endswith((":", "：")) or len(passage.lead) < 40
        return lead if lead[0] == CLEAR and introduced and not has_own_subject else own
    if own not in _UNDECIDED:
        return own
    if lead[0] == CLEAR:
        return lead
    if passage.kind == ROW:
        return own
    is_label = not said & (cues.HELPER | cues.THIRD_PERSON)
    if lead[0] == USE and (own == findings.DESCRIBED or is_label):
        return lead
    return own


def _after_work(own: Finding, passage: Passage, sentence: Sentence) -> Finding:
    """After "Done." or "I added login.", the present tense describes the writer's own work."""
    said = cues_of(sentence.words)
    if own != findings.DESCRIBED or said & (cues.FAULT | cues.BUT):
        return own
    before = cues_of(scan(passage.preceding))
    worked = before & (cues.DONE | cues.IN_PLACE) or (before & cues.SPEAKER and before & _DOING)
    doubts = cues.NOT | cues.INSPECT | cues.OUTSIDER | cues.FORMERLY | cues.DROP
    past = any(word.text in ("was", "were", "had") for word in sentence.words)
    return findings.REPORTED if worked and not before & doubts and not past else own


def _read_fenced(passage: Passage, terms: list[Span]) -> list[Finding]:
    block = _read_fence(passage)
    if block[0] != USE:
        return [block] * len(terms)
    words = scan(passage.text, terms)
    return [_in_code(words, term) or block for term in terms]


def _read_fence(passage: Passage) -> Finding:
    line = passage.text
    if passage.language in _TRANSCRIPTS and not line.startswith("$"):
        return findings.OUTPUT
    if line.startswith("-") and passage.language in ("diff", "patch"):
        return findings.REMOVED
    if line.startswith(_COMMENTS):
        return findings.DISCUSSED
    lead = _read_lead(passage.lead)
    if lead[0] == CLEAR:
        return lead
    if passage.language in _SHELLS:
        return findings.INSTRUCTED
    if line.startswith("+") and passage.language in ("diff", "patch"):
        return findings.REPORTED
    return lead


def _in_code(words: list[Word], term: Span) -> Finding | None:
    """Why a line that is offered for use still does not use the option: `rm x.lock`."""
    before = [word for word in words if word.end <= term[0]]
    command = before[len(before) - first(before[::-1], cues.STOP) :]
    command = command[max((at + 1 for at, w in enumerate(command) if w.text == "&&"), default=0) :]
    if cues_of(command) & (cues.DROP | cues.NOT) or cues_of(words) & cues.GUARD:
        return findings.REMOVED
    if cues_of(command) & cues.INSPECT or any(word.text in ("#", "why") for word in command):
        return findings.DISCUSSED
    return findings.OUTPUT if cues_of(words) & cues.OUTPUT else None
