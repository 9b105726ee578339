"""Guards whose loss nothing else would show, each seen through commands and hooks alone."""

import json

import pytest

from support.session import Session
from support.world import decision_card, fake_token, put, snapshot


@pytest.mark.parametrize("line", ['except_paths: ["**"]', "valid_until: 2999-01-01"])
def test_an_agent_cannot_narrow_or_date_the_owners_card(inside, line):
    path, status = inside.decision_file(), "status: active"
    assert not inside.edit(path, status, f"{status}\ntopic: storage").refusal
    assert "only the owner" in inside.edit(path, status, f"{status}\n{line}").refusal


def test_the_gate_log_keeps_no_secret_from_a_blocked_reply(inside):
    assert inside.stop(f"I'll switch the orders to MongoDB with the key {fake_token()}.").refusal
    (row,) = inside.gate_log()
    assert "switch the orders to MongoDB" in row["excerpt"]
    assert fake_token() not in json.dumps(row)


def test_an_agents_own_rule_stays_out_of_the_hosts_rules(inside):
    inside.run("decide", "pm", "Use pnpm.", "--deny-command", "yarn")
    own = {"decided_by": "ai-autonomous", "owner_quote": None, "deny_commands": "[bower]"}
    put(inside.vault / "own.md", decision_card(decision_key="own", forbidden=None, **own))
    scar = "scar", "slow", "--incident", "It hung.", "--advice", "Wait.", "--deny-command", "gulp"
    inside.run(*scar, env={"CLAUDECODE": "1"})
    inside.run("native-rules", "--apply")
    for host in (".claude", ".codex"):
        written = b"".join(snapshot(inside.project / host).values()).decode()
        assert "yarn" in written and "bower" not in written and "gulp" not in written


def test_a_read_that_was_refused_is_no_read(inside):
    put(inside.project / "guide.md", "Add, never drop.\n")
    inside.run("decide", "guide", "Read the guide first.", "--require-read", "guide.md")
    session = Session(inside)
    session.denied("cat guide.md")
    assert "guide.md" in session.write("a.sql").refusal
    session.read("guide.md", error="Permission to use Read has been denied.")
    assert "guide.md" in session.write("a.sql").refusal
    session.read("guide.md")
    assert not session.write("a.sql").refusal
