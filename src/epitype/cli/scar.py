"""`scar`: record the lesson of an incident."""

from __future__ import annotations

import re

from epitype import hosts
from epitype.authority.record import scar
from epitype.cli.call import Call, Parser, add_list, add_target, say
from epitype.enforce import enforcement, native_rules

_DENY_HELP = "a command prefix for native-rules to stop"


def configure(parser: Parser) -> None:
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


def run(call: Call) -> int:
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
    say(f"Recorded the scar {rule.key}: {rule.text}", f"  File: {rule.path}")
    say(
        "  A scar advises and never refuses; at a tool call, "
        "the agent hears it after the tool has run."
    )
    watched = list(dict.fromkeys(tool for host in hosts.every() for tool in host.watched_tools))
    if (
        args.tool
        and "mcp" not in args.tool
        and not any(re.search(args.tool, name) for name in watched)
    ):
        say(f"  Hooks run only at {', '.join(watched)} and MCP tools, so --tool may never match.")
    if rule.entries("deny_commands"):
        lines = (
            *native_rules.keep_in_step(call.scope),
            *enforcement.in_words(enforcement.effects(call.scope, rule), call.told),
        )
        say(*(f"  {line}" for line in lines))
    return 0
