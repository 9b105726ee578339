"""From the gates' judgements to a hook's answer, with the bookkeeping left for afterwards."""

from __future__ import annotations

from epitype.checks.check import BLOCK, NOTE, PASS, Judgement
from epitype.events import refusals
from epitype.events.session import Session
from epitype.gates import disputes, log
from epitype.hosts.base import Event
from epitype.rules.rulebook import Rulebook

_OPENINGS = {
    "write": "Epitype refused this write",
    "question": "Epitype held this back from the owner",
    "stop": "Epitype blocked this reply",
}


def refusal(gate: str, judged: dict[Judgement, Rulebook], event: Event, session: Session) -> str:
    """ "" unless a block stands. `judged` gives the book that each judgement came from."""
    blocks = disputes.standing(session.journal, list(judged), is_write=gate == "write")
    for found in judged:
        if found.outcome == BLOCK and found not in blocks:
            found.outcome = PASS
    # A write that is refused does not happen, so it uses no waiver and earns no warning.
    logged = blocks if blocks and gate == "write" else list(judged)
    log_later(
        "write" if gate == "write" else "stop", {f: judged[f] for f in logged}, event, session
    )
    if gate != "write":
        noted = (found.rule.key for found in judged if found.outcome == NOTE)
        session.pending = list(dict.fromkeys([*session.pending, *noted]))
    if not blocks:
        return ""
    session.later("noting a block", lambda: disputes.note(session.journal, gate, blocks))
    return refusals.against(judged[blocks[0]].scope.config, _OPENINGS[gate], blocks)


def log_later(gate: str, judged: dict[Judgement, Rulebook], event: Event, session: Session) -> None:
    def write_rows() -> None:
        for found, book in judged.items():
            if found.outcome != PASS:
                log.judged(book, event, gate, found)

    session.later("the gate log", write_rows)
