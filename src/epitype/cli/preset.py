"""`preset`: take ready-made rules by name, or list them."""

from dataclasses import replace

from epitype.adopt import presets
from epitype.authority.record import decision
from epitype.cli import decide
from epitype.cli.call import Call, Parser, add_quote, add_target, say


def configure(parser: Parser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: list them")
    add_quote(parser)
    add_target(parser)


def run(call: Call) -> int:
    requests = [presets.request_for(name.lower()) for name in call.args.names]
    for asked in requests:
        asked = replace(asked, quote=call.args.quote)
        decide.report(call, decision.record(call.scope, asked, call.target(), call.asker))
    if not requests:
        for name, preset in presets.every().items():
            say(f"{name:<23}{preset['ruling'].replace(' (`{tests}`)', '')}")
        say(f"Take some with: {call.command('preset', 'NAME')}")
    return 0
