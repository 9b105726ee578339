"""The hook's boundary: whatever comes in, the host carries on and doctor names what happened."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.world import (
    IMPORT,
    ORDERS,
    REPO,
    VIOLATION,
    WINDOWS,
    card,
    decision_card,
    put,
    snapshot,
)

KILN = card(description="The kiln cools overnight.")


def test_twenty_hooks_at_once(world):
    put(world.vault / "orders.md", decision_card())
    with ThreadPoolExecutor(20) as pool:
        answers = list(
            pool.map(lambda n: world.write(f"{n}.js", IMPORT, session_id="s"), range(20))
        )
        recalls = list(
            pool.map(lambda _: world.prompt("No, the orders database stays, not goes."), range(20))
        )
    assert all(answer.refusal for answer in answers)
    assert all(ORDERS[1] in answer.context for answer in recalls)
    assert sorted(row["filename"] for row in world.gate_log()) == sorted(
        f"{n}.js" for n in range(20)
    )
    assert len(world.json("review")) == 1


@pytest.mark.parametrize(
    "stdin", [b"", b"\xff\xfe garbage", b"[]", b"[" * 200_000, b'{"a":' * 200_000], ids=range(5)
)
def test_bad_stdin(orders, stdin):
    for event in ("SessionStart", "UserPromptSubmit", "PreToolUse", "PreCompact", "Stop"):
        assert orders.hook(event, stdin=stdin).raw == ""
    assert "bad-input: Recorded failure, 5 times" in orders.run("doctor")


def test_fields_of_the_wrong_type(orders):
    payload = dict.fromkeys(
        ["session_id", "prompt", "tool_name", "tool_input", "session_crons", "transcript_path"], 7
    )
    for event in ("UserPromptSubmit", "PreToolUse", "PreCompact", "Stop"):
        assert orders.hook(event, **payload).raw == ""
    assert orders.prompt("orders database", session_id="../../escape").context
    assert not list(orders.root.rglob("*escape*"))
    assert not (orders.home / ".epitype/outages.jsonl").exists()


def test_a_five_megabyte_prompt(orders):
    assert (
        ORDERS[1]
        in orders.prompt("log line\n" * 600_000 + "is the orders database to blame?").context
    )


def test_a_catastrophic_regex_is_skipped_and_the_other_rules_apply(orders):
    orders.run("decide", "a-slow", "No runs.", "--forbid-regex", "(a+)+$")
    assert "mongoose" in orders.write("a.js", "a" * 60 + "!\n" + IMPORT).refusal
    assert orders.stop("a" * 60 + "! " + VIOLATION).refusal
    assert "`(a+)+$`" in orders.run("doctor", code=1)


def test_our_deadline_ends_a_stuck_hook(orders):
    with subprocess.Popen(
        orders.registered("Stop", "codex"), shell=True, env=orders.env, stdin=subprocess.PIPE
    ) as hook:
        assert hook.wait(60) == 0  # stdin never closes
    assert ("ran out of time" if WINDOWS else "FAIL deadline") in orders.run("doctor", code=1)


SLOW_IMPORTS = {
    "re",
    "json",
    "typing",
    "dataclasses",
    "pathlib",
    "argparse",
    "subprocess",
    "logging",
    "enum",
    "hashlib",
    "datetime",
}
LISTS_IMPORTS = """
import os, sys
sys.path.append(sys.argv[1])
def has_run(name): return "__getattr__" not in vars(sys.modules[name])
os._exit = lambda _: print(*filter(has_run, sys.modules), file=sys.stderr)
from epitype.hook import main
main(sys.argv[2:])
"""


@pytest.mark.parametrize(
    ("event", "fields", "also"),
    [
        ("prompt", {"prompt": "how long does the kiln cool, and the orders database?"}, set()),
        ("session-start", {}, {"_sqlite3"}),
        (
            "pre-tool-use",
            {"tool_name": "Bash", "tool_input": {"command": "ls"}},
            {"_sqlite3", "epitype.bans.in_commands"},
        ),
        (
            "pre-tool-use",
            {"tool_name": "Write", "tool_input": {"file_path": "a.js", "content": IMPORT}},
            {"_sqlite3"},
        ),
        ("stop", {"last_assistant_message": "Done."}, {"_sqlite3", "epitype.language.stance"}),
        ("stop", {"last_assistant_message": "Use MongoDB."}, {"_sqlite3"}),
    ],
)
def test_a_hook_imports_only_what_it_needs(orders, event, fields, also):
    put(orders.vault / "kiln.md", KILN)
    command = [sys.executable, "-I", "-S", "-c", LISTS_IMPORTS, REPO / "src", orders.home]
    command += event, "claude"
    for _ in range(2):  # the first run reads the new cards
        done = subprocess.run(
            command,
            input=json.dumps({"cwd": str(orders.project), **fields}),
            env=orders.env,
            capture_output=True,
            text=True,
        )
    imported = set(done.stderr.split())
    assert "epitype.hook" in imported
    assert imported & (SLOW_IMPORTS | also) == set()
    assert [name for name in imported if "setup" in name or "installer" in name] == []


def test_a_hook_writes_only_derived_state(orders):
    def cards():
        return {
            name: data
            for name, data in snapshot(orders.vault).items()
            if not name.startswith(".epitype")
        }

    put(orders.vault / "MEMORY.md", "- mine\n")
    before = cards()
    (
        orders.start(),
        orders.prompt("orders database?"),
        orders.hook("PreCompact"),
        orders.stop("Done."),
    )
    assert cards() == before
    assert (orders.vault / ".epitype/.gitignore").read_text() == "*\n"
