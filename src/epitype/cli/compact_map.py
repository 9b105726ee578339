"""`compact-map`: build a recovery map by hand."""

from __future__ import annotations

import os

from epitype.base import files
from epitype.base.text import storable
from epitype.cli.call import (
    Call,
    Parser,
    count,
    say,
)
from epitype.cli.source import open_transcript
from epitype.events import recovery_map


def configure(parser: Parser) -> None:
    parser.add_argument("action", choices=("build",), help="the only action")
    parser.add_argument(
        "--transcript", required=True, metavar="FILE", help="the session's .jsonl file"
    )
    parser.add_argument("--out", metavar="FILE", help="default: print it")
    parser.add_argument(
        "--budget-bytes",
        type=count,
        default=recovery_map.BUDGET_BYTES,
        metavar="N",
        help="default 2048",
    )


def run(call: Call) -> int:
    text = storable(
        recovery_map.build(open_transcript(call.args.transcript), call.args.budget_bytes)
    )
    if call.args.out:
        os.makedirs(os.path.dirname(os.path.abspath(call.args.out)), exist_ok=True)
        files.write_atomic(call.args.out, text.encode())
    say(f"Wrote {call.args.out}" if call.args.out else text)
    return 0
