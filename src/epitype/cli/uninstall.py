"""`uninstall`: undo the install, keeping every vault."""

from __future__ import annotations

import os

from epitype.base.config import Config
from epitype.base.errors import EpitypeError
from epitype.cli.call import Call, Parser, add_dry_run
from epitype.cli.plans import carry_out
from epitype.installer import install


def configure(parser: Parser) -> None:
    add_dry_run(parser)


def run(call: Call) -> int:
    try:
        config = call.config
    except EpitypeError:
        config = Config(call.home)  # a broken config must not keep anyone from leaving
    return carry_out(call, install.uninstall(config, os.getcwd()))
