"""`dream`: take an inventory of every vault."""

from __future__ import annotations

import time

from epitype.base import dates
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
from epitype.vault import vaults


def configure(parser: Parser) -> None:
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


def run(call: Call) -> int:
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
        call.config,
        covered,
        now,
        args.since or now - dates.WEEK,
        started + args.time_budget_seconds,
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
