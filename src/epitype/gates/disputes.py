"""When the owner's next words call a block wrong, that block is lifted once."""

from __future__ import annotations

from epitype.base.jsonio import Json
from epitype.gates import journal, log
from epitype.gates.journal import Journal
from epitype.gates.verdict import BLOCK, Verdict
from epitype.hosts.base import Event
from epitype.language import disputes
from epitype.rules.rulebook import Rulebook
from epitype.turns.moments import WRITE


def note(notes: Journal, gate: str, blocks: list[Verdict]) -> None:
    rows = [
        {
            "key": each.rule.key,
            "rule": each.name_in_log,
            "rel": each.rel if each.moment == WRITE else "",
        }
        for each in blocks
    ]
    notes.note(journal.BLOCK, gate=gate, blocks=rows)


def hear(
    book: Rulebook, notes: Journal, event: Event, starts_turn: bool
) -> tuple[list[str], list[Json]]:
    """Lift the latest blocks if this prompt calls them wrong, and count each against its rule.

    Returns the keys that are lifted; or, if the prompt may only mean that, the blocks to ask about.
    """
    latest = [block for row in notes.of_this_turn(journal.BLOCK)[-1:] for block in row["blocks"]]
    if starts_turn:
        notes.start_turn()
    if not (latest and disputes.disputes_block(event.words)):
        return [], latest if latest and disputes.may_dispute_block(event.words) else []
    disputed = {each["key"]: each for each in latest}
    for key, block in disputed.items():
        notes.note(journal.LIFT, key=key, rel=block["rel"])
        if rule := book.decisions.get(key):
            subject = {"decision": key, "filename": block["rel"].rpartition("/")[2]}
            log.record(book.vault_of(rule), event, log.DISPUTED, block["rule"], "", **subject)
    return list(disputed), []


def standing(notes: Journal, found: list[Verdict], is_write: bool) -> list[Verdict]:
    """The blocks among `found` that the owner has not lifted.

    A lift covers one write to the file that was refused, and the end of the turn that makes it.
    """
    blocks = [each for each in found if each.outcome == BLOCK]
    lifts = notes.of_this_turn(journal.LIFT) if blocks else []
    lifts = [lift for lift in lifts if lift["at"] > notes.settled_at]
    if not is_write:
        return [each for each in blocks if all(lift["key"] != each.rule.key for lift in lifts)]
    used = [row["key"] for row in notes.of_this_turn(journal.USED)] if lifts else []
    free = {lift["key"]: lift["rel"] for lift in lifts if lift["key"] not in used}
    left = [each for each in blocks if free.get(each.rule.key) not in ("", each.rel)]
    for key in () if left else {each.rule.key for each in blocks}:
        notes.note(journal.USED, key=key)
    return left
