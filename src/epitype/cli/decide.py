"""`decide`: record a decision, or replace the current one."""

import argparse
from typing import Any

from epitype.authority.record import decision
from epitype.authority.record.decision import NewVersion
from epitype.authority.record.request import Request
from epitype.cli.call import Call, Parser, add_list, add_quote, add_target, say
from epitype.enforce import enforcement
from epitype.rules import schema
from epitype.rules.model import DECIDERS


def configure(parser: Parser) -> None:
    parser.add_argument("key", metavar="KEY", help="the same for every version, such as orders-db")
    parser.add_argument(
        "ruling",
        nargs="?",
        metavar="RULING",
        help="what was decided, in a sentence; leave it out to change only the given fields",
    )
    add_fields(parser, "what it enforces, and when")
    add_list(parser, "--allow", "TERM", "lift an entry, or a whole field, that would carry over")
    add_list(parser, "--must-stop", "EXAMPLE", "something that the rule must stop")
    add_list(parser, "--must-pass", "EXAMPLE", "a near miss that it must pass")
    add_quote(parser)
    parser.add_argument(
        "--by",
        type=str.lower,
        choices=DECIDERS,
        metavar="WHO",
        help=f"one of {', '.join(DECIDERS)}",
    )
    parser.add_argument(
        "--warn", action=argparse.BooleanOptionalAction, help="remind the agent instead of blocking"
    )
    add_target(parser)


def add_fields(parser: Parser, heading: str) -> None:
    group = parser.add_argument_group(heading)
    for field in schema.every():
        for option in field.options:
            kind = field.schema["type"]
            form: dict[str, Any] = {"metavar": option.metavar, "help": option.help}
            if kind == "array":
                form |= {"action": "append", "help": f"{option.help} (repeatable)"}
            elif kind == "integer":
                form["type"] = int
            else:
                form = {"action": "store_true", "default": None, "help": option.help}
            group.add_argument(option.flag, dest=option.argument, **form)


def run(call: Call) -> int:
    asked = Request.of(vars(call.args))
    report(call, decision.record(call.scope, asked, call.target(), call.asker))
    return 0


def report(call: Call, done: NewVersion) -> None:
    rule, notes = done.rule, enforcement.after_recording(call.scope, done)
    say(f"Recorded {rule.key}: {rule.text}", f"  File: {rule.path}")
    say(*(f"  Replaces: {old.text} (kept as history)" for old in done.replaced))
    if done.lifted:
        say(f"  No longer forbidden: {', '.join(done.lifted)}")
    effects = enforcement.in_words(enforcement.effects(call.scope, rule), call.told)
    say(*(f"  {line}" for line in (*effects, *notes)))
    if not rule.checks:
        say(f"  To enforce it, see the flags in: {call.command('decide', '--help')}")
