"""`native-rules`: turn denied commands into the hosts' own rules."""

from __future__ import annotations

from epitype.cli.call import Call, Parser, add_dry_run, say
from epitype.cli.plans import carry_out
from epitype.installer import native_rules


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
