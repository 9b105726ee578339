import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.kill import at_each_write
from support.world import World, card, episode, fake_token, put, snapshot, tool_call


def write(world, *edge, host="claude", **fact):
    return world.call("write_episode", host=host, **episode(*edge, **fact))


def texts(world, host="claude", **arguments):
    return [
        fact["fact"]
        for fact in world.call("query_memory", host=host, **{"scope": "shared", **arguments})[
            "facts"
        ]
    ]


def test_scopes_and_provenance(world):
    write(world, "ledger", "runs on", "Alder")
    write(world, "ledger", "annoys", "me", scope="solo")
    (fact,) = world.call("query_memory", host="codex", scope="shared", query="ledger")["facts"]
    assert (
        fact["provenance"].items()
        >= {"agent_id": "claude", "project": str(world.project), "session_id": None}.items()
    )
    assert (
        texts(world, scope="solo", query="ledger"),
        texts(world, "codex", scope="solo", query="ledger"),
    ) == (["ledger annoys me"], [])


def changed(**changes):
    good = episode("a", "likes", "b")
    return {**good, "facts": [good["facts"][0], {**good["facts"][0], **changes}]}


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({**changed(), "scope": "x"}, 'scope must be "solo" or "shared", got \'x\''),
        ({**changed(), "entities": [{"name": " "}]}, "invalid entity name"),
        ({**changed(), "entities": [{"name": "a"}, {"name": "A"}]}, "duplicate entity name"),
        (
            {**changed(), "entities": [{"name": str(n)} for n in range(51)]},
            "too many entities: 51 > 50",
        ),
        ({**changed(), "entity_resolutions": {"a": {"resolved_to": "99"}}}, "resolved_to"),
        (changed(source="A"), "fact source 'A' not in entities"),
        (changed(confidence="Extracted"), "invalid confidence"),
        (changed(relation_type=None), "facts[1].relation_type"),
        (changed(fact="x" * 4001), "fact text too long"),
        (changed(fact=fake_token()), "secret"),
        (changed(supersedes=["41"]), "supersedes"),
    ],
)
def test_a_bad_call_stores_nothing_and_names_the_field(bare, arguments, error):
    reply = bare.call("write_episode", **arguments)
    assert error in reply["error"]
    assert (reply["stored"], reply["not_stored"], reply["retryable"]) == (False, "refused", False)
    assert not (bare.governance / "_FACTS.jsonl").exists()


def test_a_near_name_is_never_merged_silently(world):
    write(world, "orders", "uses", "PostgreSQL")
    held = write(world, "billing", "uses", "Postgres")
    assert (held["stored"], held["not_stored"]) == (False, "deferred")
    (candidate,) = held["ambiguous_entities"][0]["candidates"]
    resolutions = {"Postgres": {"resolved_to": candidate["node_id"]}}
    assert world.call(
        "write_episode", **episode("billing", "uses", "Postgres"), entity_resolutions=resolutions
    )["stored"]
    assert write(world, "search", "uses", "postgres")["stored"]
    assert len(texts(world, query="anything", about=["PostgreSQL"])) == 3


def test_supersession_rivals_and_history(world):
    (first,) = write(world, "storage", "uses", "SQLite")["edges_created"]
    assert write(world, "storage", "uses", "SQLite")["restated"] == [first]
    then = int(time.time())
    time.sleep(1.05)
    reworded = write(world, "storage", "uses", "SQLite", text="storage uses SQLite in WAL mode")
    assert reworded["superseded"][0]["fact_id"] == first
    rivals = [rival["fact_id"] for rival in write(world, "storage", "uses", "Postgres")["rivals"]]
    assert rivals == reworded["edges_created"]
    write(world, "storage", "uses", "Postgres", supersedes=rivals)

    assert texts(world, query="storage") == texts(world, digest=True) == ["storage uses Postgres"]
    assert texts(world, query="storage", as_of=then) == ["storage uses SQLite"]
    kinds = [
        entry["mutation_type"] for entry in world.call("get_audit_log", scope="shared")["entries"]
    ]
    assert (kinds.count("created"), kinds.count("fact_superseded")) == (2, 3)
    assert "storage uses Postgres" in world.run("facts", "why", first)
    assert (
        "invalid since timestamp" in world.call("get_audit_log", scope="shared", since="x")["error"]
    )


def test_one_hop_and_prompt_recall(world):
    write(world, "invoice exporter", "writes to", "Alder", confidence="inferred")
    write(world, "Alder", "is owned by", "finance")
    write(world, "invoice exporter", "bores", "me", scope="solo")
    assert texts(world, query="invoice") == [
        "invoice exporter writes to Alder",
        "Alder is owned by finance",
    ]
    context = world.prompt("fix the invoice exporter").context
    assert "(inferred): invoice exporter writes to Alder" in context and "bores" not in context
    assert world.prompt("fix the invoice exporter", cwd=world.new_project("other")).raw == ""


def test_the_log_is_the_authority(world):
    write(world, "ledger", "runs on", "Alder")
    log = world.governance / "_FACTS.jsonl"
    (world.governance / ".epitype/facts.sqlite3").write_bytes(b"garbage" * 999)
    with log.open("a") as file:
        file.write('{"version": 1, "episode": "torn')
    write(world, "ledger", "belongs to", "finance")
    shutil.rmtree(world.governance / ".epitype")
    assert len(texts(world, query="ledger")) == 2
    log.write_text(log.read_text().replace("on Alder", "on Birch"))
    assert "ledger runs on Birch" in world.run("facts", "query", "ledger")


def test_forget_really_erases(world):
    write(world, "ledger", "host", "Alder")
    (old,) = write(world, "ledger", "owner", "finance")["edges_created"]
    (secret,) = write(world, "ledger", "owner", "Zebrina", supersedes=[old])["edges_created"]
    world.run("facts", "forget", secret)
    assert texts(world, query="ledger") == ["ledger host Alder"]
    assert not any(b"zebrina" in data.lower() for data in snapshot(world.home).values())
    assert int(write(world, "ledger", "age", "old")["edges_created"][0]) > int(secret)
    assert "No fact has the id" in world.run("facts", "forget", secret, code=1)


def test_pending_ingest(orders):
    note = put(orders.vault / "note.md", card())
    listed = orders.call("query_memory", scope="shared", digest=True)["pending_ingest"]
    assert [file["path"] for file in listed["files"]] == [str(note)]
    assert "Marked 1 file(s)" in orders.run("facts", "pending", "--done", note)
    assert "Nothing pending" in orders.run("facts", "pending")
    note.write_text(card("Changed."))
    assert orders.call("pending_ingest")["count"] == 1


def test_eight_writers_lose_nothing(world):
    def writer(number):
        return world.mcp(
            *(
                tool_call("write_episode", episode("hub", f"link {number} {n}", "rim"))
                for n in range(10)
            )
        )

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(writer, range(8)))
    assert len(set(texts(world, digest=True, top_k=100))) == 80


def test_a_killed_writer_leaves_whole_episodes(tmp_path):
    two = changed(relation_type="knows", fact="a knows b")
    counts = set()
    for world in at_each_write(
        lambda n: World(tmp_path / str(n)),
        "mcp",
        stdin=(json.dumps(tool_call("write_episode", two)) + "\n") * 2,
    ):
        counts.add(len(texts(world, digest=True)))
        assert write(world, "c", "likes", "d")["stored"]
    assert counts == {0, 2}
