import json

import pytest

from support.inside import Inside
from support.world import IMPORT, ORDERS

RULING = "Orders stay in PostgreSQL."
CHILD = {"session_id": "s1", "agent_id": "a1"}


@pytest.fixture
def shop(tmp_path):
    world = Inside(tmp_path)
    world.install()
    world.run("decide", *ORDERS)
    return world


def test_its_own_event_tells_a_subagent_the_rules_and_nothing_repeats_them(shop):
    answer = shop.hook("SubagentStart", **CHILD)
    assert answer.json["hookSpecificOutput"]["hookEventName"] == "SubagentStart"
    assert RULING in answer.context and "Rejected: MongoDB" in answer.context
    assert not shop.shell("ls", **CHILD).raw


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_otherwise_the_first_hook_of_each_subagent_does(shop, host):
    assert RULING in shop.shell("ls", host=host, **CHILD).context
    assert not shop.shell("ls", host=host, **CHILD).raw
    assert RULING in shop.prompt("Tidy up.", host=host, session_id="s1", agent_id="a2").context
    assert not shop.shell("ls", host=host, session_id="s1").raw


def test_a_refusal_comes_with_the_other_rules(shop):
    shop.run("decide", "short", "Keep files short.", "--max-lines", "400")
    answer = shop.write("a.js", IMPORT, **CHILD)
    assert "orders-db" in answer.refusal and "Keep files short." in answer.context


def test_a_paused_project_and_one_without_rules_say_nothing(shop):
    assert not shop.hook("SubagentStart", cwd=shop.new_project("other"), **CHILD).raw
    shop.run("pause")
    assert not shop.hook("SubagentStart", session_id="s2", agent_id="a1").raw


def test_only_claude_code_gets_a_sixth_hook_and_an_older_install_is_merely_outdated(shop):
    assert len(json.loads((shop.home / ".codex/hooks.json").read_text())["hooks"]) == 5
    settings = json.loads((path := shop.home / ".claude/settings.json").read_text())
    del settings["hooks"]["SubagentStart"]
    path.write_text(json.dumps(settings))
    found = [line for line in shop.run("doctor", code=None).splitlines() if "SubagentStart" in line]
    assert len(found) == 1 and "Not as this version writes it" in found[0]
