"""`*` and `ask_commands`, as the real hosts read the rules that we write."""

import json
import os
import shlex
from unittest import mock

from support.world import decision_card, put

DONE = {"text": "Done."}


def apply(world, codex, **fields):
    lists = {field: json.dumps(patterns) for field, patterns in fields.items()}
    put(world.governance / "commands.md", decision_card(forbidden=None, **lists))
    validator = {"PATH": f"{codex.binary.parent}:{os.environ['PATH']}"}
    return world.run("native-rules", "--apply", env=validator)


def those_that_run(host, commands):
    """`git` and `gh` are stand-ins that only note their arguments."""
    folder = host.world.project
    for name in ("git", "gh"):
        put(folder / "bin" / name, f'#!/bin/sh\necho "{name} $*" >> "{folder}/ran.txt"\n').chmod(
            0o755
        )
    log = put(folder / "ran.txt", "")
    path = f"{folder / 'bin'}:{os.environ['PATH']}"
    put(host.world.home / ".profile", f"PATH={shlex.quote(path)}\n")  # Codex uses a login shell
    with mock.patch.dict(os.environ, PATH=path):
        host.run("hello", [*map(host.shell, commands), DONE])
    ran = [line.strip() for line in log.read_text().splitlines()]
    return [command for command in commands if command in ran]


def test_a_wildcard_stops_what_it_describes_in_claude_code(world, claude, codex):
    deny = [
        "git push * main",
        "git checkout -b codex/*",
        "gh pr create *--draft*",
        "git commit *--no-verify*",
        "git stash *",
        "gh deploy:*",
    ]
    apply(world, codex, deny_commands=deny)
    stopped = [
        "git push -u origin main",
        "git push origin main --force",
        "git checkout -b codex/orders",
        "gh pr create --draft",
        "gh pr create --fill --draft --web",
        "git commit --no-verify -m x",
        "git commit -m x --no-verify",
        "git stash drop",
        "gh deploy:live",
    ]
    passed = [
        "git push origin docs/maintenance",
        "git push origin maintenance",
        "git checkout -b feature/codex",
        "gh pr create --fill",
        "git commit -m x",
        "git stash",
        "gh deploy",
    ]
    assert those_that_run(claude, stopped + passed) == passed


def test_codex_gets_no_wider_rule_for_a_wildcard(world, codex):
    output = apply(world, codex, deny_commands=["git push * main", "git reset"])
    assert "Codex cannot express `git push * main`" in output
    commands = ["git reset --hard", "git push origin docs/maintenance"]
    assert those_that_run(codex, commands) == commands[1:]


def test_a_command_to_ask_about_waits_for_a_person(world, claude, codex):
    apply(world, codex, ask_commands=["git push", "gh pr * --squash"])
    commands = ["git push origin docs", "gh pr merge 7 --squash", "gh pr list"]
    assert those_that_run(claude, commands) == commands[2:]
    assert those_that_run(codex, commands) == commands[1:]
