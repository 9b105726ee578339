"""What came of a turn's blocks. It is worked out after Stop's answer, if there were any."""

from __future__ import annotations

from epitype import checks
from epitype.base.startup import TYPE_CHECKING, Iterator
from epitype.gates import journal, log
from epitype.gates.judge import judge
from epitype.gates.verdict import BLOCK
from epitype.hosts.steps import REFUSED, Command
from epitype.turns.doubts import CannotKnow

if TYPE_CHECKING:
    from epitype.gates.journal import Journal
    from epitype.gates.verdict import Verdict
    from epitype.hosts.base import Event
    from epitype.rules.rulebook import Rulebook
    from epitype.turns.world import World


def record(
    book: Rulebook,
    event: Event,
    notes: Journal,
    world: World | None,
    broken: set[str],
    by_git: list[str],
) -> None:
    """`broken` are the keys of the rules against which the turn ends."""
    keys = [each["key"] for row in notes.unaccounted(journal.BLOCK) for each in row["blocks"]]
    keys += by_git
    calls = {row["call"] for row in notes.unaccounted(journal.WARNED)}
    notes.note(journal.ACCOUNTED)
    for denied in _denied(book, world, calls) if world and calls else ():
        log.judged(book, event, "host", denied)
        keys.append(denied.rule.key)
    for key in dict.fromkeys(keys):
        if rule := book.decisions.get(key):
            outcome = log.STANDING if key in broken else log.MENDED
            subject = {"decision": key, "outcome": outcome, "blocks": keys.count(key)}
            log.record(book.vault_of(rule), event, log.OUTCOME, "", "", **subject)


def _denied(book: Rulebook, world: World, calls: set[str]) -> Iterator[Verdict]:
    """No hook hears that the host has denied a command; the transcript says so."""
    try:
        refused = [s for s in world.turn() if isinstance(s, Command) and s.outcome == REFUSED]
    except CannotKnow:
        return
    for step in (each for each in refused if each.call in calls or "" in calls):
        found = judge(book, [step], world)
        by_rule = {f.rule.key: f for f in found if f.outcome == BLOCK and checks.is_native(f.check)}
        yield from by_rule.values()
