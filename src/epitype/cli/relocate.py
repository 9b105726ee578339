"""`relocate`: point the hooks at a checkout that has moved."""

from __future__ import annotations

from epitype.cli.call import Call, Parser, add_dry_run
from epitype.cli.plans import carry_out
from epitype.installer import install


def configure(parser: Parser) -> None:
    parser.add_argument(
        "--to", required=True, metavar="DIR", help="where the checkout or package is now"
    )
    add_dry_run(parser)


def run(call: Call) -> int:
    return carry_out(call, install.relocate(call.config, call.args.to))
