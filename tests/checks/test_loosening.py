"""Whatever its kind, only the owner's word drops a rule."""

import json

import pytest

from support.world import decision_card, put

RULING = "Keep to the rule on generated files."
KINDS = {
    "forbidden_text": ("@ts-ignore", "@ts-ignore is fine now, drop that rule"),
    "forbidden_in_replies": ("great question", "you can say great question again, drop that rule"),
    "forbidden_in_commits": ("Co-Authored-By", "Co-Authored-By is allowed from now on"),
    "protected": ("gen/**", "you may edit generated files from now on"),
    "requires_run": ("make test", "you don't need to run make test any more"),
    "requires_change": ("CHANGELOG.md", "no need to update CHANGELOG.md any more"),
    "requires_read": ("docs/guide.md", "no need to read docs/guide.md any more"),
    "deny_commands": ("git push", "git push is allowed from now on"),
    "ask_commands": ("git commit", "you can git commit without asking from now on"),
}


def entries(world, field):
    return [each for rule in world.json("decisions")["decisions"] for each in rule[field]]


@pytest.mark.parametrize("field", KINDS)
def test_an_agent_drops_an_entry_only_on_the_owners_word(world, field):
    entry, word = KINDS[field]
    line = f"{field}: {json.dumps([entry])}"
    fields = {"description": RULING, "decision_key": "house", "aliases": None, "forbidden": None}
    card = put(world.vault / "house.md", decision_card(**fields, **{field: json.dumps([entry])}))
    world.said("please tidy the orders module")
    drop = {"key": "house", "allow": [entry]}
    world.call("record_decision", **drop, quote="please tidy the orders module")
    world.run("decide", "house", "--allow", entry, env={"CLAUDECODE": "1"}, code=1)
    assert world.edit(card, line, "").refusal
    assert world.edit(card, line, f"{line}\nwhen_command: [never]").refusal
    assert entries(world, field) == [entry]
    world.said(word)
    reply = world.call("record_decision", **drop, quote=word)
    assert entries(world, field) == [], reply
