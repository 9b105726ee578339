"""Stop: the gate on the agent's reply and on what its turn did. At most one block a turn."""

from epitype.base import outages
from epitype.base.config import Config
from epitype.base.text import checksum
from epitype.checks.check import BLOCK, Judgement
from epitype.events import stated_rule, verdicts
from epitype.events.session import Session
from epitype.gates import reply, turn
from epitype.hosts import history
from epitype.hosts.base import Answer, Event
from epitype.hosts.steps import Words
from epitype.rules import requests
from epitype.rules.rulebook import Rulebook


def handle(config: Config, event: Event, session: Session) -> Answer:
    scheduled = [checksum(prompt.strip()) for prompt in event.scheduled]
    session.scheduled = list(dict.fromkeys(session.scheduled + scheduled))[-100:]
    session.later("ending the turn", session.journal.settle)
    refusal = "" if event.already_blocked else _refusal(config, event, session)
    if refusal or not session.stated:
        return Answer(refusal=refusal)
    stated, session.stated = session.stated, {}
    book = Rulebook.for_hooks(session.scope(config, event))
    return Answer(notice=stated_rule.notice(book, stated["since"], stated["words_digest"]))


def _refusal(config: Config, event: Event, session: Session) -> str:
    book = Rulebook.for_hooks(session.scope(config, event))
    found = judge_reply(book, event.reply, event, session)
    if session.journal.exists:
        with outages.tolerated(config.home, "judging the turn"):
            found = turn.judge(book, session.journal, event) + found
    if not found:
        return ""
    return verdicts.refusal("stop", dict.fromkeys(found, book), event, session)


def judge_reply(book: Rulebook, text: str, event: Event, session: Session) -> list[Judgement]:
    if len(text) > reply.MAX_REPLY_CHARS:
        detail = f"A reply: only the first {reply.MAX_REPLY_CHARS:,} characters were checked"
        outages.record(book.scope.home, "oversized", detail)
    found = reply.judge(book, text, session.requested)
    if any(each.outcome == BLOCK for each in found) and (heard := _in_transcript(book, event)):
        return reply.judge(book, text, heard | session.requested)
    return found


def _in_transcript(book: Rulebook, event: Event) -> reply.Requested:
    """What the owner asked for, in case the prompt hook did not run or could not save it."""
    try:
        turn = next(history.turns(event), [])
    except OSError:
        return {}
    return requests.in_prompt(book, "\n".join(s.text for s in turn if isinstance(s, Words)))
