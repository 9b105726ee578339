"""Stop: the decision gate on the agent's reply. At most one block a turn."""

from __future__ import annotations

from epitype.base.config import Config
from epitype.base.text import checksum, clip
from epitype.events.session import Session
from epitype.gates import stop as gate
from epitype.hosts.base import Event, Verdict
from epitype.rules.rulebook import Rulebook

_LOG_KINDS = {gate.BLOCK: "stop_block", gate.NOTE: "stop_note", gate.WAIVED: "waiver_use"}
_TRANSCRIPT_TAIL = 1024 * 1024


def handle(config: Config, event: Event, session: Session) -> Verdict:
    scheduled = [checksum(prompt.strip()) for prompt in event.scheduled]
    session.scheduled = list(dict.fromkeys(session.scheduled + scheduled))[-100:]
    if event.already_blocked or not event.reply.strip():
        return Verdict()
    book = Rulebook.load(session.scope(config, event), thorough=False)
    findings = gate.judge(book, event.reply, session.requested)
    if findings and not session.turn and event.transcript:
        findings = gate.judge(book, event.reply, _requested_in_transcript(book, event))
    for finding in findings:
        if finding.outcome in _LOG_KINDS:
            from epitype.gates import log

            kind, rule = _LOG_KINDS[finding.outcome], finding.rule
            log.record(
                book.vault_of(rule), event, kind, finding.trigger, finding.clause, decision=rule.key
            )
        if finding.outcome == gate.NOTE and finding.rule.key not in session.pending:
            session.pending.append(finding.rule.key)
    blocks = [finding for finding in findings if finding.outcome == gate.BLOCK]
    return Verdict(refusal=_reason(config, blocks)) if blocks else Verdict()


def _requested_in_transcript(book: Rulebook, event: Event) -> dict[str, list[str]]:
    """For a turn whose prompt hook never ran."""
    from epitype.hosts.transcripts import Transcript

    try:
        transcript = Transcript.open(event.transcript, event.host)
        turns = list(transcript.human_turns(_TRANSCRIPT_TAIL)) if transcript else []
    except OSError:
        return {}
    return gate.requested_options(book, turns[-1].text) if turns else {}


def _reason(config: Config, blocks: list[gate.Finding]) -> str:
    from epitype.events import refusals

    first = blocks[0]
    if first.trigger == "question":
        cause = "it asks a question that the owner has already settled"
        remedy = "go on with the ruling instead of asking."
    else:
        cause = f"it goes ahead with {clip(first.option, 60)}, which a settled decision rejects"
        remedy = "answer again in line with the ruling, and undo any change that goes against it."
    cause = f'Epitype blocked this reply: {cause}: "{clip(first.clause, 160)}"'
    return refusals.against(config, cause, [finding.rule for finding in blocks], remedy)
