import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from epitype.base.config import Config, Home
from epitype.dream import pack, schedule
from epitype.dream.inventory import Inventory
from epitype.dream.sections import Section
from epitype.vault.vaults import Vault
from support.world import IMPORT, card, decision_card, put, snapshot

NOTE = (
    "Fire the kiln slowly, hold the peak for ten minutes, "
    "and let it cool overnight with the lid shut."
)


def test_the_pack_covers_a_rotten_vault_and_changes_no_card(orders):
    vault = orders.vault
    put(vault / "a.md", card(NOTE, description="Kiln"))
    put(vault / "b.md", card(NOTE + " Always.", description="Kiln"))
    put(
        vault / "stale.md",
        card(
            "Use MongoDB for the orders. See [[nowhere]].\n- [ ] 2020-01-05 tidy up",
            description="Storage",
        ),
    )
    put(vault / "fine.md", card("Never use MongoDB. See [[a]].", description="Storage rule"))
    put(vault / "big.md", card("word " * 3000, description="Big"))
    put(
        vault / "old.md",
        decision_card(decision_key="gone", status="superseded", superseded_by="lost.md"),
    )
    put(vault / "MEMORY.md", "- [old](old.md)\n")
    put(orders.vault_of(orders.root / "unmet") / "x.md", card())
    orders.prompt("No, never use MongoDB for the orders database.")
    orders.write("a.js", IMPORT)
    before = snapshot(orders.home)

    sections = {section["id"]: section for section in orders.json("dream")["sections"]}
    wanted = {
        3: "tidy up",
        4: "never use MongoDB",
        5: "lost.md",
        8: "unmet",
        10: "big.md",
        16: "b.md repeats a.md",
        17: "[[nowhere]]",
        18: "old.md",
        19: "stale.md",
    }
    for number, text in wanted.items():
        assert text in str(sections[number]["examples"]) and sections[number]["commands"][0]
    assert [sections[number]["counts"]["found"] for number in (16, 17, 19)] == [1, 1, 1]
    (row,) = list(sections.values())[-1]["rows"]
    assert (
        row.items()
        >= {
            "card": str(orders.decision_file()),
            "events": 1,
            "unverified_events": 1,
            "blocks": 1,
        }.items()
    )
    changed = {name for name, data in snapshot(orders.home).items() if before.get(name) != data}
    assert {os.path.dirname(name) for name in changed} == {".epitype-vault/.epitype"}
    assert "Run: `" in (orders.governance / ".epitype/dream_pack_latest.md").read_text()


def test_five_rows_are_flagged_and_exam_failures_count(orders):
    questions = [
        {
            "id": str(n),
            "category": "abstention",
            "input": "hi",
            "card": f"{n}.md",
            "expect": {"top_k_empty": False},
        }
        for n in range(5)
    ]
    orders.run("exam", put(orders.root / "q.json", json.dumps({"questions": questions})))
    review = orders.json("dream")["sections"][-1]
    assert review["flagged"] and [row["exam_failures"] for row in review["rows"]] == [1] * 5


def test_a_section_that_is_not_reached_or_fails_says_so(orders, monkeypatch):
    assert "was not reached within the time budget" in orders.run(
        "dream", "--time-budget-seconds", "0"
    )
    assert "did not finish" in orders.start().context
    monkeypatch.setattr(pack, "SECTIONS", [Section(1, "Broken", lambda _: 1 / 0), *pack.SECTIONS])
    result = pack.build(
        Inventory(Config(Home(str(orders.home))), [], time.time(), 0, time.monotonic() + 60)
    )
    assert [bool(section["error"]) for section in result["sections"][:2]] == [True, False]


def test_ten_starts_make_one_dream_that_is_announced_once(bare):
    bare.run("install")
    state = bare.governance / ".epitype"
    with ThreadPoolExecutor(10) as pool:
        contexts = [answer.context for answer in pool.map(lambda _: bare.start(), range(10))]
    assert any(
        ((state / "dream.log").exists() and not (state / "dream.lock").exists()) or time.sleep(0.1)
        for _ in range(600)
    )
    contexts += [bare.start().context, bare.start().context]
    assert sum("Epitype's dream: nothing needs attention." in context for context in contexts) == 1
    assert len((state / "dream.log").read_text().splitlines()) == 1


def test_off_starts_nothing(world):
    world.start()
    world.run("dream", "--scheduled")
    assert not list((world.governance / ".epitype").glob("dream*"))


def test_a_live_lock_holds_until_it_is_stale(world):
    lock = put(world.governance / ".epitype/dream.lock", f"token\npid={os.getpid()}\ncreated=0\n")
    assert "already running" in world.run("dream", code=3)
    os.utime(lock, (time.time() - 1801,) * 2)
    world.run("dream")


def test_no_signal_is_sent_on_windows(tmp_path, monkeypatch):
    put(tmp_path / ".epitype/dream.lock", f"token\npid={os.getpid()}\n")
    signals = []
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", "win32")
        patched.setattr(os, "kill", lambda *arguments: signals.append(arguments))
        holder = schedule.holder(Vault(Home(str(tmp_path)), str(tmp_path)))
    assert (holder, signals) == (os.getpid(), [])
