"""UserPromptSubmit: recall what is relevant, and capture what the owner rules."""

from __future__ import annotations

import os
import time

from epitype.base import outages
from epitype.base.config import Config
from epitype.base.text import checksum, clip
from epitype.capture import store
from epitype.capture.classify import classify
from epitype.events import confirmation, page_watch, recall
from epitype.events.context import Context, size_of
from epitype.events.recall import Recalled
from epitype.events.session import Session
from epitype.facts import LOG_NAME
from epitype.facts import recall as fact_recall
from epitype.gates import disputes
from epitype.hosts import history
from epitype.hosts.base import Answer, Event
from epitype.language import owner
from epitype.rules import pause, requests
from epitype.rules.rulebook import Rulebook
from epitype.search.query import bounded
from epitype.vault import drafts, vaults
from epitype.vault.vaults import Scope

_RECORD_IT = (
    "Epitype: the user seems to have stated a rule. If it is meant to last, record it in this turn "
    "with record_decision: quote their words, and give the fields that can enforce it."
)
_DROP_IT = (
    "Epitype: the user seems to set a rule aside. If it is one of list_rules, call retire_rule "
    "(for good) or waive_decision (for now) in this turn, with their words."
)
_BRING_IT_BACK = (
    "Epitype: to bring a retired rule back whole, call record_decision with only its key and the "
    "user's words."
)


def handle(config: Config, event: Event, session: Session) -> Answer:
    if not (words := event.words):
        return Answer()
    scope = session.scope(config, event)
    is_scheduled = session.scheduled and checksum(event.prompt.strip()) in session.scheduled
    from_person = not (event.agent_id or is_scheduled)
    answer = Answer()
    if session.waiting and from_person:
        with outages.tolerated(config.home, "settling a request"):
            answer = confirmation.settle(scope, event, session)
            if answer.notice and not event.host.render(event, Answer(notice=answer.notice)):
                session.untold = answer.notice.removeprefix("Epitype: ")
        scope = session.scope(config, event)  # a yes may have switched on the team's rules
    if pause.is_on(scope):
        return answer
    book = Rulebook.load(scope, thorough=False)
    prompt = bounded(words)
    taken = 2 * size_of(answer.context) if answer.context else 0
    out = Context(config, reserved=len(_RECORD_IT) + 4 + taken)
    for recalled in _choose(book, prompt, event, session):
        if out.add(*recalled.lines):
            session.shown[recalled.path] = recalled.state
    if session.pages:
        page_watch.report_changes(scope.governance, session, out)
    if not event.agent_id:
        _start_turn(book, session, event, out)
    for key, entries in requests.in_prompt(book, prompt).items() if from_person else ():
        session.requested[key] = session.requested.get(key, []) + entries
    request = ""
    if from_person:
        with outages.tolerated(config.home, "capture"):
            request = _asks_to_drop(book, prompt) or _capture(scope, event, session)
    session.later("noting the vault", lambda: vaults.remember(scope))
    answer.context = "\n".join(filter(None, (str(out), answer.context, request)))
    return answer


def _choose(book: Rulebook, prompt: str, event: Event, session: Session) -> list[Recalled]:
    def is_new(recalled: Recalled) -> bool:
        return session.shown.get(recalled.path) != recalled.state

    reminders = [
        Recalled.of_rule(book.decisions[key]) for key in session.pending if key in book.decisions
    ]
    session.pending = []
    named = [Recalled.of_rule(rule) for rule in recall.named_rules(book, prompt)[:50]]
    related, facts = [], []
    with outages.tolerated(book.scope.home, "search"):
        related = recall.related_cards(book, prompt, bool(named), session.leads)
    if os.path.exists(os.path.join(book.scope.governance.path, LOG_NAME)):
        with outages.tolerated(book.scope.home, "fact recall"):
            facts = _facts(book, prompt)
    if not all(map(is_new, named + related + facts)):
        _forget_if_rewound(event, session)
    cards = {each.path: each for each in (*reminders, *filter(is_new, named + related))}
    return [*list(cards.values())[: recall.MAX_CARDS], *filter(is_new, facts)]


def _forget_if_rewound(event: Event, session: Session) -> None:
    """A rewind takes what was shown out of the model's context, and no hook tells of it."""
    if (abandoned := history.last_abandoned(event)) > session.abandoned:
        session.shown, session.abandoned = {}, abandoned


def _facts(book: Rulebook, prompt: str) -> list[Recalled]:
    return [
        Recalled(
            f"fact:{fact_id}",
            [f"Fact {fact_id} ({confidence}): {clip(text, 300)}", *recall.overruled(book, text)],
            0,
        )
        for fact_id, text, confidence in fact_recall.for_prompt(book.scope, prompt)
    ]


def _start_turn(book: Rulebook, session: Session, event: Event, out: Context) -> None:
    """A prompt typed while the agent works shares the running turn's id, and goes on with it."""
    is_new = not event.turn_id or event.turn_id != session.turn
    session.turn = event.turn_id
    if is_new:
        session.requested, session.lasting = {}, session.running
    if session.journal.exists:
        with outages.tolerated(book.scope.home, "starting the turn"):
            lifted, doubted = disputes.hear(book, session.journal, event, is_new)
            if doubted:
                out.add(confirmation.offer_waiver(book, event, doubted))
            for key in lifted:
                out.add(f"The owner calls the last block by {key} wrong, so it is lifted once.")


def _asks_to_drop(book: Rulebook, prompt: str) -> str:
    """Returns what the agent is asked to do about it."""
    if (key := prompt.lower().partition("bring back ")[2].strip(" .!`\n")) and book.versions(key):
        return _BRING_IT_BACK
    is_likely = book.decisions and any(
        word in prompt.lower() for word in ("rule", " ban", "規", "规")
    )
    return _DROP_IT if is_likely and owner.sets_a_rule_aside(prompt) else ""


def _capture(scope: Scope, event: Event, session: Session) -> str:
    """Returns what the agent is asked to do about it."""
    if not (capture := classify(event.words)):
        return ""
    origin = store.Origin(event.host.name, event.session_id, f"B{event.offset}", event.cwd)
    session.later("capture", lambda: store.save(scope, capture, origin, wait=2.0))
    if not capture.states_a_rule:
        return ""
    session.stated = {"since": time.time(), "words_digest": drafts.digest(capture.text)}
    return _RECORD_IT
