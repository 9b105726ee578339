"""The page's sections."""

from __future__ import annotations

import os
import time
from collections import Counter

from epitype.base import dates, files, jsonio, launch
from epitype.base.jsonio import Json, list_at
from epitype.base.secret_scan import excerpt, redact
from epitype.base.text import plural
from epitype.capture import review
from epitype.dream import schedule
from epitype.enforce import enforcement
from epitype.gates import log, log_summary
from epitype.hosts.setup.base import OK, Diagnosis
from epitype.installer import doctor
from epitype.report.markup import Content, Markup, joined, tag
from epitype.rules import history
from epitype.rules.history import Version
from epitype.rules.rulebook import Rulebook
from epitype.vault import drafts
from epitype.vault.card import Card
from epitype.vault.vaults import Scope

_CHART_DAYS = 30
_SHOWN = 15
_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    """content="default-src 'none'; style-src 'unsafe-inline'">"""
)


def render(scope: Scope) -> str:
    book = Rulebook.load(scope)
    checks = doctor.examine(scope.config, scope.project.start, run_hooks=False)
    blocks = log_summary.blocks_in(scope.with_logs())
    waiting = review.waiting_here(scope, scope.project_vault)
    tiles = {
        "Current decisions": len(book.decisions),
        "Blocks logged": len(blocks),
        "Drafts waiting": len(waiting),
        "Health problems": sum(check.level != OK for check in checks),
    }
    style = Markup(files.read_text(os.path.join(os.path.dirname(__file__), "style.css")))
    body = [
        tag("h1", "Epitype"),
        tag("p", f"{scope.project.root} · {dates.day_of()}", class_="muted"),
        tag(
            "div",
            (
                tag("div", tag("b", f"{count:,}"), label, class_="tile")
                for label, count in tiles.items()
            ),
            class_="tiles",
        ),
        _section("Health", _health(checks)),
        _section("Blocks", _blocks(blocks)),
        _section("Current decisions", _decisions(book, blocks)),
        _section("Drafts waiting", _drafts(scope, waiting)),
        _section("The dream's findings", _dream(scope)),
    ]
    head = tag("head", _HEAD, tag("title", "Epitype report"), tag("style", style))
    return "<!doctype html>\n" + tag("html", head, tag("body", body), lang="en") + "\n"


def _section(title: str, content: Content) -> Markup:
    return tag("section", tag("h2", title), content)


def _hint(text: str, command: str = "") -> Markup:
    return tag("p", text, " ", tag("code", command), class_="muted")


def _badge(text: str, kind: str = "") -> Markup:
    return tag("span", text, class_=f"badge {kind or text}")


def _health(checks: list[Diagnosis]) -> Markup:
    problems = [check for check in checks if check.level != OK]
    vaults = [check for check in checks if check.code == "vault"]
    fine = [check for check in checks if check.level == OK and check.code != "vault"]
    fine += (
        [Diagnosis(OK, "vault", f"{plural(len(vaults), 'vault')} with a sound index")]
        if vaults
        else []
    )
    return tag(
        "ul",
        (
            tag("li", _badge(c.level), c.message, _hint(c.fix) if c.fix else "")
            for c in problems + fine
        ),
    )


def _blocks(blocks: list[Json]) -> Content:
    if not blocks:
        return _hint("Nothing has been blocked.")
    by_day = Counter(dates.day_of(block["moment"]) for block in blocks)
    now = time.time()
    last = now if now - blocks[-1]["moment"] < _CHART_DAYS * dates.DAY else blocks[-1]["moment"]
    days = [dates.day_of(last - back * dates.DAY) for back in reversed(range(_CHART_DAYS))]
    peak = max(1, *(by_day[day] for day in days))
    columns = (
        tag(
            "div",
            tag("span", by_day[day] or ""),
            style=f"height:{100 * by_day[day] / peak:.0f}%",
            title=f"{day}: {by_day[day]}",
        )
        for day in days
    )
    by_card = Counter(map(log.label_of, blocks)).most_common(_SHOWN)
    bars = (
        [
            tag("span", label),
            tag("div", style=f"width:{100 * count / by_card[0][1]:.0f}%"),
            tag("span", count),
        ]
        for label, count in by_card
    )
    return [
        tag("h3", "Per day"),
        tag("div", columns, class_="days", role="img", aria_label="Blocks per day"),
        tag("div", tag("span", days[0]), tag("span", days[-1]), class_="axis"),
        tag("h3", "Per card"),
        tag("div", bars, class_="bars"),
    ]


def _decisions(book: Rulebook, blocks: list[Json]) -> Content:
    governing = sorted(rule.key for rule in book.decisions.values())
    keys = dict.fromkeys([*(rivals[0].key for rivals in book.conflicts), *governing])
    if not keys:
        return _hint(
            "None yet. Record one:",
            launch.command(book.scope.config, "decide", "KEY", "RULING", "--forbid", "TERM"),
        )
    articles = []
    for key in keys:
        rule = book.decisions.get(key)
        if rule is None:
            summary: Content = [_badge("conflict"), "Two cards are active, so neither governs."]
        else:
            bans = " ".join(f"{effect}." for effect in enforcement.effects(book.scope, rule))
            summary = [redact(rule.text), " ", tag("span", bans, class_="muted")]
        timeline = tag("ol", map(_version, history.versions(book, key, blocks)), class_="timeline")
        articles.append(tag("article", tag("h3", key), tag("p", summary), timeline))
    return articles


def _version(version: Version) -> Markup:
    rule = version.rule
    facts = [rule.day, rule.by, plural(len(version.blocks), "block") if version.blocks else ""]
    said = f"“{redact(rule.quote)}”" if rule.quote and rule.quote != rule.text else ""
    words = joined([redact(rule.text) if version.standing != "current" else "", " ", said])
    return tag(
        "li",
        _badge(version.standing, version.standing.split()[-1]),
        tag("span", " · ".join(filter(None, facts)), class_="muted"),
        " ",
        words,
    )


def _drafts(scope: Scope, waiting: list[Card]) -> Content:
    if not waiting:
        return _hint("No drafts are waiting.")
    items = (
        tag(
            "li",
            tag("span", card.get("captured_at")[:10], class_="muted"),
            " ",
            excerpt(drafts.words_of(card), 240),
        )
        for card in waiting[:_SHOWN]
    )
    more = f"And {len(waiting) - _SHOWN} more. " if len(waiting) > _SHOWN else ""
    return [
        tag("ul", items),
        _hint(f"{more}Go through them:", launch.command(scope.config, "review")),
    ]


def _dream(scope: Scope) -> Content:
    pack = jsonio.load_object(
        files.read_text_if_any(scope.governance.state_path(schedule.PACK_JSON)) or "{}"
    )
    if not pack or "headline" not in pack:
        return _hint("No dream has run yet. Start one:", launch.command(scope.config, "dream"))
    parts: list[Content] = [tag("p", f"{pack['today']}, all vaults: {pack['headline']}")]
    for section in list_at(pack, "sections"):
        rows = [
            (
                f"{row['card']}: {row['events']} events, {row['blocks']} blocks, "
                f"{row['exam_failures']} exam failures"
            )
            for row in section.get("rows", [])
        ]
        if section["counts"]["found"] or section["error"]:
            lines = [*section["errors"], *section["examples"], *rows[:_SHOWN]]
            parts += [
                tag("h3", f"{section['title']} ({section['counts']['found']})"),
                tag("ul", (tag("li", line) for line in lines)),
                (_hint("Run:", command) for command in section["commands"][:1]),
            ]
    return parts
