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
    retired = release.retire(call.scope, call.args.key, call.target(), call.args.quote, call.asker)
    for rule in retired:
        say(f"Retired {rule.key}: {rule.text}", f"  File: {rule.path} (kept as history)")
    if retired[0].vault == call.scope.governance.path:
        say("  It was user-wide, so it has ended in every project.")
    if now := Rulebook.load(call.scope).decisions.get(retired[0].key):
        say(f"  Here this one is in force now: {now.text} ({now.path})")
    say(*(f"  {line}" for line in native_rules.keep_in_step(call.scope)))
    return 0
