"""`demo`: watch it work in a throwaway home."""

from __future__ import annotations

from epitype.cli.call import Call, Parser
from epitype.installer import demo


def configure(parser: Parser) -> None:
    """It takes no options."""


def run(call: Call) -> int:
    demo.run()
    return 0
