"""The judge at changes to files."""

from __future__ import annotations

from epitype.base import launch
from epitype.base.startup import TYPE_CHECKING, Any, Iterator, Sequence
from epitype.gates import hearing
from epitype.hosts.steps import MAX_WRITE_CHARS, Write
from epitype.rules.rulebook import Rulebook
from epitype.turns.change import Batch, Change, KnownWrite
from epitype.turns.moments import WRITE
from epitype.turns.world import World

if TYPE_CHECKING:
    from epitype.checks.check import Check, Evidence
    from epitype.gates.hearing import CheckQuestion, Hearing
    from epitype.gates.verdict import Verdict


def judge(book: Rulebook, writes: Sequence[Write], world: World) -> Iterator[Verdict]:
    batch = Batch(writes)
    for write in writes:
        for change in batch.changes(write, world.checkout_of(write.path), world.real):
            yield from _at_change(book, change, world)


def explain(book: Rulebook, write: Write, world: World) -> Iterator[Verdict]:
    """The mentions in `write` that pass, each with the reason."""
    change = next(Batch([write]).changes(write, world.checkout_of(write.path)))
    exemption = "a note in a vault" if is_note(book, change.path) else ""
    for candidate in book.candidates(change.first_look()[:MAX_WRITE_CHARS], WRITE):
        case = hearing.Hearing(book, world, candidate, WRITE)
        outside = "" if case.rule.covers(change.rel) else "outside the rule's paths"
        seen = case.evidence(lambda check, value: check.explain_write(value, change))
        passed = [each.but(why=why) for each in seen if (why := exemption or outside or each.why)]
        yield from case.verdicts(passed, write, change.rel) if passed else ()


def _at_change(book: Rulebook, change: Change, world: World) -> list[Verdict]:
    write = change.write
    step = (write.command if isinstance(write, KnownWrite) else None) or write
    candidates = book.candidates(f"{change.rel}\n{change.first_look()[:MAX_WRITE_CHARS]}", WRITE)
    candidates = [each for each in candidates if each[0].covers(change.rel)]  # to import no check
    found: list[Verdict] = []
    for candidate in candidates:
        case = hearing.Hearing(book, world, candidate, WRITE)
        if change.by in case.check.blames:
            found += case.ask(_question(case, change), step, change.checkout, [change.rel])
    return [] if any(each.why for each in found) and is_note(book, change.path) else found


def _question(case: Hearing, change: Change) -> CheckQuestion:
    def seen_by(check: Check[Any], value: Any) -> Iterator[Evidence]:
        found, write = list(check.judge_write(value, change, case.world)), change.write
        lines = {each.line: each.excerpt for each in found if each.line}
        claimant = case.rule.key, check.name
        moved = {at for at, line in lines.items() if change.batch.was_moved(line, claimant)}
        for seen in (each for each in found if each.line not in moved):
            is_by_shell = isinstance(write, KnownWrite) and write.command
            yield _left_behind(seen, check, write) if is_by_shell else seen

    return seen_by


def is_note(book: Rulebook, path: str) -> bool:
    """A note may mention anything."""
    vaults = [*book.scope.vaults, book.scope.team]
    return any(vault and vault.holds_note(path) for vault in vaults)


def _left_behind(seen: Evidence, check: Check[Any], write: Write) -> Evidence:
    """The change is made. The file may hold the owner's work too, so no command is advised."""
    remedy = seen.remedy or "take it out again"
    if not (check.reads_text or getattr(write, "is_new", False)):
        remedy = "undo only your own change to it; if you cannot, leave it and tell the owner"
    elif seen.line and isinstance(write, KnownWrite) and write.remover:
        command, *packages = write.remover
        added = [name for name in packages if name.lower() in seen.excerpt.lower()]
        remedy = (
            f"take it out with `{command} {' '.join(map(launch.quote, added or [seen.matched]))}`"
        )
    return seen.but(why=f"{seen.why}, and a shell command of this turn changed it", remedy=remedy)
