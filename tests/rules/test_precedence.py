import os
import re
import shutil
import time
from datetime import datetime, timedelta, timezone

import pytest

from support.world import IMPORT, ORDERS, card, decision_card, posix_only, put


def test_the_dream_and_the_gates_agree_on_what_governs(world):
    put(world.governance / "owners.md", decision_card())
    agents = {"description": "Orders go to MongoDB.", "forbidden": "[PostgreSQL]"}
    put(world.vault / "agents.md", decision_card(**agents, decided_by="ai-autonomous"))
    put(world.vault / "wrong.md", card("Use MongoDB for the orders.", name="wrong"))
    put(world.vault / "right.md", card("Use PostgreSQL for the orders.", name="right"))
    assert world.write("a.js", IMPORT).refusal
    dream = world.run("dream", world.vault, "--dry-run")
    against = [line for line in dream.splitlines() if "goes against" in line]
    assert len(against) == 1 and "wrong.md" in against[0]


def test_an_exact_copy_is_no_conflict_and_ends_with_its_original(orders):
    original = orders.decision_file()
    shutil.copy(original, original.with_name("orders (conflicted copy).md"))
    assert orders.write("a.js", IMPORT).refusal
    orders.run("decisions")
    orders.run("retire", "orders-db")
    assert not orders.write("a.js", IMPORT).refusal


def test_a_card_recorded_on_a_clock_that_runs_ahead_governs(world):
    ahead = {"current_decision_at": "2999-01-05", "recorded_at": "2999-01-05T10:00:00Z"}
    put(world.vault / "new.md", decision_card(**ahead))
    assert world.write("a.js", IMPORT).refusal


def run_ahead(path, seconds=300):
    """As if a machine whose clock runs ahead had written this card."""
    moment = datetime.now().astimezone() + timedelta(seconds=seconds)
    text = re.sub("recorded_at: .*", f"recorded_at: {moment.isoformat()}", path.read_text())
    put(path, re.sub("current_decision_at: .*", f"current_decision_at: {moment.date()}", text))
    os.utime(path, (moment.timestamp(),) * 2)


@pytest.mark.parametrize("date", ["2999-01-05", "2999-01-05T10:00:00Z"])
@pytest.mark.parametrize("status", ["active", "superseded"])
def test_one_version_governs_while_a_successor_is_dated_ahead(inside, status, date):
    inside.decision_file().unlink()
    put(inside.vault / "old.md", decision_card(status=status))
    put(inside.vault / "new.md", decision_card(current_decision_at=date, supersedes="[old.md]"))
    assert inside.write("a.js", IMPORT).refusal
    assert inside.decision_file().name == ("old.md" if status == "active" else "new.md")


def test_a_waiver_lasts_as_long_as_its_version_whatever_the_clocks_say(inside, monkeypatch):
    run_ahead(inside.decision_file())
    inside.run("waive", "orders-db", "--for", "2h")
    assert not inside.write("a.js", IMPORT).refusal
    with monkeypatch.context() as patch:
        later = time.time() + 600
        patch.setattr(time, "time", lambda: later)
        assert not inside.write("a.js", IMPORT).refusal
    run_ahead(next((inside.vault / "grants").iterdir()))
    inside.run("decide", "orders-db", "Orders stay relational.")
    assert "relational" in inside.write("a.js", IMPORT).refusal


def test_the_owner_can_overrule_a_card_from_a_clock_that_runs_ahead(inside):
    quote, agent = "Switch the orders to MongoDB.", {"CLAUDECODE": "1"}
    change = ("decide", "orders-db", "Orders move to MongoDB.", "--quote", quote)
    inside.said(quote, seconds_ago=30)
    run_ahead(inside.decision_file())
    inside.run(*change, env=agent, code=1)
    inside.said(quote, seconds_ago=-1)
    inside.run(*change, env=agent)
    assert not inside.write("a.js", IMPORT).refusal


@posix_only("the TZ variable")
def test_a_verdict_does_not_depend_on_the_zone_that_filled_the_cache(world):
    today = datetime.now(timezone(timedelta(hours=14))).date()
    put(world.vault / "orders.md", decision_card(current_decision_at=today))
    east, west = {"TZ": "EAST-14"}, {"TZ": "WEST+12"}
    verdicts = [bool(world.write("a.js", IMPORT, env=zone).refusal) for zone in (west, east, west)]
    assert verdicts == [False, True, False]


def test_nested_braces_reach_every_file(inside):
    inside.run("decide", *ORDERS, "--path", "src/**/*.{js,{ts,tsx}}")
    names = ("src/a.js", "src/b/a.ts", "src/b/a.tsx", "src/a.mjs")
    assert [bool(inside.write(name, IMPORT).refusal) for name in names] == [True] * 3 + [False]
