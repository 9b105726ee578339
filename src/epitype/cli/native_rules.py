"""`native-rules`: show the hosts' own rules and git's hooks, or opt out of them."""

from __future__ import annotations

from epitype.base.errors import EpitypeError
from epitype.cli.call import Call, Parser, add_dry_run, say
from epitype.cli.plans import carry_out
from epitype.enforce import native_rules
from epitype.hosts.setup.ledger import Ledger


def configure(parser: Parser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--apply", action="store_true", help="write them now, and opt in again")
    action.add_argument(
        "--remove",
        action="store_true",
        help="opt out: take out the user-wide ones, this project's, and its git hooks",
    )
    add_dry_run(parser)


def run(call: Call) -> int:
    if call.args.remove and call.by_agent and not call.args.dry_run:
        remove = call.command("native-rules", "--remove")
        raise EpitypeError(f"Only the owner can opt out. In a terminal of their own: {remove}")
    if call.args.apply or call.args.remove:
        return carry_out(call, native_rules.plan_for(call.scope, call.args.remove))
    wanted = native_rules.Wanted(call.scope, Ledger(call.home))
    levels = wanted.levels[:2]
    for level in levels:
        for file in level.files:
            say(*(file.shown(rules) if (rules := level.rules_for(file)) else ()))
    hooked = [(hooks.common, ", ".join(sorted(names))) for hooks, names in wanted.hooks if names]
    say(*(f"{folder}, git's hooks: {names}" for folder, names in hooked), *map(str, wanted.gaps()))
    say(*dict.fromkeys(gap for level in levels for gap in level.gaps()))
    apply = call.command("native-rules", "--apply")
    say(
        f"They follow the rules by themselves. To write them now, or to opt in again: {apply}"
        if hooked or any(level.rules for level in levels)
        else "No decision or scar here has a command to deny or ask about, or such a file."
    )
    return 0
