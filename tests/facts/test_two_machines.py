"""Two machines append to one log, and the copies are merged."""

import json

import pytest

from support.world import World, episode, put


def counted(at, first_id, target, relation="host", supersedes=(), source=None):
    """A line as f7ef581 wrote it: ids count up, so another machine uses the same ones."""
    node, fact, number = (str(first_id + step) for step in range(1, 4))
    ledger = [] if source else [{"id": str(first_id), "name": "ledger", "type": ""}]
    stated = {"fact": f"ledger {relation} {target}", "confidence": "extracted"}
    edge = {"source": source or str(first_id), "target": node, "relation_type": relation}
    entry = {
        **{"version": 1, "episode": number, "at": 1.7e9 + at, "scope": "shared"},
        **{"session_id": None, "agent": "claude", "project": "/shop"},
        "entities": [*ledger, {"id": node, "name": target, "type": ""}],
        "resolved": [{"mention": "ledger", "id": source, "how": "exact"}] if source else [],
        "facts": [{"id": fact, **edge, **stated, "supersedes": list(supersedes)}],
    }
    return json.dumps(entry) + "\n"


DESK = [counted(1, 1, "Alder"), counted(3, 5, "Birch", supersedes=["3"], source="1")]
LAPTOP = [counted(2, 1, "Zebrina", "owner"), counted(4, 5, "Yusuf", "owner", ["3"], "1")]


def facts(world, *options):
    return {f["fact"]: f["fact_id"] for f in world.json("facts", "query", *options)["facts"]}


def log_of(world):
    return world.governance / "_FACTS.jsonl"


@pytest.mark.parametrize(
    "merged",
    [DESK + LAPTOP, [DESK[0], LAPTOP[0], DESK[1], LAPTOP[1]], DESK + LAPTOP + DESK],
    ids=["one after the other", "by time", "with repeats"],
)
def test_collided_ids_hide_nothing_and_each_history_holds(bare, merged):
    put(log_of(bare), "".join(merged))
    found = facts(bare, "--about", "ledger")
    assert found.keys() == {"ledger host Birch", "ledger owner Yusuf"}
    assert found["ledger host Birch"] == "7"
    assert "Zebrina -> ledger owner Yusuf" in bare.run("facts", "why", found["ledger owner Yusuf"])
    assert log_of(bare).read_text() == "".join(merged)


@pytest.mark.parametrize(("gone", "kept"), [("Alder", "Zebrina"), ("Zebrina", "Alder")])
def test_forget_erases_the_fact_that_was_shown_under_that_id(bare, gone, kept):
    put(log_of(bare), DESK[0] + LAPTOP[0])
    before = facts(bare)
    bare.run("facts", "forget", next(before[text] for text in before if gone in text))
    assert facts(bare, "--about", "ledger") == {t: i for t, i in before.items() if kept in t}
    assert gone not in log_of(bare).read_text()


def test_an_erased_fact_does_not_return_with_the_other_copy(bare):
    put(log_of(bare), DESK[0])
    bare.run("facts", "forget", "3")
    put(log_of(bare), DESK[0] + log_of(bare).read_text())
    assert facts(bare) == {}
    bare.run("facts", "forget", "3")
    assert "Alder" not in log_of(bare).read_text()


def test_new_ids_differ_and_stay_numbers_that_any_program_holds(tmp_path):
    worlds = [World(tmp_path / name) for name in ("desk", "laptop")]
    ids = {}
    for world, text in zip(worlds, ("on Alder", "on Alder too"), strict=True):
        stored = world.call("write_episode", **episode("ledger", "host", "Alder", text))
        (ids[text],) = stored["edges_created"]
    assert len({int(each) for each in ids.values() if int(each) < 2**53}) == 2
    desk, laptop = worlds
    put(log_of(desk), log_of(desk).read_text() + log_of(laptop).read_text())
    assert facts(desk, "--about", "ledger") == ids
    desk.call("write_episode", **episode("ledger", "host", "Alder", "on Alder alone"))
    assert facts(desk).keys() == {"on Alder alone"}
