"""The bare `epitype`, `report` and `dream`."""

from __future__ import annotations

import os
import time
import webbrowser
from pathlib import Path

from epitype import dates, files, outages, vaults
from epitype.capture import review
from epitype.cli.call import (
    Call,
    Parser,
    add_dry_run,
    add_flag,
    add_json,
    add_today,
    moment,
    print_json,
    say,
)
from epitype.dream import pack, schedule
from epitype.dream.inventory import Inventory
from epitype.gate import evidence
from epitype.gate.rulebook import Rulebook
from epitype.installer import install
from epitype.report import page
from epitype.text import plural, storable

_WEEK = 7 * dates.DAY


def run_status(call: Call) -> int:
    scope, book = call.scope, Rulebook.load(call.scope)
    titles = [host.title for host in install.installed_hosts(call.config)]
    drafts = review.waiting_here(scope, scope.project_vault)
    recent = [
        block for block in evidence.blocks_in(scope.vaults) if block["moment"] > time.time() - _WEEK
    ]
    say(
        f"Epitype in {scope.project.root}",
        f"  Hosts: {', '.join(titles) or 'not installed'}",
        f"  Vault: {scope.project_vault.path}",
        f"  {plural(len(book.decisions), 'decision')}, "
        f"{plural(sum(cards.count for cards in book.catalogs), 'card')}, "
        f"{plural(len(drafts), 'draft')} waiting, {plural(len(recent), 'block')} this week",
    )
    steps = [
        (not titles, "register with your hosts", ("install",)),
        (bool(outages.read(call.home)), "a hook has recorded an outage", ("doctor",)),
        (bool(book.conflicts), "a decision is in conflict", ("decisions",)),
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


def configure_report(parser: Parser) -> None:
    parser.add_argument(
        "--out",
        metavar="FILE",
        help="default: report.html in the governance vault's .epitype folder",
    )
    add_flag(parser, "--open", "open it in a browser")


def run_report(call: Call) -> int:
    vault = call.scope.governance
    html = storable(page.render(call.scope))
    if not call.args.out:
        vault.create()
        vault.prepare_state()
    path = os.path.abspath(call.args.out or vault.state_path("report.html"))
    os.makedirs(os.path.dirname(path), exist_ok=True)
    files.write_atomic(path, html.encode())
    say(f"Wrote {path}")
    if call.args.open and not webbrowser.open(Path(path).as_uri()):
        say("No browser could be started. Open that file yourself.")
    return 0


def configure_dream(parser: Parser) -> None:
    parser.add_argument(
        "vault",
        nargs="*",
        metavar="VAULT",
        help="default: every vault that is configured or has been met",
    )
    parser.add_argument(
        "--since", type=moment, metavar="WHEN", help="what counts as recent; default 7d"
    )
    parser.add_argument(
        "--time-budget-seconds",
        type=float,
        default=pack.BUDGET_SECONDS,
        metavar="N",
        help="default 600",
    )
    parser.add_argument("--out", metavar="FILE", help="where the Markdown pack goes")
    parser.add_argument("--json-out", metavar="FILE", help="where the JSON pack goes")
    parser.add_argument("--state", metavar="FILE", help="where the state goes")
    add_flag(parser, "--scheduled", "print nothing, and do nothing if the dream is off")
    add_today(parser)
    add_dry_run(parser)
    add_json(parser)


def run_dream(call: Call) -> int:
    args, governance = call.args, vaults.governance_vault(call.config)
    if args.scheduled and call.config.dream_mode == "off":
        return 0
    now, started = args.today or time.time(), time.monotonic()
    covered = (
        call.vaults(args.vault)
        if args.vault
        else [v for v in vaults.known(call.config) if v.role != vaults.CODEX]
    )
    inventory = Inventory(
        call.config, covered, now, args.since or now - _WEEK, started + args.time_budget_seconds
    )
    if args.dry_run:
        result, path = pack.build(inventory), ""
    else:
        governance.create()
        if not schedule.claim(governance):
            say(f"A dream is already running (pid {schedule.holder(governance)}).")
            return 0 if args.scheduled else 3
        try:
            result = pack.build(inventory)
            path = pack.save(
                result, governance, time.monotonic() - started, args.out, args.json_out, args.state
            )
        finally:
            schedule.release(governance)
    if args.json:
        print_json(result)
    elif not args.scheduled:
        say(pack.as_markdown(result), *([f"Saved as {path}"] if path else []))
    return 0
