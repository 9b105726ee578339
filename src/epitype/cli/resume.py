"""`resume`: end a pause, or a rule's waiver. It only tightens, so an agent may do it too."""

from __future__ import annotations

from epitype.authority.record import release
from epitype.cli.call import Call, Parser, say
from epitype.enforce import native_rules
from epitype.rules.rulebook import Rulebook


def configure(parser: Parser) -> None:
    parser.add_argument("key", nargs="?", metavar="KEY", help="end this rule's waiver instead")


def run(call: Call) -> int:
    scope, key = call.scope, call.args.key
    if key is not None:
        ended = release.end_waivers(scope, key)
        say(f"{key} is no longer waived." if ended else f"{key} is not waived here.")
        say(*(f"  {line}" for line in native_rules.keep_in_step(scope)))
        return 0
    was_paused = release.end_pause(scope)
    say(f"Epitype {'is on again' if was_paused else 'is not paused'} in {scope.project.root}.")
    say(*(f"  {line}" for line in native_rules.keep_in_step(scope)))
    for waived in dict.fromkeys(waiver.key for waiver in Rulebook.load(scope).waivers):
        say(f"  {waived} is still waived. To end that: {call.command('resume', waived)}")
    return 0
