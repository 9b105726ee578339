"""`native-rules`: turn denied commands into the hosts' own rules."""

from __future__ import annotations

from epitype.cli.call import Call, Parser, add_dry_run, say
from epitype.cli.plans import carry_out
from epitype.enforce import native_rules


def configure(parser: Parser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--apply", action="store_true", help="write them; by default they are only printed"
    )
    action.add_argument(
        "--remove", action="store_true", help="take out the user-wide ones and this project's"
    )
    add_dry_run(parser)


def run(call: Call) -> int:
    if call.args.apply or call.args.remove:
        return carry_out(call, native_rules.plan_for(call.scope, call.args.remove))
    levels = native_rules.levels(call.scope)
    for level in levels:
        for file in level.files:
            say(*(file.shown(rules) if (rules := level.rules_for(file)) else ()))
    say(*dict.fromkeys(gap for level in levels for gap in level.gaps()))
    say(
        f"Write them with: {call.command('native-rules', '--apply')}"
        if any(level.rules for level in levels)
        else "No decision or scar here has a --deny-command or an --ask-command."
    )
    return 0
