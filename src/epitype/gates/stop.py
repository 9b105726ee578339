"""The Stop gate: does a reply go against a decision, or ask a settled question again?"""

from __future__ import annotations

from epitype.base.text import lower
from epitype.language.terms import Term
from epitype.rules.model import Rule
from epitype.rules.rulebook import Rulebook

MAX_REPLY_CHARS = 1024 * 1024
BLOCK, NOTE, WAIVED, PASS = "block", "note", "waived", "pass"


class Finding:
    """`trigger` is `forbidden` or `question`; `option` is empty for a question."""

    def __init__(
        self, rule: Rule, outcome: str, trigger: str, option: str, why: str, clause: str
    ) -> None:
        self.rule = rule
        self.outcome = outcome
        self.trigger = trigger
        self.option = option
        self.why = why
        self.clause = clause


def judge(
    book: Rulebook, reply: str, requested: dict[str, list[str]] | None = None
) -> list[Finding]:
    """One finding for each decision that the reply touches, blocks first.

    `requested` holds, by key, the entries that the owner asked for or about in this turn.
    """
    reply, requested = reply[:MAX_REPLY_CHARS], requested or {}
    lowered = lower(reply)
    findings: dict[str, Finding] = {}
    for rule, terms in book.suspects(lowered):
        if finding := _judge_mentions(book, rule, terms, reply, requested.get(rule.key, [])):
            findings[rule.key] = finding
    for rule in book.decisions.values():
        settled = rule.is_owners and rule.key not in requested
        if settled and any(lower(alias) in lowered for alias in rule.aliases):
            earlier = findings.get(rule.key)
            if not (earlier and earlier.outcome == BLOCK) and (
                finding := _judge_question(book, rule, reply)
            ):
                findings[rule.key] = finding
    return sorted(findings.values(), key=lambda finding: finding.outcome != BLOCK)


def requested_options(book: Rulebook, prompt: str) -> dict[str, list[str]]:
    """The rejected options that the owner asks for, or asks about, in `prompt`."""
    requested: dict[str, list[str]] = {}
    for rule, terms in book.suspects(lower(prompt)):
        for term in terms:
            if spans := book.find(rule, term, prompt):
                from epitype.language.owner import asks_for

                if asks_for(prompt, spans):
                    requested.setdefault(rule.key, []).append(term.entry)
    return requested


def _judge_mentions(
    book: Rulebook, rule: Rule, terms: list[Term], reply: str, requested: list[str]
) -> Finding | None:
    entries = {span: term.entry for term in terms for span in book.find(rule, term, reply)}
    if not entries:
        return None
    from epitype.language import stance

    spans = sorted(entries)
    findings = []
    for span, reading in zip(spans, stance.read_mentions(reply, spans), strict=True):
        outcome, why = PASS, reading.why
        if requested and _is_requested(entries[span], requested):
            why = "the owner asked for it in this turn"
        elif reading.verdict == stance.USE:
            outcome = _enforced(book, rule)
        elif reading.verdict == stance.UNCLEAR:
            outcome = NOTE
        findings.append(
            Finding(rule, outcome, "forbidden", reply[span[0] : span[1]], why, reading.clause)
        )
    return min(findings, key=lambda finding: (BLOCK, WAIVED, NOTE, PASS).index(finding.outcome))


def _is_requested(entry: str, requested: list[str]) -> bool:
    from epitype.language.choice import is_same_option

    return any(is_same_option(entry, other) for other in requested)


def _judge_question(book: Rulebook, rule: Rule, reply: str) -> Finding | None:
    from epitype.language.reask import reopening_question

    question = reopening_question(reply, list(rule.aliases), rule.text)
    if question is None:
        return None
    return Finding(rule, _enforced(book, rule), "question", "", "asks it again", question)


def _enforced(book: Rulebook, rule: Rule) -> str:
    return WAIVED if book.waiver_for(rule) else NOTE if rule.warns else BLOCK
