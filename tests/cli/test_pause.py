import time

import pytest

from epitype.authority import quotes
from support.world import IMPORT, VIOLATION, decision_card

IN_A_HOST = {"CLAUDECODE": "1"}


def test_what_was_said_during_a_pause_is_not_harvested(inside):
    inside.run("pause")
    inside.said("From now on always lint first")
    inside.run("resume")
    inside.said("From now on always sign the tags", seconds_ago=-5)
    inside.run("harvest")
    assert "lint" not in (waiting := inside.run("review", "--list")) and "sign the tags" in waiting


def test_a_pause_silences_this_project_alone_and_says_so(orders):
    blog = orders.new_project("blog")
    orders.run("decide", "orders-db", "No mongoose.", "--forbid", "mongoose", cwd=blog)
    assert "`check`" in orders.run("pause")
    started = orders.start()
    assert "paused until resumed" in started.notice
    assert "PostgreSQL" not in started.raw
    assert orders.prompt("No, use pnpm, not yarn, for the orders database.").raw == ""
    assert orders.write("db.js", IMPORT).raw == orders.stop(VIOLATION).raw == ""
    assert orders.json("review") == []
    assert orders.write(blog / "db.js", IMPORT).refusal
    assert orders.write(orders.vault / "new.md", decision_card(decision_key="new")).refusal
    orders.run("check", "--reply", VIOLATION, code=1)
    assert orders.run("status").rstrip().endswith(" resume")
    assert "paused" in orders.run("doctor")
    assert "paused" in orders.run("decide", "dates", "No moment.")
    assert "on again" in orders.run("resume")
    assert orders.stop(VIOLATION).refusal
    assert "not paused" in orders.run("resume")


def test_a_pause_ends_by_itself(orders):
    assert "cannot last" in orders.run("pause", "--for", "soon", code=1)
    orders.run("pause", "--for", "0.1s")
    time.sleep(0.1)
    assert orders.stop(VIOLATION).refusal


def test_an_agent_pauses_only_on_the_owners_words_and_only_once(orders):
    words = "pause epitype for a bit"
    assert "Only the owner" in orders.run("pause", env=IN_A_HOST, code=1)
    orders.run("pause", "--quote", words, env=IN_A_HOST, code=1)
    orders.said(words)
    assert "until 20" in orders.run("pause", "--quote", words, env=IN_A_HOST)
    orders.run("resume", env=IN_A_HOST)
    orders.run("pause", "--quote", words, env=IN_A_HOST, code=1)


@pytest.mark.parametrize(
    ("quote", "asks"),
    [
        ("pause Epitype", True),
        ("turn epitype off for an hour", True),
        ("switch off all rules here", True),
        ("先暫停 Epitype", True),
        ("don't pause epitype", False),
        ("never turn epitype off", False),
        ("pause the deploy", False),
        ("pause the orders rule", False),
        ("epitype is annoying", False),
    ],
)
def test_which_words_ask_for_a_pause(quote, asks):
    assert quotes.pauses(quote) == asks


def test_a_waiver_is_listed_and_can_be_ended_early(orders):
    orders.run("waive", "orders-db", "--path", "legacy/**")
    assert "Waived for legacy/** until 20" in orders.run("status")
    assert "still waived" in orders.run("resume")
    assert not orders.write("legacy/db.js", IMPORT).refusal
    assert "no longer waived" in orders.run("resume", "orders-db")
    assert orders.write("legacy/db.js", IMPORT).refusal
    assert "Waived" not in orders.run("status")
    assert "Did you mean" in orders.run("resume", "order-db", code=1)
