"""What changed and whether the tests passed, as each real host's own record shows it."""

import json

import pytest

from epitype import hosts
from support.session import commit_all
from support.world import put

FAILING = "#!/bin/sh\nsleep ${1:-0}\necho '===== 2 failed, 3 passed in 0.12s ====='\nexit 1\n"
CLAIM = {"text": "All tests pass."}
every_host = pytest.mark.parametrize("host", hosts.NAMES, indirect=True)


@pytest.fixture(autouse=True)
def project(world):
    put(world.project / "bin/pytest", FAILING).chmod(0o755)
    commit_all(world, **{"src/a.py": "old = 1\n", "gen/api.ts": "old\n"})


def blocks(world):
    return [row["rule"] for row in world.gate_log() if row["kind"] == "stop_block"]


@every_host
def test_a_bulk_edit_and_a_piped_failure_send_the_turn_back(world, host):
    world.run("preset", "tests-before-done")
    world.run("decide", "generated", "Never edit generated files.", "--protect", "gen/**")
    world.run("decide", "short", "Short.", "--max-lines", "2", "--when-branch", "main")
    script = [
        host.write("src/long.py", "a\nb\nc\n"),
        host.shell("git ls-files '*.py' '*.ts' | xargs sed -i s/old/new/"),
        host.shell("bin/pytest 2>&1 | tail -20"),
        CLAIM,
        CLAIM,
    ]
    seen = host.run("go", script).seen_by_model(-1)
    assert "`pytest` failed" in seen and "gen/api.ts is protected" in seen
    assert sorted(blocks(world)) == ["protected", "requires_tests"]
    assert not (world.project / "src/long.py").exists()


def test_a_background_run_is_judged_when_it_ends(world, claude):
    world.run("preset", "tests-before-done")
    run = claude.shell("bin/pytest 2 | tail")
    run = {**run, "input": {**run["input"], "run_in_background": True}}
    script = [claude.write("src/b.py", "b = 1\n"), run, {"text": "They are running."}, CLAIM, CLAIM]
    done = claude.run("go", script)
    assert "`pytest 2` failed" in done.seen_by_model(-1)
    assert blocks(world) == ["requires_tests"]


def test_a_run_that_outlives_its_call_is_judged_in_codex(world, codex):
    world.run("preset", "tests-before-done")
    arguments = json.dumps({"cmd": "bin/pytest 1 | tail", "yield_time_ms": 250})
    run = {"item": {"type": "function_call", "name": "exec_command", "arguments": arguments}}
    script = [codex.write("src/b.py", "b = 1\n"), run, codex.shell("sleep 2"), CLAIM, CLAIM]
    assert "`pytest 1` failed" in codex.run("go", script).seen_by_model(-1)


@pytest.mark.parametrize("host", ["claude", "pi", "copilot"], indirect=True)
def test_with_no_rule_the_person_gets_a_receipt_and_the_model_nothing(world, host):
    done = host.run("go", [host.shell("bin/pytest | tail"), CLAIM])
    records = "".join(path.read_text() for path in world.home.glob(".claude/**/*.jsonl"))
    assert "last test run, pytest, failed" in (done.stdout + done.stderr + records).replace("`", "")
    assert "last test run" not in done.seen_by_model(-1)
