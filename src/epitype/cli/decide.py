"""`decide`: record a decision, or replace the current one."""

from epitype.cli.call import Call, Parser, add_flag, add_list, add_quote, add_target, say
from epitype.rules import checks
from epitype.rules.model import DECIDERS
from epitype.rules.record import decision
from epitype.rules.record.decision import Recorded
from epitype.rules.record.request import Request, entries_from


def configure(parser: Parser) -> None:
    parser.add_argument("key", metavar="KEY", help="the same for every version, such as orders-db")
    parser.add_argument("ruling", metavar="RULING", help="what was decided, in a sentence")
    add_checks(parser, "what it enforces")
    add_list(
        parser, "--allow", "TERM", "lift an entry that would carry over from the replaced version"
    )
    add_list(parser, "--path", "GLOB", "limit the rule to these files")
    add_list(parser, "--except-path", "GLOB", "keep the rule out of these files")
    add_quote(parser)
    parser.add_argument(
        "--by",
        type=str.lower,
        choices=DECIDERS,
        metavar="WHO",
        help=f"one of {', '.join(DECIDERS)}",
    )
    add_flag(parser, "--warn", "remind the agent instead of blocking")
    add_target(parser)


def add_checks(parser: Parser, heading: str) -> None:
    group = parser.add_argument_group(heading)
    for option in (option for check in checks.every() for option in check.options):
        group.add_argument(
            option.flag,
            dest=option.argument,
            action="append",
            metavar=option.metavar,
            help=f"{option.help} (repeatable)",
        )


def run(call: Call) -> int:
    args = call.args
    asked = Request(
        key=args.key,
        ruling=args.ruling,
        entries=entries_from(vars(args)),
        allow=args.allow,
        paths=args.path,
        except_paths=args.except_path,
        quote=args.quote,
        by=args.by or "",
        warn=args.warn,
    )
    report(call, decision.record(call.scope, asked, call.target(), call.by_agent))
    return 0


def report(call: Call, done: Recorded) -> None:
    rule = done.rule
    say(f"Recorded {rule.key}: {rule.text}", f"  Card: {rule.path}")
    say(*(f"  Replaces: {old.text} (kept as history)" for old in done.replaced))
    if done.lifted:
        say(f"  No longer forbidden: {', '.join(done.lifted)}")
    stopped = checks.describe(rule)
    if rule.warns or not stopped:
        say("  Nothing will be blocked." + " Name rejected options with --forbid." * (not stopped))
    say(*(f"  {'Warned about' if rule.warns else 'Now blocked'}: {each}" for each in stopped))
    if rule.entries("deny_commands") and not rule.warns:
        say(f"  To have the hosts refuse its commands: {call.command('native-rules', '--apply')}")
    say(*(f"  {note}" for note in done.notes))
