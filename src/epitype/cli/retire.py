"""`retire`: end a decision or scar with no successor."""

from __future__ import annotations

from epitype.authority.record import release
from epitype.cli.call import Call, Parser, add_quote, add_target, say
from epitype.enforce import native_rules
from epitype.rules.rulebook import Rulebook


def configure(parser: Parser) -> None:
    parser.add_argument("key", metavar="KEY", help="the rule's key, as `status` lists it")
    add_quote(parser)
    add_target(parser)


def run(call: Call) -> int:
    args = call.args
    try:
        retired = release.retire(call.scope, args.key, call.target(), args.quote, call.asker)
    finally:  # a run that was killed may have ended the rule, and left its entries
        notes = native_rules.keep_in_step(call.scope)
    for rule in retired:
        say(f"Retired {rule.key}: {rule.text}", f"  File: {rule.path} (kept as history)")
    if retired[0].vault == call.scope.governance.path:
        say("  It was user-wide, so it has ended in every project.")
    if now := Rulebook.load(call.scope).decisions.get(retired[0].key):
        say(f"  Here this one is in force now: {now.text} ({now.path})")
    say(*(f"  {line}" for line in notes))
    return 0
