"""`decide`, `retire`, `waive` and `scar`."""

from __future__ import annotations

import re
import time

from epitype.cards.rule import DECIDERS
from epitype.cli.call import Call, Parser, add_flag, add_list, add_target, say
from epitype.gate.record import decision, release, scar
from epitype.gate.record.decision import Recorded
from epitype.gate.record.request import Decision
from epitype.gate.rulebook import Rulebook

_QUOTE_HELP = "the owner's own words; an agent needs them"
_DENY_HELP = "a command prefix for native-rules to stop"


def configure_decide(parser: Parser) -> None:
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
    parser.add_argument("--quote", default="", metavar="TEXT", help=_QUOTE_HELP)
    parser.add_argument(
        "--by",
        type=str.lower,
        choices=DECIDERS,
        metavar="WHO",
        help=f"one of {', '.join(DECIDERS)}",
    )
    add_flag(parser, "--warn", "remind the agent instead of blocking")
    add_target(parser)


def run_decide(call: Call) -> int:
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


def configure_retire(parser: Parser) -> None:
    parser.add_argument("key", metavar="KEY", help="a decision's key or a scar's name")
    parser.add_argument("--quote", default="", metavar="TEXT", help=_QUOTE_HELP)
    add_target(parser)


def run_retire(call: Call) -> int:
    retired = release.retire(
        call.scope, call.args.key, call.target(), call.args.quote, call.by_agent
    )
    for rule in retired:
        say(f"Retired {rule.key}: {rule.text}", f"  Card: {rule.path} (kept as history)")
    if retired[0].vault == call.scope.governance.path:
        say("  It was user-wide, so it has ended in every project.")
    if now := Rulebook.load(call.scope).decisions.get(retired[0].key):
        say(f"  Here this one governs now: {now.text} ({now.path})")
    if any(rule.deny_commands for rule in retired):
        say(f"  To lift its commands in the hosts too: {call.command('native-rules', '--apply')}")
    return 0


def configure_waive(parser: Parser) -> None:
    parser.add_argument("key", metavar="KEY", help="the decision's key")
    parser.add_argument(
        "--for", dest="duration", default="2h", metavar="TIME", help="such as 30m or 1d; default 2h"
    )
    add_list(parser, "--path", "GLOB", "waive it only for writes to these files")
    parser.add_argument("--reason", default="", metavar="TEXT", help="why")
    parser.add_argument("--quote", default="", metavar="TEXT", help=_QUOTE_HELP)


def run_waive(call: Call) -> int:
    args = call.args
    waiver = release.waive(
        call.scope, args.key, args.duration, args.path, args.reason, args.quote, call.by_agent
    )
    until = time.strftime("%Y-%m-%d %H:%M", time.localtime(waiver.ends))
    where = f" for {', '.join(waiver.paths)}" if waiver.paths else ""
    say(
        f"Waived {waiver.key}{where} in this project until {until}. Each use is logged.",
        f"  Card: {waiver.path}",
    )
    return 0


def configure_scar(parser: Parser) -> None:
    parser.add_argument("name", metavar="NAME", help="what to call it")
    parser.add_argument("--incident", required=True, metavar="TEXT", help="what happened")
    parser.add_argument("--advice", required=True, metavar="TEXT", help="what to do instead")
    parser.add_argument(
        "--tool", default="", metavar="RE", help="give the advice at tools whose name matches"
    )
    parser.add_argument(
        "--input", default="", metavar="RE", help="give the advice at calls whose input matches"
    )
    add_list(parser, "--deny-command", "PREFIX", _DENY_HELP)
    add_target(parser)


def run_scar(call: Call) -> int:
    args = call.args
    trigger = {"tool": args.tool, "input": args.input}
    rule = scar.record(
        call.scope,
        args.name,
        args.incident,
        args.advice,
        trigger,
        args.deny_command,
        call.target(),
        call.by_agent,
    )
    say(f"Recorded the scar {rule.key}: {rule.text}", f"  Card: {rule.path}")
    say(
        "  A scar advises and never refuses; at a tool call, "
        "the agent hears it after the tool has run."
    )
    watched = ("Bash", "PowerShell", "Write", "Edit", "NotebookEdit", "apply_patch")
    if (
        args.tool
        and "mcp" not in args.tool
        and not any(re.search(args.tool, name) for name in watched)
    ):
        say(f"  Hooks run only at {', '.join(watched)} and MCP tools, so --tool may never match.")
    _mention_native_rules(call, bool(rule.deny_commands) and rule.is_owners)
    return 0
