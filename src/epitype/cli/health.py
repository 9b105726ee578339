"""`doctor` and `trust`."""

from __future__ import annotations

import os

from epitype import files, outages
from epitype.cli.call import Call, Parser, add_flag, add_json, print_json, say
from epitype.gate.rulebook import SLOW_PATTERNS
from epitype.installer import doctor, health, trust
from epitype.text import plural


def configure_doctor(parser: Parser) -> None:
    parser.add_argument(
        "--clear",
        "--clear-shim-status",
        action="store_true",
        help="first forget recorded outages and disabled patterns",
    )
    add_flag(parser, "--dry-run", "only read; run no hook and no server")
    add_json(parser)


def run_doctor(call: Call) -> int:
    if call.args.clear and not call.args.dry_run:
        outages.clear(call.home)
        files.remove(call.home.path(SLOW_PATTERNS))
    checks = doctor.examine(call.config, os.getcwd(), run_hooks=not call.args.dry_run)
    failures, warnings = (
        sum(check.level == level for check in checks) for level in (health.FAIL, health.WARN)
    )
    if call.args.json:
        print_json({"ok": not failures, "checks": [check._asdict() for check in checks]})
        return int(failures > 0)
    for check in checks:
        code = "" if check.level == health.OK else f"{check.code}: "
        say(
            f"{check.level:<5}{code}{check.message}",
            *([f"     Fix: {check.fix}"] if check.fix else []),
        )
    say(f"{plural(failures, 'problem')}, {plural(warnings, 'warning')}.")
    return int(failures > 0)


def configure_trust(parser: Parser) -> None:
    add_json(parser)


def run_trust(call: Call) -> int:
    report = trust.check(call.config, os.getcwd())
    passed = report.running == len(report.states)
    if call.args.json:
        print_json({"pass": passed, "hooks": report.states, "obstacles": report.obstacles})
        return int(not passed)
    say(*(f"{state:<10}{event}" for event, state in report.states.items()), *report.obstacles)
    states = set(report.states.values())
    if trust.MISSING in states and not report.obstacles:
        say(f"Register the missing hooks with: {call.command('install')}")
    if states - {trust.TRUSTED, trust.MISSING}:
        say(trust.HOW_TO_APPROVE)
    say(f"CODEX TRUST: {'PASS' if passed else 'FAIL'} {report.running}/{len(report.states)}")
    return int(not passed)
