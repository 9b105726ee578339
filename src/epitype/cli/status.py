"""The bare `epitype`: what governs in this project, and what to do next."""

from __future__ import annotations

import time

from epitype.base import dates, outages
from epitype.base.text import plural
from epitype.capture import review
from epitype.cli.call import (
    Call,
    say,
)
from epitype.gates import evidence
from epitype.installer import install
from epitype.rules import gaps
from epitype.rules.rulebook import Rulebook


def run(call: Call) -> int:
    scope, book = call.scope, Rulebook.load(call.scope)
    titles = [host.title for host in install.installed_hosts(call.config)]
    drafts = review.waiting_here(scope, scope.project_vault)
    recent = [
        block
        for block in evidence.blocks_in(scope.vaults)
        if block["moment"] > time.time() - dates.WEEK
    ]
    say(
        f"Epitype in {scope.project.root}",
        f"  Hosts: {', '.join(titles) or 'not installed'}",
        f"  Vault: {scope.project_vault.path}",
        f"  {plural(len(book.decisions), 'decision')}, "
        f"{plural(sum(cards.count for cards in book.catalogs), 'card')}, "
        f"{plural(len(drafts), 'draft')} waiting, {plural(len(recent), 'block')} this week",
    )
    missing = gaps.of(book)
    say(*(f"  Not in force: {gap.message}." for gap in missing[:5]))
    steps = [
        (not titles, "register with your hosts", ("install",)),
        (bool(outages.read(call.home)), "a hook has recorded an outage", ("doctor",)),
        (bool(book.conflicts), "a decision is in conflict", ("decisions",)),
        (bool(missing), "not every rule is in force", ("doctor",)),
        (bool(drafts), "go through the drafts", ("review",)),
        (
            not book.decisions,
            "record a first decision",
            ("decide", "KEY", "RULING", "--forbid", "TERM"),
        ),
        (True, "see it all on one page", ("report", "--open")),
    ]
    say(next(f"Next, {why}: {call.command(*command)}" for needed, why, command in steps if needed))
    return 0
