"""From verdicts to a hook's answer, with the bookkeeping left for afterwards."""

from __future__ import annotations

from epitype.events import refusals
from epitype.events.session import Session
from epitype.gates import disputes, log
from epitype.gates.verdict import BLOCK, NOTE, PASS, Verdict
from epitype.hosts.base import Event
from epitype.rules.rulebook import Rulebook

_OPENINGS = {
    "write": "Epitype refused this write",
    "question": "Epitype held this back from the owner",
    "stop": "Epitype blocked this reply",
}


def standing(found: list[Verdict], session: Session) -> list[Verdict]:
    """The blocks on a turn that the owner has not lifted."""
    return disputes.standing(session.journal, found, is_write=False)


def refusal(gate: str, judged: dict[Verdict, Rulebook], event: Event, session: Session) -> str:
    """Empty unless a block stands. `judged` gives the book that each verdict came from."""
    blocks = disputes.standing(session.journal, list(judged), is_write=gate == "write")
    # A write that is refused does not happen, so it uses no waiver and earns no warning.
    others = [] if blocks and gate == "write" else [f for f in judged if f.outcome != BLOCK]
    logged = {found: judged[found] for found in (*blocks, *others)}
    log_later("write" if gate == "write" else "stop", logged, event, session)
    if gate != "write":
        noted = (found.rule.key for found in judged if found.outcome == NOTE)
        session.pending = list(dict.fromkeys([*session.pending, *noted]))
    if not blocks:
        return ""
    session.later("noting a block", lambda: disputes.note(session.journal, gate, blocks))
    return refusals.against(_OPENINGS[gate], blocks)


def log_later(gate: str, judged: dict[Verdict, Rulebook], event: Event, session: Session) -> None:
    def write_rows() -> None:
        for found, book in judged.items():
            if found.outcome != PASS:
                log.judged(book, event, gate, found)

    session.later("the gate log", write_rows)
