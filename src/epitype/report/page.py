"""The page's sections."""

from __future__ import annotations

import os
import time
from collections.abc import Callable

from epitype.audit import audit
from epitype.audit.tally import monday_of
from epitype.base import dates, files, jsonio, launch
from epitype.base.jsonio import Json, list_at
from epitype.base.secret_scan import excerpt, redact
from epitype.base.text import plural
from epitype.capture import review
from epitype.dream import schedule
from epitype.enforce import enforcement
from epitype.gates import log_summary
from epitype.hosts.setup.base import FAIL, OK, Diagnosis
from epitype.installer import doctor
from epitype.report import compliance
from epitype.report.markup import Content, Markup, hint, joined, tag
from epitype.rules import history
from epitype.rules.history import Version
from epitype.rules.rulebook import Rulebook
from epitype.vault import drafts
from epitype.vault.card import Card
from epitype.vault.vaults import Scope

_SHOWN = 15
_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    """content="default-src 'none'; style-src 'unsafe-inline'">"""
)


def render(scope: Scope, progress: Callable[[int, int], None]) -> str:
    book = Rulebook.load(scope)
    checks = doctor.examine(scope.config, scope.project.start, run_hooks=False)
    blocks = log_summary.blocks_in(scope.with_logs())
    waiting = review.waiting_here(scope, scope.project_vault)
    since = dates.parse(monday_of(time.time() - (compliance.WEEKS - 1) * dates.WEEK))
    past = audit.of(scope, since, progress)
    health = _section("Health", _health(checks))
    is_failing = any(check.level == FAIL for check in checks)
    style = Markup(files.read_text(os.path.join(os.path.dirname(__file__), "style.css")))
    body = [
        tag("h1", "Epitype"),
        tag("p", f"{scope.project.root} · {dates.day_of()}", class_="muted"),
        health if is_failing else "",
        _section("How the rules were kept", compliance.section(scope.config, past)),
        _section("Blocks, and what came of them", _blocks(blocks)),
        _section("Current decisions", _decisions(book, blocks)),
        _section("Drafts waiting", _drafts(scope, waiting)),
        _section("The dream's findings", _dream(scope)),
        "" if is_failing else health,
    ]
    head = tag("head", _HEAD, tag("title", "Epitype report"), tag("style", style))
    return "<!doctype html>\n" + tag("html", head, tag("body", body), lang="en") + "\n"


def _section(title: str, content: Content) -> Markup:
    return tag("section", tag("h2", title), content)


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
            tag("li", _badge(c.level), c.message, hint(c.fix) if c.fix else "")
            for c in problems + fine
        ),
    )


def _blocks(blocks: list[Json]) -> Content:
    if not blocks:
        return hint("Nothing has been blocked.")
    rules = log_summary.by_rule(blocks)[:_SHOWN]
    most = max(rule["count"] for rule in rules)
    bars = (
        [
            tag("span", rule["label"]),
            tag(
                "div",
                (
                    tag("i", class_=outcome, style=f"width:{100 * count / most:.0f}%")
                    for outcome, count in rule["outcomes"].items()
                    if count
                ),
                title=log_summary.in_words(rule["outcomes"]),
            ),
            tag("span", rule["count"]),
        ]
        for rule in rules
    )
    legend = (
        tag("span", f"{count:,} {log_summary.OUTCOMES[outcome]}", class_=f"key {outcome}")
        for outcome, count in log_summary.by_outcome(blocks).items()
        if count
    )
    return [tag("p", legend), tag("div", bars, class_="bars")]


def _decisions(book: Rulebook, blocks: list[Json]) -> Content:
    governing = sorted(rule.key for rule in book.decisions.values())
    keys = dict.fromkeys([*(rivals[0].key for rivals in book.conflicts), *governing])
    if not keys:
        return hint(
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
        return hint("No drafts are waiting.")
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
        hint(f"{more}Go through them:", launch.command(scope.config, "review")),
    ]


def _dream(scope: Scope) -> Content:
    pack = jsonio.load_object(
        files.read_text_if_any(scope.governance.state_path(schedule.PACK_JSON)) or "{}"
    )
    if not pack or "headline" not in pack:
        return hint("No dream has run yet. Start one:", launch.command(scope.config, "dream"))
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
                (hint("Run:", command) for command in section["commands"][:1]),
            ]
    return parts
