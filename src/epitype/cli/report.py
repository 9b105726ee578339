"""`report`: write an HTML page of it all."""

from __future__ import annotations

import os
import webbrowser
from pathlib import Path

from epitype.base import files
from epitype.base.progress import Progress
from epitype.base.text import storable
from epitype.cli.call import (
    Call,
    Parser,
    add_flag,
    say,
)
from epitype.report import page
from epitype.vault import summaries


def configure(parser: Parser) -> None:
    parser.add_argument(
        "--out",
        metavar="FILE",
        help="default: report.html in the governance vault's .epitype folder",
    )
    add_flag(parser, "--open", "open it in a browser")


def run(call: Call) -> int:
    vault = call.scope.governance
    with Progress("Reading transcripts") as progress:
        html = storable(page.render(call.scope, progress.show))
    if not call.args.out:
        vault.create()
        vault.prepare_state()
    path = os.path.abspath(call.args.out or vault.state_path(summaries.REPORT))
    os.makedirs(os.path.dirname(path), exist_ok=True)
    files.write_atomic(path, html.encode())
    say(f"Wrote {path}")
    if call.args.open and not webbrowser.open(Path(path).as_uri()):
        say("No browser could be started. Open that file yourself.")
    return 0
