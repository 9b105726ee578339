"""The commands that change a home, and the demo."""

from __future__ import annotations

import argparse
import os

from epitype import vaults
from epitype.cli.call import Call, Parser, add_dry_run, add_json, print_json, say
from epitype.config import DREAM_MODES, Config
from epitype.errors import EpitypeError
from epitype.installer import demo, install, native_rules, vault_list
from epitype.installer.plan import Plan


def _carry_out(call: Call, plan: Plan) -> int:
    if not plan.steps:
        say("Nothing to change.")
    elif call.args.dry_run:
        say(
            *(f"  {step.description}" for step in plan.steps),
            "That was a dry run; nothing was changed.",
        )
    else:
        plan.apply(lambda description: say(f"  {description}"))
    say(*dict.fromkeys(plan.notes))
    return 0


def configure_install(parser: Parser) -> None:
    parser.add_argument(
        "--dream", type=str.lower, choices=DREAM_MODES, help="when upkeep runs; default piggyback"
    )
    parser.add_argument("--at", metavar="HH:MM", help="the time of a nightly dream; default 03:30")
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


def run_install(call: Call) -> int:
    args = call.args
    if not os.path.isdir(call.home.root):
        raise EpitypeError(f"{call.home.root} is not a folder. Give an existing home to --home.")
    plan = install.install(
        call.config, install.Options(args.dream, args.at, args.mcp, args.approve_tools)
    )
    _carry_out(call, plan)
    if plan.steps and not args.dry_run:
        call.config = Config.load(call.home)
        titles = ", ".join(host.title for host in install.installed_hosts(call.config))
        say(f"Installed for {titles or 'no host'}. Check it with: {call.command('doctor')}")
    return 0


def configure_uninstall(parser: Parser) -> None:
    add_dry_run(parser)


def run_uninstall(call: Call) -> int:
    try:
        config = call.config
    except EpitypeError:
        config = Config(call.home)  # a broken config must not keep anyone from leaving
    return _carry_out(call, install.uninstall(config))


def configure_relocate(parser: Parser) -> None:
    parser.add_argument(
        "--to", required=True, metavar="DIR", help="where the checkout or package is now"
    )
    add_dry_run(parser)


def run_relocate(call: Call) -> int:
    return _carry_out(call, install.relocate(call.config, call.args.to))


def configure_vaults(parser: Parser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--resync", action="store_true", help="add new native vaults and drop missing ones"
    )
    action.add_argument(
        "--add", metavar="PATH", help="add a vault, user-wide unless --project is given"
    )
    action.add_argument(
        "--remove", metavar="PATH", help="take a vault off the list; its files stay"
    )
    parser.add_argument(
        "--project", metavar="DIR", help="with --add: apply it to this project only"
    )
    add_dry_run(parser)
    add_json(parser)


def run_vaults(call: Call) -> int:
    args, config = call.args, call.config
    if args.project and not args.add:
        raise EpitypeError("--project goes with --add PATH.")
    if args.add:
        return _carry_out(call, vault_list.add(config, args.add, args.project))
    if args.remove:
        return _carry_out(call, vault_list.remove(config, args.remove))
    if args.resync:
        return _carry_out(call, vault_list.resync(config))
    here = {vault.path: vault for vault in call.scope.vaults}
    listed = {
        **here,
        **{vault.path: vault for vault in vaults.known(config) if vault.path not in here},
    }
    rows = [
        {"path": path, "role": vault.role, "applies_here": path in here, "exists": vault.exists}
        for path, vault in listed.items()
    ]
    if args.json:
        print_json(rows)
    else:
        say(
            *(
                (
                    f"{'*' if path in here else ' '} "
                    f"{vault.role:<11}{path}{'' if vault.exists else ' (does not exist)'}"
                )
                for path, vault in listed.items()
            )
        )
        say("* applies here")
    return 0


def configure_native_rules(parser: Parser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--apply", action="store_true", help="write them; by default they are only printed"
    )
    action.add_argument(
        "--remove", action="store_true", help="take out the user-wide ones and this project's"
    )
    add_dry_run(parser)


def run_native_rules(call: Call) -> int:
    if call.args.apply or call.args.remove:
        return _carry_out(call, native_rules.plan_for(call.scope, call.args.remove))
    notes: list[str] = []
    targets = [target for target in native_rules.targets(call.scope, notes) if target.commands]
    for target in targets:
        if target.claude_settings:
            say(
                f"{target.claude_settings}, permissions.deny:",
                *(f"  {entry}" for entry in target.claude_entries),
            )
        if target.codex_rules:
            say(
                f"{target.codex_rules}:",
                *(f"  {line}" for line in target.codex_text.splitlines()[1:]),
            )
    say(*notes)
    say(
        f"Write them with: {call.command('native-rules', '--apply')}"
        if targets
        else "No decision or scar here has a --deny-command."
    )
    return 0


def configure_demo(parser: Parser) -> None:
    """It takes no options."""


def run_demo(call: Call) -> int:
    demo.run()
    return 0
