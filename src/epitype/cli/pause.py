"""`pause`: switch the hooks off in this project, for a while or until `resume`."""

from __future__ import annotations

from epitype.authority.record import release
from epitype.cli.call import Call, Parser, add_quote, say
from epitype.enforce import native_rules
from epitype.rules import pause


def configure(parser: Parser) -> None:
    parser.add_argument(
        "--for", dest="duration", metavar="TIME", help="such as 30m or 1d; default: until `resume`"
    )
    add_quote(parser)


def run(call: Call) -> int:
    scope = call.scope
    release.start_pause(scope, call.args.duration, call.args.quote, call.asker)
    say(
        f"Epitype is {pause.describe(scope)} in {scope.project.root}.",
        "  No rule is enforced or recalled here, and nothing that you say is saved.",
        "  Still on: the hosts' own user-wide rules, `check` and the git hooks that run it,",
        "  and the guard that keeps an agent from changing your rules.",
        *(f"  {line}" for line in native_rules.keep_in_step(scope)),
        f"To end it: {call.command('resume')}",
    )
    return 0
