"""`mcp`: serve the memory tools over stdio."""

from __future__ import annotations

import sys

from epitype import hosts
from epitype.cli.call import Call, Parser


def configure(parser: Parser) -> None:
    parser.add_argument(
        "--host", choices=hosts.NAMES, help="who writes; default: the name that the client gives"
    )


def run(call: Call) -> int:
    from epitype.mcp.server import Server

    Server(call.home, call.args.host).serve(sys.stdin.buffer, sys.stdout.buffer)
    return 0
