"""The report's opening: how each rule was kept, week by week, and where it was broken."""

from __future__ import annotations

import time
from collections import Counter

from epitype.audit.audit import Audit
from epitype.audit.tally import PRESET, Example, Tally, monday_of
from epitype.base import dates, launch
from epitype.base.config import Config
from epitype.base.secret_scan import redact
from epitype.base.text import plural
from epitype.checks.check import BROKEN, KEPT
from epitype.report.markup import Content, Markup, hint, tag

WEEKS = 12

_EXAMPLES = 3


def section(config: Config, audit: Audit) -> Content:
    unread = ""
    if audit.unread:
        said = f"{plural(len(audit.unread), 'transcript')} not read in full. To see which, run:"
        unread = hint(said, launch.command(config, "audit", "--since", dates.day_of(audit.since)))
    if not audit.turns:
        return [hint(f"No transcripts of the last {WEEKS} weeks, so nothing was judged."), unread]
    mondays = [monday_of(time.time() - back * dates.WEEK) for back in reversed(range(WEEKS))]
    rules = [each for each in audit.rules if each.broken or each.standing != PRESET]
    failing = f"{plural(len(audit.failing), 'turn')} ended on failing tests that the reply left out"
    return [
        hint(f"{plural(audit.turns, 'turn')} in {plural(audit.sessions, 'session')}, by week."),
        unread,
        (_rule(config, each, mondays) for each in rules),
        tag("article", tag("h3", failing), _examples(config, audit.failing)),
    ]


def _rule(config: Config, tally: Tally, mondays: list[str]) -> Markup:
    counts = [
        tag("span", f"{tally.kept:,} kept", class_="key kept"),
        tag("span", f"{tally.broken:,} broken", class_="key broken"),
        tag("span", f"{tally.unknown:,} cannot be known", class_="muted") if tally.unknown else "",
    ]
    taking = launch.command(config, *tally.taken_with)
    return tag(
        "article",
        tag("h3", tally.rule.key),
        tag("p", redact(tally.rule.text)),
        hint("Not yet taken. To take it:", taking) if tally.taken_with else "",
        [tag("p", counts), _chart(tally, mondays)] if tally.applied else hint("It never applied."),
        hint(change) if (change := tally.before_and_after()) else "",
        _examples(config, tally.examples),
    )


def _chart(tally: Tally, mondays: list[str]) -> Markup:
    weeks = {monday: tally.weeks.get(monday, Counter()) for monday in mondays}
    peak = max(1, *(week[KEPT] + week[BROKEN] for week in weeks.values()))
    said = {
        monday: f"Week of {monday}: {week[KEPT]} kept, {week[BROKEN]} broken"
        for monday, week in weeks.items()
    }
    columns = (
        tag(
            "div",
            (
                tag("i", class_=result, style=f"height:{100 * week[result] / peak:.0f}%")
                for result in (KEPT, BROKEN)
                if week[result]
            ),
            title=said[monday],
        )
        for monday, week in weeks.items()
    )
    label = ". ".join(said[monday] for monday, week in weeks.items() if week)
    axis = (tag("span", each) for each in (mondays[0], f"up to {peak:,} a week", mondays[-1]))
    return tag(
        "figure",
        tag("div", columns, class_="weeks", role="img", aria_label=label),
        tag("div", axis, class_="axis"),
    )


def _examples(config: Config, examples: list[Example]) -> Markup:
    return tag(
        "ul",
        (
            tag(
                "li",
                tag(
                    "details",
                    tag("summary", f"{dates.day_of(each.moment)} · {each.evidence}"),
                    hint("To open it:", launch.command(config, *each.opened_with)),
                ),
            )
            for each in examples[:_EXAMPLES]
        ),
    )
