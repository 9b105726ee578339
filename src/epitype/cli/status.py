"""`status`, and the bare `epitype`: what governs in this project, and what to do next."""

from __future__ import annotations

import time

from epitype.adopt import adoption, proposals
from epitype.base import dates, outages
from epitype.base.text import clip, plural
from epitype.capture import review
from epitype.cli.call import Call, Parser, say
from epitype.enforce import enforcement, native_rules
from epitype.gates import log_summary
from epitype.hosts.setup import registry
from epitype.hosts.setup.base import FAIL
from epitype.hosts.setup.ledger import Ledger
from epitype.rules import gaps, pause
from epitype.rules.model import Decision, Rule
from epitype.rules.rulebook import Rulebook

_SHOWN_GAPS = 5


def configure(parser: Parser) -> None:
    """It has no options of its own."""


def run(call: Call) -> int:
    scope, book = call.scope, Rulebook.load(call.scope)
    titles = [setup.title for setup in registry.enforcing(call.config, scope.project)]
    plugins = registry.plugins(call.config, scope.project)
    disabled = [f"{each.title} (disabled)" for each in plugins if each.standing().level == FAIL]
    drafts = review.waiting_here(scope, scope.project_vault)
    rules = [*sorted(book.decisions.values(), key=lambda rule: rule.key), *book.scars]
    week_ago = time.time() - dates.WEEK
    blocks = [
        block for block in log_summary.blocks_in(scope.with_logs()) if block["moment"] > week_ago
    ]
    outcomes = log_summary.in_words(log_summary.by_outcome(blocks))
    say(
        f"Epitype in {scope.project.root}",
        f"  Hosts: {', '.join(titles + disabled) or 'not installed'}",
        f"  Memory folder: {scope.project_vault.path}",
        f"  {plural(len(rules), 'rule')}, {len(drafts)} waiting for review, "
        f"{plural(len(blocks), 'block')} this week{f' ({outcomes})' if blocks else ''}",
        "",
    )
    if rules:
        say("Rules, once the pause ends:" if pause.is_on(scope) else "Rules in force:")
    else:
        example = call.command("decide", "KEY", "RULING", "--forbid", "TERM")
        say(f"No rule is in force. To record one: {example}")
    for rule in rules:
        _show(book, rule, call.told)
    if drifted := list(adoption.drifted(book)):
        say("", "Still in force, though the line that it came from has changed or gone:")
    for rule, source in drifted:
        keep, retire = call.command("decide", rule.key), call.command("retire", rule.key)
        say(f"  {rule.key}, from {source}", f"      End it: {retire}", f"      Keep it: {keep}")
    missing, awaiting = gaps.of(book), gaps.awaiting(scope)
    awaiting += native_rules.Wanted(scope, Ledger(scope.home)).gaps() if titles else ()
    if listed := [*awaiting, *missing[:_SHOWN_GAPS]]:
        say("", "Not in force:")
        for gap in listed:
            say(f"  {gap.message}.", f"      Fix: {gap.fix}")
    steps = [
        (bool(disabled), "a plugin is disabled", ("doctor",)),
        (not titles, "register with your hosts", ("install",)),
        (pause.is_on(scope), "end the pause", ("resume",)),
        (bool(outages.read(call.home)), "a hook has failed", ("doctor",)),
        (bool(book.conflicts), "a rule is in conflict", ("decisions",)),
        (any(gap.code in gaps.FOR_ADOPT for gap in listed), "take up what waits", ("adopt",)),
        (bool(missing), "not every rule is in force", ("doctor",)),
        (any(map(proposals.from_card, drafts)), "see what your agent proposes", ("adopt",)),
        (bool(drafts), "go through what is waiting", ("review",)),
        (bool(drifted), "see what the changed lines say now", ("adopt",)),
        (not book.decisions, "take up the rules in CLAUDE.md or AGENTS.md", ("adopt",)),
        (True, "see how the rules were kept, on one page", ("report", "--open")),
    ]
    why, command = next((why, command) for needed, why, command in steps if needed)
    say("", f"Next, {why}: {call.command(*command)}")
    return 0


def _show(book: Rulebook, rule: Rule, told: set[str]) -> None:
    say(f"  {rule.key}{_origin(book, rule)}: {clip(rule.text, 200)}")
    if isinstance(rule, Decision) or rule.checks:
        effects = enforcement.in_words(enforcement.effects(book.scope, rule), told)
        say(*(f"      {effect}" for effect in effects))
    else:
        say("      Nothing will be blocked: it is the lesson of an incident, given as advice")
    for waiver in book.waivers_of(rule):
        where = f" for {', '.join(waiver.paths)}" if waiver.paths else ""
        say(f"      Waived{where} until {dates.minute_of(waiver.ends)}")


def _origin(book: Rulebook, rule: Rule) -> str:
    if book.vault_of(rule).is_shared:
        return f" (team, by {rule.author})" if rule.author else " (team)"
    if not rule.is_owners:
        return " (an agent's own)"
    return "" if book.is_local(rule) else " (user-wide)"
