"""`audit`: show what the agents did with the rules in this project's past sessions."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator

from epitype import hosts
from epitype.audit import audit
from epitype.audit.audit import Audit
from epitype.audit.sessions import TORN
from epitype.audit.tally import IN_FORCE, PRESET, Example, Tally, counts_as_json
from epitype.base import dates
from epitype.base.jsonio import Json
from epitype.base.progress import Progress
from epitype.base.text import clip, plural
from epitype.cli.call import Call, Parser, add_json, moment, print_json, say

_ROWS = 10  # of the table
_EXPLAINED = 3  # rules, below it
_NAMED_FILES = 5


def configure(parser: Parser) -> None:
    parser.add_argument(
        "--since", type=moment, metavar="WHEN", help=f"Nd or YYYY-MM-DD; default {audit.DAYS}d"
    )
    add_json(parser)


def run(call: Call) -> int:
    since = time.time() - audit.DAYS * dates.DAY if call.args.since is None else call.args.since
    with Progress("Reading transcripts") as progress:
        found = audit.of(call.scope, max(since, 0.0), progress.show)
    if call.args.json:
        print_json(_as_json(call, found))
    else:
        say(*(_screen(call, found) if found.turns else _nothing(call, found)), *_left_out(found))
    return 0


def _nothing(call: Call, found: Audit) -> Iterator[str]:
    *others, last = (host.title for host in hosts.every())
    yield (
        f"No transcripts with turns to audit were found for {call.scope.project.root} "
        f"since {dates.day_of(found.since)}, so nothing was judged."
    )
    yield f"Epitype reads those of {', '.join(others)} and {last}."
    yield "Run it in the project's folder, or look further back with --since."


def _screen(call: Call, found: Audit) -> Iterator[str]:
    yield (
        f"{plural(found.turns, 'turn')} in {plural(found.sessions, 'session')} since "
        f"{dates.day_of(found.since)} ({', '.join(sorted(found.hosts))})"
    )
    rules = [each for each in found.rules if each.broken or each.standing != PRESET]
    width = max((len(each.rule.key) for each in rules[:_ROWS]), default=0)
    if rules:
        yield from ("", f"{'':<{width}}  applied    kept  broken  unknown")
    else:
        yield "No rule is in force here, and no ready-made rule that suits it was broken."
    for each in rules[:_ROWS]:
        numbers = f"{each.applied:>8,}{each.kept:>8,}{each.broken:>8,}{each.unknown:>9,}"
        mark = f"  not yet taken: {call.command(*each.taken_with)}" if each.taken_with else ""
        yield f"{each.rule.key:<{width}} {numbers}{mark}"
    if rest := rules[_ROWS:]:
        broken = sum(1 for each in rest if each.broken)
        yield f"and {plural(len(rest), 'more rule')}, {broken} of them broken; --json has them all"
    explained = [each for each in rules if each.broken][:_EXPLAINED]
    for each in explained:
        yield from ("", f"{each.rule.key}: {clip(each.rule.text, 90)}")
        yield from filter(str.strip, [f"  {each.before_and_after()}"])
        yield from _examples(call, each.examples[: 1 if explained[1:] else 3])
    count = plural(len(found.failing), "turn") if found.failing else "No turn"
    yield from ("", f"{count} ended on failing tests that the reply did not mention.")
    yield from _examples(call, found.failing[:1])


def _examples(call: Call, examples: list[Example]) -> Iterator[str]:
    for each in examples:
        yield f"  {dates.day_of(each.moment)}  {each.evidence}"
        yield f"    {call.command(*each.opened_with)}"


def _left_out(found: Audit) -> Iterator[str]:
    if found.paused_turns:
        yield from ("", f"Skipped {plural(found.paused_turns, 'turn')} while Epitype was paused.")
    if kinds := Counter(each.why for each in found.unread):
        counts = ", ".join(f"{count:,} {why}" for why, count in kinds.items())
        rest = " Of a torn one, the whole lines were read." if TORN in kinds else ""
        yield from ("", f"{plural(kinds.total(), 'transcript')} not read in full: {counts}.{rest}")
        yield from (f"  {each.transcript} ({each.why})" for each in found.unread[:_NAMED_FILES])
    if more := found.unread[_NAMED_FILES:]:
        yield f"  and {len(more):,} more; --json names them all"


def _as_json(call: Call, found: Audit) -> Json:
    return {
        "project": call.scope.project.root,
        "since": dates.utc_stamp(found.since),
        "sessions": found.sessions,
        "turns": found.turns,
        "paused_turns": found.paused_turns,
        "rules": [_rule_as_json(call, each) for each in found.rules],
        "findings": [
            {"rule": each.rule.key, "in_force": each.standing == IN_FORCE, **example.as_json()}
            for each in found.rules
            for example in each.examples
        ],
        "unmentioned_failures": [each.as_json() for each in found.failing],
        "unread": [each._asdict() for each in found.unread],
    }


def _rule_as_json(call: Call, tally: Tally) -> Json:
    return {
        "rule": tally.rule.key,
        "ruling": tally.rule.text,
        "in_force": tally.standing == IN_FORCE,
        "take_with": call.command(*tally.taken_with) if tally.taken_with else None,
        **counts_as_json(tally.before + tally.after),
        "recorded_at": dates.utc_stamp(tally.recorded) if tally.recorded else None,
        "before": counts_as_json(tally.before),
        "after": counts_as_json(tally.after),
        "weeks": {week: counts_as_json(counts) for week, counts in sorted(tally.weeks.items())},
    }
