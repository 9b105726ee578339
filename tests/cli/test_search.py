import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from support.world import DATA, card, put, snapshot


@pytest.fixture
def vault(bare):
    path = bare.root / "vault"
    put(
        path / "gateway.md",
        card(
            "don't edit api-gateway.yaml",
            name="gateway",
            description="The edge config is generated.",
        ),
    )
    put(path / "deploy.md", card("正式環境部署前要先跑pytest測試", name="deploy"))
    bare.run("search", "build", path)
    return path


def found(world, vault, text, *options):
    return [
        result["card_path"]
        for result in world.json("search", "query", text, "--vault", vault, *options)["results"]
    ]


def test_punctuation_is_safe(bare, vault):
    for text in ("don't edit", "api-gateway", "gateway.yaml"):
        assert found(bare, vault, text) == ["gateway.md"]
    for text in ("why?", "C++", "NOT", '"', "a AND (b", "*"):
        assert found(bare, vault, text) == []


def test_a_query_of_stop_words_still_finds_its_text(bare, vault):
    assert found(bare, vault, "don't") == ["gateway.md"]


@pytest.mark.parametrize("text", ["部署", "pytest", "測"])
def test_cjk(bare, vault, text):
    assert found(bare, vault, text) == ["deploy.md"]


def test_odd_frontmatter_hides_nothing(bare):
    shapes = shutil.copytree(DATA / "card-shapes", bare.root / "shapes")
    before = snapshot(shapes)
    bare.run("search", "build", shapes)
    wanted = {
        "announce": "09",
        "lathe": "34",
        "printers": "06",
        "finished": "11",
        "上線": "27",
        "로그": "28",
        "日志": "28",
    }
    assert {text: found(bare, shapes, text)[0][:2] for text in wanted} == wanted
    assert before.items() <= snapshot(shapes).items()


def test_the_piped_json_and_incremental_refresh(bare, vault):
    put(vault / "new.md", card(description="The kiln cools overnight."))
    reply = json.loads(bare.run("search", "recall", "when does the kiln cool?", "--vault", vault))
    assert (reply["count"], reply["terms"], reply["index_updated"]) == (1, ["kiln", "cool"], True)
    assert (
        reply["results"][0].items()
        >= {
            "path": str(vault / "new.md"),
            "is_card": True,
            "hit_fields": ["description"],
            "matched_term_count": 2,
        }.items()
    )
    (vault / "gateway.md").unlink()
    assert (
        bare.json("search", "build", vault).items()
        >= {"status": "built", "cards": 2, "scanned": 0, "removed": 1}.items()
    )


def test_recall_stays_silent_where_a_query_does_not(bare, vault):
    prompt = "tidy the config of the logger"
    assert [
        bare.json("search", action, prompt, "--vault", vault)["count"]
        for action in ("query", "recall")
    ] == [1, 0]


def test_superseded_cards_only_on_request(orders):
    old = orders.decision_file()
    orders.run("decide", "orders-db", "Orders move to SQLite.")
    reply = orders.json("search", "query", "orders")
    assert [result["description"] for result in reply["results"]] == ["Orders move to SQLite."]
    assert str(orders.decision_file()) in reply["guidance"][0]
    assert old.name in found(orders, orders.vault, "orders", "--include-superseded")


def test_each_fault_is_its_own_outcome(bare, vault):
    index = vault / ".epitype/memory_fts.sqlite3"

    def outcome():
        reply = bare.json("search", "query", "gateway", "--vault", vault, code=None)
        return reply.get("error") or ("stale" if reply.get("index_stale") else reply["count"])

    with closing(sqlite3.connect(index, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        put(vault / "new.md", card())
        assert outcome() == "stale"
        holder.rollback()
        holder.execute("BEGIN EXCLUSIVE")
        assert outcome() == "index-locked"
        assert bare.json("search", "build", vault, code=3)["status"] == "lock-busy"
    index.write_bytes(index.read_bytes()[:5000])
    assert outcome() == "index-corrupt"
    bare.run("search", "build", vault)
    assert outcome() == 1
    index.unlink()
    assert outcome() == "no-index"
    assert not index.exists()


def test_codex_memories_are_searchable_but_never_injected_or_written(bare):
    memories = put(
        bare.home / ".codex/memories/MEMORY.md", "# Task Group: kiln\nThe kiln cools overnight."
    ).parent
    before = snapshot(memories)
    bare.install()
    assert bare.json("search", "query", "kiln")["count"] == 1
    assert bare.prompt("when does the kiln cool overnight?", host="codex").raw == ""
    assert "read-only" in bare.run("decide", "k", "Ruling.", "--vault", memories, code=1)
    assert snapshot(memories) == before
