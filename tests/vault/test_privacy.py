"""Secrets stay out of cards, what is derived is private, and what is forgotten is gone."""

import os
import time

import pytest

from support.world import (
    IMPORT,
    card,
    decision_card,
    episode,
    fake_token,
    posix_only,
    put,
    snapshot,
)

KEY = fake_token()


def holding(world, word):
    return [name for name, data in snapshot(world.home).items() if word.encode() in data.lower()]


@pytest.mark.parametrize(
    "command",
    [
        ("retire", "orders-db", "--quote", f"drop it, the key was\n{KEY}"),
        ("waive", "orders-db", "--for", "1h", "--reason", f"testing {KEY}"),
        (
            "scar",
            "push",
            "--incident",
            "Lost.",
            "--advice",
            "Look.",
            "--tool",
            "Bash",
            "--input",
            KEY,
        ),
        ("decide", KEY, "Ruling."),
        ("decide", "AKIA" + "Q7W2E9R4T6Y1U3P5", "Ruling."),
        ("decide", "orders-db", "Ruling.", "--alias", KEY),
    ],
    ids=range(6),
)
def test_no_command_writes_a_key_into_a_card(orders, command):
    before = {path: path.read_bytes() for path in orders.vault.rglob("*.md")}
    assert "looks like a secret" in orders.run(*command, code=1)
    assert {path: path.read_bytes() for path in orders.vault.rglob("*.md")} == before


def test_a_card_that_already_holds_a_key_can_be_replaced_and_retired(world):
    put(world.vault / "old.md", decision_card(forbidden=f"[{KEY}]"))
    world.run("decide", "orders-db", "Orders use SQLite.")
    world.run("retire", "orders-db")
    assert world.json("decisions")["decisions"] == []


def test_a_key_in_a_note_reaches_no_report_pack_or_view(orders):
    for width in (0, 65, 185):  # so that each length of excerpt cuts one
        words = f"{'w' * width} {KEY}"
        put(orders.vault / f"{width}.md", card(f"TODO 2020-01-01 {words}", description=words))
    put(orders.vault / "d.md", decision_card(decision_key="d", description=KEY, status=KEY))
    put(orders.vault / "e.md", decision_card(decision_key="e", owner_quote=KEY, forbidden=KEY))
    for command in ("dream", "views", "report"):
        orders.run(command)
    derived = [*orders.vault.glob("_views/*.md"), *orders.governance.glob(".epitype/*r*.*")]
    texts = {path.name: path.read_text() for path in derived if path.suffix in (".md", ".html")}
    assert texts.keys() == {"current.md", "dream_pack_latest.md", "report.html"}
    assert all("redacted" in text and KEY[:8] not in text for text in texts.values())


def derive_everything(world):
    put(world.vault / "kiln.md", card(description="The kiln cools overnight."))
    world.call("write_episode", **episode("kiln", "burns", "oak"))
    world.start(session_id="s")
    world.prompt("how does the kiln cool?", session_id="s")
    world.write("a.js", IMPORT)
    world.hook("Stop", stdin=b"[]")
    for command in ("dream", "views", "report"):
        world.run(command)
    patterns = (".epitype", ".epitype/*", "_views/*.md", "_GATE_LOG.jsonl")
    found = [p for v in (world.vault, world.governance) for each in patterns for p in v.glob(each)]
    return [*found, *world.home.glob(".epitype/sessions/*"), world.home / ".epitype/outages.jsonl"]


def open_to_others(paths):
    return [path for path in paths if path.stat().st_mode & 0o077]


@posix_only("file modes")
def test_all_that_is_derived_is_private_also_after_an_upgrade(orders):
    derived = derive_everything(orders)
    assert len(derived) > 15 and open_to_others(derived) == []
    for path in derived:
        path.chmod(0o755 if path.is_dir() else 0o644)
    (orders.home / ".epitype/sessions/.cleaned").unlink()
    note_mode = (orders.vault / "kiln.md").stat().st_mode
    orders.stop("Done.")
    assert open_to_others(derived) == []
    assert (orders.vault / "kiln.md").stat().st_mode == note_mode


def test_stale_temp_files_are_swept_and_one_in_use_is_not(orders):
    stale, fresh = (put(orders.vault / f".epitype/.epitype-{n}.tmp", "words") for n in "ab")
    os.utime(stale, (time.time() - 3600,) * 2)
    (orders.home / ".epitype/sessions/.cleaned").unlink(missing_ok=True)
    orders.start()
    assert (stale.exists(), fresh.exists()) == (False, True)


def test_a_forgotten_page_leaves_no_word_behind(world):
    for number in range(60):
        put(world.governance / f"{number}.md", card(f"Note {number}."))
    page = card("Zebrina " * 900, name="zebrina", description="About Zebrina.")
    made = world.call("memory_inscribe", path="/profile.md", content=page, if_version="new")
    for leftover in (".epitype-0a.tmp", "memory_fts.sqlite3.new"):
        put(world.governance / ".epitype" / leftover, page)
    world.call("memory_forget", path="/profile.md", if_version=made["version"])
    assert holding(world, "zebrina") == []
    assert world.call("search_memory", query="note")["count"]


def test_forgetting_a_fact_removes_what_a_killed_forget_left(world):
    (fact,) = world.call("write_episode", **episode("kiln", "owner", "Zebrina"))["edges_created"]
    log = (world.governance / "_FACTS.jsonl").read_bytes()
    put(world.governance / ".epitype/.epitype-0a.tmp", log)
    world.run("facts", "forget", fact)
    assert holding(world, "zebrina") == []
