"""The log keeps little, keeps it out of git, and never costs the answer."""

import json

import pytest

from epitype.base import files
from epitype.events import pre_tool_use
from epitype.gates import log
from support.world import IMPORT, ORDERS, VIOLATION, decision_card, put

SECRET = "correct-horse"


def test_of_code_and_commands_only_the_match_and_its_place_are_kept(inside):
    call = f'mongoose.connect(host, "{SECRET}");'
    inside.write("src/a.js", f"\n{call}\n")
    inside.shell(f"npm install mongoose {SECRET}")
    inside.stop(f"I added this:\n\n```js\n{IMPORT.strip()} {call}\n```\n")
    inside.stop(f"I'll switch the orders to MongoDB with `login {SECRET}`.")
    inside.stop(VIOLATION)
    rows = inside.gate_log()
    assert SECRET not in json.dumps(rows) and len(rows) == 5
    assert [rows[0][key] for key in ("filename", "line", "excerpt")] == ["a.js", 2, "mongoose"]
    assert "switch the orders to MongoDB" in rows[-1]["excerpt"]


@pytest.mark.parametrize("name", ["docs/rules", ".epitype-vault"])
def test_git_never_stages_a_log_and_an_older_one_is_still_read(inside, name):
    inside.run("retire", "orders-db")
    vault = put(inside.project / name / "orders.md", decision_card()).parent
    older = {"timestamp": "2026-01-05T10:00:00+00:00", "kind": "write_block", "decision": "a"}
    put(vault / log.FILE_NAME, json.dumps(older) + "\n")
    inside.run("vaults", "--add", vault, "--project", ".")
    assert inside.json("gates", vault)["total_blocked"] == 1
    assert inside.write("a.js", IMPORT).refusal
    inside.git("add", ".")
    assert inside.git("ls-files").split() == [f"{name}/orders.md"]
    assert inside.json("gates", vault)["total_blocked"] == 2


def test_a_held_lock_costs_nothing_and_every_block_is_counted(inside, monkeypatch):
    monkeypatch.setattr(log, "_ROTATE_BYTES", 10)
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("it waited"))
    for key in ("second", "third"):
        inside.run("decide", key, *ORDERS[1:])
    with files.Lock(str(inside.vault / ".epitype/log.lock")):
        assert inside.write("a.js", IMPORT).refusal
        assert inside.write(inside.vault / "rival.md", decision_card(status="on")).refusal
    assert inside.json("gates")["total_blocked"] == 4


def test_a_flood_of_notes_drops_no_block(inside, monkeypatch):
    monkeypatch.setattr(log, "_ROTATE_BYTES", 1_000)
    for _ in range(3):
        inside.write("a.js", IMPORT)
        for _ in range(15):
            inside.shell("npm install mongoose")
    report = inside.json("gates")
    assert report["total_blocked"] == 3
    assert report["other_kinds"]["shell_note"] < 15


def test_an_oversized_command_is_recorded(inside, monkeypatch):
    monkeypatch.setattr(pre_tool_use, "MAX_WRITE_CHARS", 50)
    inside.shell("echo " + "x" * 60)
    assert "A shell command" in inside.run("doctor", "--dry-run")
