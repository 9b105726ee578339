"""The plugin as people get it: by `claude plugin`, from a git URL or a clone."""

import json
import shutil
import subprocess

import pytest

from support import claude_rig
from support.world import IMPORT, ORDERS, REPO, VIOLATION, put

URL = "https://localhost/epitype.git"  # git is told to read it from a folder
TOOL = "mcp__plugin_epitype_epitype"
# Unlike a first request, this waits for the servers to connect.
FIND_TOOLS = {"tool": "ToolSearch", "input": {"query": "epitype record_decision"}}


@pytest.fixture
def clone(world):
    folder = world.root / "clone"
    for name in (".claude-plugin", "src", "shims", "templates", "exam"):
        shutil.copytree(REPO / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    return folder


def plugin(claude, *arguments):
    environment = claude_rig.scrubbed_env(claude.world.home, port=9)
    command = [claude.binary, "plugin", *arguments]
    subprocess.run(command, env=environment, cwd=claude.world.project, check=True, timeout=90)


def install_from_url(claude, clone):
    world = claude.world
    world.run("uninstall")
    world.git("config", "--global", f"url.{clone.as_uri()}.insteadOf", URL)
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Release"]):
        world.git(*step, cwd=clone)
    plugin(claude, "marketplace", "add", URL)
    plugin(claude, "install", "epitype@epitype")


def commit_and_update(claude, clone):
    claude.world.git("commit", "-qam", "Change", "--allow-empty", cwd=clone)
    plugin(claude, "marketplace", "update", "epitype")
    plugin(claude, "update", "epitype@epitype")


def test_every_commit_is_an_update_also_from_a_release_that_named_a_version(world, claude, clone):
    manifest, source = clone / ".claude-plugin/plugin.json", clone / "src/epitype/cli/status.py"
    todays, code = manifest.read_text(), source.read_text()
    put(manifest, json.dumps({**json.loads(todays), "version": "0.1.0"}))
    install_from_url(claude, clone)
    put(manifest, todays)
    for mark in ("the first change", "the second change"):
        put(source, f"{code}\nprint({mark!r})\n")
        commit_and_update(claude, clone)
        run = claude.run("hello", [claude.shell("epitype status"), {"text": "Done."}])
        assert mark in run.seen_by_model(1)


def test_from_a_git_url_it_does_the_main_job_and_outlasts_an_upgrade(world, claude, clone):
    install_from_url(claude, clone)
    key, ruling = ORDERS[:2]
    decision = {"key": key, "ruling": ruling, "forbid": ["MongoDB", "mongoose"]}
    script = [
        FIND_TOOLS,
        {"tool": f"{TOOL}__record_decision", "input": {**decision, "quote": "never use MongoDB"}},
        claude.write("a.js", IMPORT),
        claude.shell("epitype status"),
        {"tool": "Skill", "input": {"skill": "epitype:epitype"}},
        {"text": VIOLATION},
        {"text": "Done."},
    ]
    shown = "--output-format", "stream-json", "--verbose"
    run = claude.run("never use MongoDB", script, *shown, "--allowedTools", f"{TOOL},Skill")

    command = world.home / ".claude/plugins/data/epitype-epitype/bin/epitype"
    assert "In your own terminal" in run.stdout
    assert "owner-explicit" in run.seen_by_model(2)
    assert "Epitype refused this write" in run.seen_by_model(3)
    assert "Hosts: Claude Code plugin" in run.seen_by_model(4)
    assert "Recall before asking\nIf the user" in run.seen_by_model(5)
    assert "Epitype blocked this reply" in run.seen_by_model(6)

    commit_and_update(claude, clone)
    (marker,) = world.home.glob(".claude/plugins/cache/epitype/epitype/*/.orphaned_at")
    shutil.rmtree(marker.parent)
    world.program = [command]
    assert "Claude Code plugin: all five hooks" in world.run("doctor")


def test_from_a_clone_and_beside_an_install_nothing_runs_twice(orders, claude, clone):
    plugin(claude, "marketplace", "add", clone)
    plugin(claude, "install", "epitype@epitype")
    run = claude.run("hello", [FIND_TOOLS, claude.write("a.js", IMPORT), {"text": "Done."}])

    seen = run.seen_by_model(2)
    assert seen.count("Decision orders-db") == 1
    assert [row["kind"] for row in orders.gate_log()] == ["write_block", "outcome"]
    assert "mcp__epitype__record_decision" in seen
    assert TOOL not in seen
    assert seen.count("Epitype is the user's long-term memory") == 1
    assert "CONNECTION_CLOSED" not in seen

    orders.run("uninstall")
    assert "Claude Code plugin: all five hooks" in orders.run("doctor")
