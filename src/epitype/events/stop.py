"""Stop: the verdicts on the agent's reply and on its work. At most one send-back a turn."""

from __future__ import annotations

from epitype.authority import waiting
from epitype.base import outages
from epitype.base.config import Config
from epitype.base.text import checksum
from epitype.events import answers, confirmation, context, rule_files, stated_rule
from epitype.events.session import Session
from epitype.gates import verdict
from epitype.gates.judge import MAX_REPLY_CHARS, judge
from epitype.hosts.base import Answer, Event
from epitype.hosts.steps import Reply
from epitype.rules import pause
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope


def handle(config: Config, event: Event, session: Session) -> Answer:
    scheduled = [checksum(prompt.strip()) for prompt in event.scheduled]
    session.scheduled = list(dict.fromkeys(session.scheduled + scheduled))[-100:]
    scope = session.scope(config, event)
    if pause.is_on(scope):
        session.later("ending the turn", session.journal.settle)
        return Answer(notice=_notice(_with_rules([], scope, None, event, session)))
    book = Rulebook.load(scope, thorough=False)
    if len(event.reply) > MAX_REPLY_CHARS:
        detail = f"A reply: only the first {MAX_REPLY_CHARS:,} characters were checked"
        outages.record(config.home, "oversized", detail)
    replies = [] if event.already_blocked else [Reply(event.reply)]
    found = judge(book, replies, world := session.world(book, event))
    found = verdict.one_per_check(found) if found else []
    ending, refusal, said = None, "", []
    with outages.tolerated(config.home, "judging the turn"):
        ending = session.ending(book, event)
        found = ending.verdicts + found
    if found and not event.already_blocked:
        refusal = answers.refusal("stop", dict.fromkeys(found, book), event, session)
    if ending:
        session.later("logging git's refusals", lambda: ending.log_git_refusals(event))
    if ending and not refusal:
        session.later("logging outcomes", lambda: ending.log_outcomes(event, world))
        with outages.tolerated(config.home, "the receipt"):
            said = ending.receipt(answers.standing(found, session) if found else [])
    if ending:
        session.later("ending the turn", lambda: ending.note(is_sent_back=bool(refusal)))
    if refusal:
        return Answer(refusal=refusal)
    said += () if event.is_rehearsal else rule_files.catch_up(book, is_start=False)
    return Answer(notice=_notice(_with_rules(said, scope, book, event, session)))


def _with_rules(
    said: list[str], scope: Scope, book: Rulebook | None, event: Event, session: Session
) -> list[str]:
    """`said`, then what the turn changed of the rules, and what waits for the person."""
    said = [session.untold, *said]
    if session.waiting or session.stated or waiting.paths(scope):
        with outages.tolerated(scope.home, "showing what waits"):
            book = book or Rulebook.load(scope, thorough=False)
            if stated := session.stated:
                session.stated = {}
                said.append(stated_rule.settle(book, stated["since"], stated["words_digest"]))
            said = confirmation.show(book, event, session, list(filter(None, said)))
    session.untold, session.called_at = "", 0.0
    return list(filter(None, said))


def _notice(said: list[str]) -> str:
    lines = f"Epitype: {' '.join(said)}".split("\n") if said else ()
    return "\n".join(map(context.as_line, lines))
