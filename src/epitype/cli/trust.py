"""`trust`: say whether Codex would run the hooks."""

from __future__ import annotations

import os

from epitype.base.projects import Project
from epitype.cli.call import Call, Parser, add_json, print_json, say
from epitype.hosts import codex
from epitype.hosts.codex import trust
from epitype.hosts.setup import registry


def configure(parser: Parser) -> None:
    add_json(parser)


def run(call: Call) -> int:
    setup = registry.of(codex.HOST, call.config, codex.HOST.folder(call.config))
    report = trust.check(setup, Project(os.getcwd()))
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
