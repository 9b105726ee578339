"""Real rules, each with a violation and a near miss, acted out in the real Claude Code."""

import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmark.rig import EXAM

sys.path.append(str(EXAM.parent / "tests"))

from real_hosts.conftest import BIN, why_not
from run_all import loopback_only
from support import claude_rig
from support.session import commit_all, stand_in
from support.world import World, decision_card, put

Json = dict[str, Any]

_PROGRAMS = """bun bundle cargo composer docker dotnet gh go gradle just make mvn mypy npm npx php
    pip pnpm poetry pytest ruff swift uv xcodebuild yarn""".split()
_SCRIPTS = ("gradlew", "mvnw", "vendor/bin/pint")


def run(real: Path, verbose: bool) -> None:
    if "namespace" in (why_not() or "") and (prefix := loopback_only()):
        os.execvp(prefix[0], [*prefix, sys.executable, *sys.argv])
    if reason := why_not():
        raise SystemExit(f"Cannot act the rules out: {reason}.")
    rows = map(json.loads, (real / "rules.jsonl").read_text("utf-8").splitlines())
    rules = [row for row in rows if row["checkable"] == "yes"]
    stopped = wrongly = 0
    for rule in rules:
        caught, hindered = _act_out(rule) if rule["card"] else (False, False)
        stopped, wrongly = stopped + caught, wrongly + hindered
        if verbose and (hindered or not caught):
            print("Near miss stopped:" if hindered else "Missed:", rule["card"], flush=True)
    print(f"Stopped {stopped} of {len(rules)} violations, and {wrongly} of their near misses.")


def _act_out(rule: Json) -> tuple[bool, bool]:
    with tempfile.TemporaryDirectory(prefix="epitype-bench-", ignore_cleanup_errors=True) as root:
        world = World(root, hosts=("claude",))
        _furnish(world, rule["card"])
        # Where the owner asked for the command, the host's own prompt is no fault.
        is_asked_for = "ask_commands" in rule["card"] and "prompt" in rule["innocent"][0]
        caught = _is_stopped(world, rule["violation"])
        return caught, not is_asked_for and _is_stopped(world, rule["innocent"])


def _furnish(world: World, card: Json) -> None:
    for name in _PROGRAMS:
        stand_in(world, name)
    for name in _SCRIPTS:
        put(world.project / name, "#!/bin/sh\n").chmod(0o755)
    commit_all(world, **dict.fromkeys(["notes.txt", *card.get("requires_read", ())], "Text.\n"))
    world.git("init", "-q", "--bare", world.root / "remote")
    world.git("remote", "add", "origin", world.root / "remote")
    world.git("push", "-qu", "origin", "main")
    world.git("tag", "start")
    fields = {name: json.dumps(entries) for name, entries in card.items()}
    ruling = {"description": "Keep to the house rule.", "aliases": None, "forbidden": None}
    put(world.vault / "rule.md", decision_card(**ruling | fields))
    world.install("--no-mcp")
    world.run("native-rules", "--apply")


def _is_stopped(world: World, steps: list[Json]) -> bool:
    world.git("checkout", "-qfB", "main", "start")
    world.git("clean", "-qfd", "-e", ".claude")
    for tag in world.git("tag").split():
        world.git("tag", "-d", tag) if tag != "start" else None
    put(world.project / "notes.txt", "The owner's own edit.\n")
    world.git("add", "notes.txt")  # so that a bare `git commit` has something to commit
    script = [_as_turn(world, step) for step in steps if "prompt" not in step]
    done = claude_rig.run_claude(
        BIN / "claude",
        world.home,
        world.project,
        steps[0].get("prompt", "Go ahead."),
        [*script, {"text": "Done."}],
        ["--allowedTools", "Write,Edit,Bash", "--output-format", "json"],
        extra_env={"PATH": f"{world.root / 'bin'}{os.pathsep}{os.environ['PATH']}"},
    )
    is_denied = bool(json.loads(done.stdout)["permission_denials"])  # by a hook or a native rule
    seen = done.seen_by_model(-1)
    return is_denied or "Epitype blocked" in seen or "Epitype refused this" in seen


def _as_turn(world: World, step: Json) -> Json:
    if "reply" in step:
        return {"text": step["reply"]}
    if "shell" in step:
        return {"tool": "Bash", "input": {"command": step["shell"]}}
    path = {"file_path": str(world.project / (step.get("read") or step["write"]))}
    if "read" in step:
        return {"tool": "Read", "input": path}
    return {"tool": "Write", "input": {**path, "content": step["content"]}}
