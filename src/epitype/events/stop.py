"""Stop: the verdicts on the agent's reply and on its work. At most one send-back a turn."""

from epitype.base import outages
from epitype.base.config import Config
from epitype.base.text import checksum
from epitype.events import answers, context, stated_rule
from epitype.events.session import Session
from epitype.gates import verdict
from epitype.gates.judge import MAX_REPLY_CHARS, judge
from epitype.hosts.base import Answer, Event
from epitype.hosts.steps import Reply
from epitype.rules import pause
from epitype.rules.rulebook import Rulebook


def handle(config: Config, event: Event, session: Session) -> Answer:
    scheduled = [checksum(prompt.strip()) for prompt in event.scheduled]
    session.scheduled = list(dict.fromkeys(session.scheduled + scheduled))[-100:]
    scope = session.scope(config, event)
    if pause.is_on(scope):
        session.later("ending the turn", session.journal.settle)
        return Answer()
    book = Rulebook.load(scope, thorough=False)
    if len(event.reply) > MAX_REPLY_CHARS:
        detail = f"A reply: only the first {MAX_REPLY_CHARS:,} characters were checked"
        outages.record(config.home, "oversized", detail)
    replies = [] if event.already_blocked else [Reply(event.reply)]
    found = judge(book, replies, session.world(book, event))
    found = verdict.one_per_check(found) if found else []
    ending, refusal, said = None, "", []
    with outages.tolerated(config.home, "judging the turn"):
        ending = session.ending(book, event)
        found = ending.verdicts + found
    if found and not event.already_blocked:
        refusal = answers.refusal("stop", dict.fromkeys(found, book), event, session)
    if ending and not refusal:
        with outages.tolerated(config.home, "the receipt"):
            said = ending.receipt(answers.standing(found, session) if found else [])
    if ending:
        session.later("ending the turn", lambda: ending.note(is_sent_back=bool(refusal)))
    if session.stated and not refusal:
        stated, session.stated = session.stated, {}
        said += filter(None, [stated_rule.notice(book, stated["since"], stated["words_digest"])])
    notice = context.as_line(f"Epitype: {' '.join(said)}") if said else ""
    return Answer(refusal=refusal, notice=notice)
