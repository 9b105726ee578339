"""`waive`: lift a decision for a while."""

from __future__ import annotations

from epitype.authority.record import release
from epitype.base import dates
from epitype.cli.call import Call, Parser, add_list, add_quote, say
from epitype.enforce import enforcement


def configure(parser: Parser) -> None:
    parser.add_argument("key", metavar="KEY", help="the rule's key")
    parser.add_argument(
        "--for", dest="duration", default="2h", metavar="TIME", help="such as 30m or 1d; default 2h"
    )
    add_list(parser, "--path", "GLOB", "waive it only for writes to these files")
    parser.add_argument("--reason", default="", metavar="TEXT", help="why")
    add_quote(parser)


def run(call: Call) -> int:
    args = call.args
    waiver = release.waive(
        call.scope, args.key, args.duration, args.path, args.reason, args.quote, call.asker
    )
    until = dates.minute_of(waiver.ends)
    where = f" for {', '.join(waiver.paths)}" if waiver.paths else ""
    say(
        f"Waived {waiver.key}{where} in this project until {until}. Each use is logged.",
        f"  To end it early: {call.command('resume', waiver.key)}",
    )
    say(*(f"  {note}" for note in enforcement.after_waiving(call.scope, waiver)))
    return 0
