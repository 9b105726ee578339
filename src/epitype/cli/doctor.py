"""`doctor`: check that everything works."""

from __future__ import annotations

import os

from epitype.base import files, outages
from epitype.base.text import plural
from epitype.cli.call import Call, Parser, add_flag, add_json, print_json, say
from epitype.hosts.setup.base import FAIL, OK, WARN
from epitype.installer import doctor
from epitype.rules.rulebook import SLOW_PATTERNS


def configure(parser: Parser) -> None:
    parser.add_argument(
        "--clear",
        "--clear-shim-status",
        action="store_true",
        help="first forget recorded failures and slow patterns",
    )
    add_flag(parser, "--dry-run", "only read; run no hook and no server")
    add_json(parser)


def run(call: Call) -> int:
    if call.args.clear and not call.args.dry_run:
        outages.clear(call.home)
        files.remove(call.home.path(SLOW_PATTERNS))
    checks = doctor.examine(call.config, os.getcwd(), run_hooks=not call.args.dry_run)
    failures, warnings = (sum(check.level == level for check in checks) for level in (FAIL, WARN))
    if call.args.json:
        print_json({"ok": not failures, "checks": [check._asdict() for check in checks]})
        return int(failures > 0)
    for check in checks:
        code = "" if check.level == OK else f"{check.code}: "
        say(
            f"{check.level:<5}{code}{check.message}",
            *([f"     Fix: {check.fix}"] if check.fix else []),
        )
    say(f"{plural(failures, 'problem')}, {plural(warnings, 'warning')}.")
    return int(failures > 0)
