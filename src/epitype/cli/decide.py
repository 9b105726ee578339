"""`decide`: record a decision, or replace the current one."""

from __future__ import annotations

from epitype.cli.call import Call, Parser, add_flag, add_list, add_quote, add_target, say
from epitype.rules.model import DECIDERS
from epitype.rules.record import decision
from epitype.rules.record.decision import Recorded
from epitype.rules.record.request import Decision

_DENY_HELP = "a command prefix for native-rules to stop"


def configure(parser: Parser) -> None:
    parser.add_argument("key", metavar="KEY", help="the same for every version, such as orders-db")
    parser.add_argument("ruling", metavar="RULING", help="what was decided, in a sentence")
    add_list(parser, "--forbid", "TERM", "a rejected option, taken literally")
    add_list(parser, "--forbid-regex", "RE", "a rejected option, as a Python regex")
    add_list(
        parser, "--allow", "TERM", "lift a ban that would carry over from the replaced version"
    )
    add_list(parser, "--alias", "TEXT", "what the question is called")
    add_list(parser, "--path", "GLOB", "limit the write gate to these files")
    add_list(parser, "--except-path", "GLOB", "keep the write gate out of these files")
    add_list(parser, "--deny-command", "PREFIX", _DENY_HELP)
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


def run(call: Call) -> int:
    args = call.args
    asked = Decision(
        key=args.key,
        ruling=args.ruling,
        forbid=args.forbid,
        forbid_regex=args.forbid_regex,
        allow=args.allow,
        aliases=args.alias,
        paths=args.path,
        except_paths=args.except_path,
        deny_commands=args.deny_command,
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
    where = f" in {', '.join(rule.paths)}" if rule.paths else ""
    if rule.forbidden and rule.warns:
        say(f"  Nothing will be blocked. The agent is warned about: {', '.join(rule.rejected)}")
    elif rule.forbidden:
        say(f"  Now blocked: writes{where} and replies that use {', '.join(rule.rejected)}")
    elif rule.aliases and not rule.warns:
        say("  Nothing will be blocked in writes. Name rejected options with --forbid.")
    else:
        say("  Nothing will be blocked. Name rejected options with --forbid.")
    if rule.aliases and rule.is_owners and not rule.warns:
        say(f"  Now blocked: replies that ask again about {', '.join(rule.aliases)}")
    _mention_native_rules(call, bool(rule.deny_commands) and not rule.warns)
    say(*(f"  {note}" for note in done.notes))


def _mention_native_rules(call: Call, needed: bool) -> None:
    if needed:
        say(f"  To have the hosts refuse its commands: {call.command('native-rules', '--apply')}")
