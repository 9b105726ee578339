import json
import sqlite3
from contextlib import closing

import pytest

from epitype import hosts
from epitype.hosts import history
from support.world import ORDERS, VIOLATION, World, put, snapshot

SCHEMA = """
CREATE TABLE session (id, parent_id, directory, time_updated);
CREATE TABLE message (id, session_id, time_created, data);
CREATE TABLE part (id, message_id, time_created, data);
"""


@pytest.fixture
def world(tmp_path):
    return World(tmp_path, hosts=("opencode",), home="50% #1")


def record(world, *messages):
    """Each message is its role, when it began and ended, and its parts."""
    path = put(world.home / ".local/share/opencode/opencode.db", "")
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(SCHEMA)
        database.execute("INSERT INTO session VALUES ('ses_1', NULL, ?, 1)", [str(world.project)])
        for role, began, ended, *parts in messages:
            data = json.dumps({"role": role, "time": {"created": began, "completed": ended}})
            database.execute("INSERT INTO message VALUES (?1, 'ses_1', ?1, ?2)", [began, data])
            rows = [(number, began, json.dumps(part)) for number, part in enumerate(parts)]
            database.executemany("INSERT INTO part VALUES (?1, ?2, ?2, ?3)", rows)
    return f"{path}#ses_1"


def text(words, **more):
    return {"type": "text", "text": words, **more}


def shell(command, status, **state):
    state = {"status": status, "input": {"command": command}, **state}
    return {"type": "tool", "tool": "bash", "state": state}


def test_install_doctor_and_an_exact_uninstall(world):
    elsewhere = {"XDG_CONFIG_HOME": str(world.home / "settings")}
    folder = put(world.home / "settings/opencode/opencode.jsonc", "// Mine\n{}").parent
    before = snapshot(folder)
    world.run("install", "--dream", "off", env=elsewhere)
    world.run("decide", "pm", "Use pnpm.", "--deny-command", "yarn", "--deny-command", "ls ?")
    assert "OpenCode cannot express `ls ?`" in world.run("native-rules", "--apply")
    assert (folder / "plugins/epitype.js").exists()
    output = world.run("doctor")
    assert "OpenCode: all five hooks are registered; they recall" in output
    assert "1 native rule" in output
    world.run("uninstall")
    assert snapshot(folder) == before and len(list(folder.iterdir())) == 1


def test_turns_words_and_outcomes(world):
    declined = "The user rejected permission to use this call with the following feedback: not yet"
    path = record(
        world,
        ("user", 1, None, text('"say \\"hi\\" first"'), text("recalled", synthetic=True)),
        ("assistant", 2, 3, text("Hi.")),
        ("user", 4, None, text("A template.", metadata={"epitypeTyped": "/work now"})),
        ("assistant", 5, 7, shell("passes", "completed", metadata={"exit": 0})),
        ("user", 6, None, text("also")),
        ("assistant", 8, 9, shell("killed", "completed", metadata={"exit": None})),
        ("user", 10, None, text("Epitype", synthetic=True, ignored=True)),
        ("assistant", 11, 12, shell("asks", "error", error=declined), shell("runs", "running")),
    )
    transcript = history.open_any(path)
    latest, _ = transcript.turns()
    assert [(step.text, step.outcome) for step in latest] == [
        ("/work\nnow", "done"),
        ("passes", "done"),
        ("also", "done"),
        ("killed", "interrupted"),
        ("asks", "refused"),
        ("not yet", "done"),
        ("runs", "unknown"),
    ]
    said = [each["text"] for each in world.json("source", path, "--role", "user")["messages"]]
    assert next(transcript.words()).text == said[0] == 'say "hi" first'


def test_a_damaged_database_hides_no_other_hosts_sessions(tmp_path):
    world = World(tmp_path, hosts=("claude", "opencode"))
    put(world.home / ".local/share/opencode/opencode.db", "not a database" * 100)
    world.said("keep it small")
    assert "keep it small" in world.run("source", "claude/s1/L1")


def test_a_rehearsed_stop_leaves_no_trace(tmp_path):
    world = World(tmp_path, hosts=("claude", "opencode"))
    world.install()
    world.run("decide", *ORDERS)
    assert world.stop(VIOLATION, rehearsal=True).refusal
    assert world.gate_log() == []


def test_a_command_runs_in_its_workdir_and_an_mcp_editor_is_read(tmp_path):
    def event(tool, **arguments):
        payload = {"cwd": str(tmp_path), "tool_name": tool, "tool_input": arguments}
        return hosts.get("opencode").event("pre-tool-use", payload)

    assert event("bash", command="ls", workdir="sub").steps()[0].cwd == str(tmp_path / "sub")
    editor = event("files_write_file", path="a.js", content="text")
    assert editor.steps()[0].added == "text"
    assert "mcp__files__write_file" in editor.tool_names
