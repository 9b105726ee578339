"""`install`: register with each coding agent that is found."""

from __future__ import annotations

import argparse
import os

from epitype.base.config import DREAM_MODES, Config
from epitype.base.errors import EpitypeError
from epitype.cli.call import Call, Parser, add_dry_run, say
from epitype.cli.plans import carry_out
from epitype.enforce import native_rules
from epitype.installer import install


def configure(parser: Parser) -> None:
    parser.add_argument(
        "--dream", type=str.lower, choices=DREAM_MODES, help="when upkeep runs; default piggyback"
    )
    parser.add_argument(
        "--at", metavar="HH:MM", help="the time of the nightly upkeep (--dream); default 03:30"
    )
    parser.add_argument(
        "--mcp",
        action=argparse.BooleanOptionalAction,
        help="register the memory tools; on by default",
    )
    parser.add_argument(
        "--approve-tools",
        action=argparse.BooleanOptionalAction,
        help="let the hosts run those tools unasked",
    )
    add_dry_run(parser)


def run(call: Call) -> int:
    args = call.args
    if not os.path.isdir(call.home.root):
        raise EpitypeError(f"{call.home.root} is not a folder. Give an existing home to --home.")
    plan = install.install(
        call.config, install.Options(args.dream, args.at, args.mcp, args.approve_tools)
    )
    carry_out(call, plan)
    if plan.steps and not args.dry_run:
        call.config = Config.load(call.home)
        say(*native_rules.keep_in_step(call.scope))
        titles = ", ".join(host.title for host in install.installed_hosts(call.config))
        say(f"Installed for {titles or 'no host'}. Check it with: {call.command('doctor')}")
        say(f"Then, in each project, take up its rules with: {call.command('adopt')}")
    return 0
