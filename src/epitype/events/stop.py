"""Stop: the gate on the agent's reply. At most one block a turn."""

from epitype.base.config import Config
from epitype.base.text import checksum
from epitype.events.session import Session
from epitype.gates import reply
from epitype.hosts.base import Event, Verdict
from epitype.rules.checks.check import BLOCK, NOTE, PASS
from epitype.rules.rulebook import Rulebook


def handle(config: Config, event: Event, session: Session) -> Verdict:
    scheduled = [checksum(prompt.strip()) for prompt in event.scheduled]
    session.scheduled = list(dict.fromkeys(session.scheduled + scheduled))[-100:]
    if event.already_blocked or not event.reply.strip():
        return Verdict()
    book = Rulebook.load(session.scope(config, event), thorough=False)
    found = reply.judge(book, event.reply, session.requested)
    if found and not session.turn and event.transcript:
        found = reply.judge(book, event.reply, _requested_in_transcript(book, event))
    for each in found:
        if each.outcome != PASS:
            from epitype.gates import log

            log.judged(book, event, "stop", each)
        if each.outcome == NOTE and each.rule.key not in session.pending:
            session.pending.append(each.rule.key)
    if blocks := [each for each in found if each.outcome == BLOCK]:
        from epitype.events import refusals

        return Verdict(refusal=refusals.against(config, "Epitype blocked this reply", blocks))
    return Verdict()


def _requested_in_transcript(book: Rulebook, event: Event) -> reply.Requested:
    """For a turn whose prompt hook never ran."""
    from epitype.hosts import history
    from epitype.hosts.steps import Words
    from epitype.rules import requests

    try:
        turn = next(history.turns(event), [])
    except OSError:
        return {}
    return requests.in_prompt(book, "\n".join(s.text for s in turn if isinstance(s, Words)))
