"""`mcp`: serve the memory tools over stdio."""

from __future__ import annotations

import os
import sys

from epitype import hosts
from epitype.base import launch
from epitype.base.config import Config
from epitype.base.errors import EpitypeError
from epitype.cli.call import Call, Parser


def configure(parser: Parser) -> None:
    parser.add_argument(
        "--host", choices=hosts.NAMES, help="who writes; default: the name that the client gives"
    )


def run(call: Call) -> int:
    from epitype.mcp.server import Server

    Server(call.home, call.args.host, _is_second(call)).serve(sys.stdin.buffer, sys.stdout.buffer)
    return 0


def _is_second(call: Call) -> bool:
    """Whether this is a plugin's server, in a host that also starts the one of an install."""
    if not (call.args.host and launch.plugin_command() and os.path.exists(call.home.launcher)):
        return False
    from epitype.hosts.setup import registry

    host, config = hosts.get(call.args.host), Config(call.home)
    try:
        return registry.of(host, config, host.detect_folder(config)).server() is not None
    except EpitypeError:
        return False
