import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support.world import DATA, REPO, card, episode, put, snapshot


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


def test_text_without_an_action_is_a_query_for_a_person(bare, vault):
    lines = bare.run("search", "edge", "config", "--vault", vault).splitlines()
    assert lines[:2] == ["gateway", "  The edge config is generated."]
    assert bare.json("search", "gateway", "--vault", vault)["count"] == 1
    assert json.loads(bare.run("search", "query", "gateway", "--vault", vault))["count"] == 1


def test_explain_says_what_came_close_and_why_recall_stayed_silent(bare, vault):
    def explained(text):
        return bare.run("search", "recall", text, "--explain", "--vault", vault)

    near = explained("Editing my shopping list")
    assert near.startswith("Silent") and "gateway: Editing +" in near
    assert explained("the gateway config").startswith("Speaks")
    assert "no card shares" in explained("zebra")
    assert "goes with recall" in bare.run("search", "build", "--explain", code=2)


def test_an_earlier_versions_index_is_rebuilt_by_whatever_meets_it(world):
    put(world.vault / "kiln.md", card(description="The kiln cools overnight."))
    world.run("search", "build")
    for ask in (lambda: world.run("search", "kiln"), lambda: world.prompt("kiln cools").context):
        with closing(sqlite3.connect(world.vault / ".epitype/memory_fts.sqlite3")) as connection:
            connection.executescript("PRAGMA user_version = 1; DROP TABLE documents")
        assert "kiln.md" in ask()
    assert "index-" not in world.run("doctor", "--json")


def test_a_promoted_capture_follows_its_decision(world):
    world.run("decide", "glaze", "Glaze with celadon.")
    carrier = world.decision_file("glaze").relative_to(world.vault).as_posix()
    put(world.vault / "rulings/a.md", card("Celadon it is.", verified="true", carried_by=carrier))
    assert "rulings/a.md" in found(world, world.vault, "celadon")
    world.run("decide", "glaze", "Glaze with tenmoku.")
    assert found(world, world.vault, "celadon") == []
    assert "Celadon it is" not in world.prompt("celadon?").context


def test_search_memory_also_finds_facts(world):
    world.call("write_episode", **episode("kiln", "needs", "propane", "The kiln burns propane."))
    assert [fact["fact"] for fact in world.call("search_memory", query="what burns?")["facts"]] == [
        "The kiln burns propane."
    ]


def test_sqlite_without_fts5_is_named_as_the_cause(orders):
    """Runs the real entry points, with a SQLite that has never heard of the module."""
    program = f"""
import _sqlite3, sys
sys.path.insert(0, {str(REPO / "src")!r})
class Without(_sqlite3.Connection):
    def execute(self, query, *rest):
        return super().execute(query.replace("fts5", "absent"), *rest)
connect = _sqlite3.connect
_sqlite3.connect = lambda *given, **options: connect(*given, **options, factory=Without)
from epitype.cli.main import main
sys.exit(main())
"""
    shutil.rmtree(orders.vault / ".epitype")
    for arguments in (["doctor"], ["search", "build"], ["search", "orders"]):
        done = subprocess.run(
            [sys.executable, "-c", program, *arguments],
            cwd=orders.project,
            env=orders.env,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 1
        assert "without FTS5" in done.stdout and "disk space" not in done.stdout
