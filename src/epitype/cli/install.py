"""`install`: register with each coding agent that is found."""

from __future__ import annotations

import argparse
import os

from epitype import hosts
from epitype.base.config import DREAM_MODES, Config
from epitype.base.errors import EpitypeError
from epitype.base.text import plural
from epitype.cli.call import Call, Parser, add_dry_run, add_flag, say
from epitype.cli.plans import carry_out
from epitype.enforce import native_rules
from epitype.installer import install
from epitype.rules import team
from epitype.vault.vaults import Scope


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
    parser.add_argument(
        "--host",
        action="append",
        default=[],
        choices=hosts.NAMES,
        help="install for this host too, even if it has never run (repeatable)",
    )
    add_flag(parser, "--team", "switch on the team's rules of this checkout, as in a set-up step")
    add_dry_run(parser)


def run(call: Call) -> int:
    args = call.args
    if not os.path.isdir(call.home.root):
        raise EpitypeError(f"{call.home.root} is not a folder. Give an existing home to --home.")
    if args.team and call.by_agent:
        raise EpitypeError(
            "Only a person can switch a team's rules on. Run this in a set-up step before the "
            f"agent starts, or give the owner's words to: {call.command('adopt', '--quote')}"
        )
    if args.team and not call.scope.project.in_git:
        raise EpitypeError("--team needs the team's repository. Run this inside its checkout.")
    options = install.Options(args.dream, args.at, args.mcp, args.approve_tools, args.host)
    carry_out(call, plan := install.install(call.config, options))
    if args.dry_run:
        return 0
    call.config = Config.load(call.home)
    if args.team:  # even with no rule here, as the agent may check out a branch that has some
        team.switch_on(Scope(call.config, os.getcwd()))
    scope = Scope(call.config, os.getcwd())
    if plan.steps or args.team:
        say(*native_rules.keep_in_step(scope))
    if plan.steps:
        titles = ", ".join(host.title for host in install.installed_hosts(call.config))
        say(f"Installed for {titles or 'no host'}. Check it with: {call.command('doctor')}")
    if args.team:
        count = plural(len(team.rules(scope)), "rule")
        say(f"The team's rules are on: {count} in {scope.team_path}.")
    elif plan.steps:
        say(f"Then, in each project, take up its rules with: {call.command('adopt')}")
    return 0
