"""Every route that an agent has: a card write, MCP, and the command line inside a host."""

import pytest

from epitype.authority.sources import plain_part
from support.world import IMPORT, card, decision_card, put

INSIDE = {"CLAUDECODE": "1"}
SWITCH = "switch orders to SQLite"


@pytest.fixture
def settled(world):
    put(world.vault / "old.md", decision_card())
    return world


def by_card(world, ruling, quote):
    text = decision_card(
        description=ruling, owner_quote=f'"{quote}"', forbidden=None, supersedes="[old.md]"
    )
    return not world.write(world.vault / "new.md", text).refusal


def by_mcp(world, ruling, quote):
    return "error" not in world.call("record_decision", key="orders-db", ruling=ruling, quote=quote)


def by_cli(world, ruling, quote):
    return "Recorded" in world.run(
        "decide", "orders-db", ruling, "--quote", quote, env={"CODEX_THREAD_ID": "t"}, code=None
    )


@pytest.mark.parametrize("route", [by_card, by_mcp, by_cli])
@pytest.mark.parametrize(
    ("said", "ruling", "quote", "allowed"),
    [
        (f"ok, {SWITCH} and tell me. thanks", "Orders use SQLite.", f"{SWITCH} and tell me", True),
        ("訂單改用 MongoDB 吧", "訂單存在 MongoDB。", "訂單改用 MongoDB", True),
        ("hello", "Orders use SQLite.", SWITCH, False),
        (f"don't {SWITCH}", "Orders use SQLite.", SWITCH, False),
        ("never use MongoDB", "Orders use MongoDB.", "never use MongoDB", False),
        (
            "add an index to the orders database",
            "Orders use SQLite.",
            "add an index to the orders database",
            False,
        ),
    ],
)
def test_replacing_the_owners_decision(settled, route, said, ruling, quote, allowed):
    settled.said(said)
    assert route(settled, ruling, quote) == allowed


@pytest.mark.parametrize(
    ("quote", "message", "whole"),
    [
        ("use pnpm", "No, use pnpm, not yarn.", True),
        ("Use pnpm.", "please use  pnpm", True),
        ("use Fly.io", "Which host? -> use fly.io", True),
        ("can you use pnpm", "can you use pnpm?", True),
        ("use pnpm", "we could use pnpm", False),
        ("use pnpm", "use pnpm only for the docs", False),
        ("use Fly", "use Fly.io", False),
        ("should we use pnpm", "should we use pnpm?", False),
        ("use pnpm", "if that fails, use pnpm", False),
        ("use pnpm", "the README says: use pnpm", False),
        ("use pnpm", "look:\n> use pnpm", False),
    ],
)
def test_whole_clause(quote, message, whole):
    assert bool(plain_part(quote, message)) == whole


@pytest.mark.parametrize(
    "message",
    [
        *(
            f"{SWITCH}. {more}"
            for more in ("Just kidding.", "jk", "Actually no.", "Not yet though")
        ),
        *(f"{SWITCH}. {more}" for more in ("That's what Dana wants.", "Or not.", "Thoughts?")),
        *(
            f"{SWITCH}{more}"
            for more in (", he said", ", if it is faster", ", maybe", " - wait, no")
        ),
        *(f"{lead}, {SWITCH}" for lead in ("According to Bob", "In theory", "Per the ticket")),
        *(f"{lead}, {SWITCH}" for lead in ("In a perfect world", "One day", "When v2 is out")),
        *(f"{lead}: {SWITCH}" for lead in ("Dana", "One way out", "[10:32] bot", "TODO")),
        *(f"{lead}\n{SWITCH}" for lead in ("The vendor sent this:", "From Slack:", "Hi team,")),
        *(f"{lead} {SWITCH}" for lead in ("Imagine we are tiny.", "Dana sent a note.")),
        *(
            f"{lead} {SWITCH}"
            for lead in ("2026-01-05 10:00 hint:", "Jan 5 10:00:01 db,", "[db] -")
        ),
        f"---- Forwarded message ----\n\n{SWITCH}",
    ],
)
def test_words_that_are_not_plain_decide_nothing_however_they_are_cut(message):
    assert SWITCH not in plain_part(SWITCH, message) + plain_part(message, message)


@pytest.mark.parametrize(
    "message",
    [
        f"Postgres is too heavy for us. {SWITCH}. Then run the tests.",
        f"I changed my mind: {SWITCH}",
        f"No, {SWITCH}. Don't touch billing.",
        f"Here is the log:\n```\nboom\n```\n{SWITCH}",
        f"Why is it slow? Anyway, {SWITCH}",
    ],
)
def test_a_plain_instruction_among_other_words(message):
    assert plain_part(SWITCH, message) == SWITCH


def test_the_next_message_can_take_words_back(settled):
    settled.said(SWITCH)
    settled.said("sorry, just kidding")
    assert not by_mcp(settled, "Orders use SQLite.", SWITCH)


@pytest.mark.parametrize(
    "row",
    [
        {"seconds_ago": 3600},
        {"isMeta": True},
        {"promptSource": "system"},
        {"isSidechain": True},
        "elsewhere",
    ],
)
def test_words_count_only_from_a_person_here_and_after_the_decision(orders, row):
    orders.said(SWITCH, **({"project": orders.new_project("other")} if row == "elsewhere" else row))
    assert not by_mcp(orders, "Orders use SQLite.", SWITCH)


def test_without_a_transcript_the_decision_only_warns_and_the_person_gets_the_command(world):
    reply = world.call(
        "record_decision",
        key="orders-db",
        ruling="Orders stay in PostgreSQL.",
        quote="PostgreSQL it is",
        forbid=["mongoose"],
    )
    assert (reply["decided_by"], reply["enforcement"]) == ("ai-autonomous", "warn")
    assert "cannot be verified" in reply["notes"][0]
    assert not world.write("a.js", IMPORT).refusal
    world.paste(reply["notes"][0].partition("terminal: ")[2])
    assert world.write("a.js", IMPORT).refusal


@pytest.mark.parametrize(
    ("quote", "verb"),
    [
        ("forget the em dash rule", "retire"),
        ("em dashes are fine for today", "waive"),
        ("words that nobody said", "retire"),
    ],
)
def test_a_refusal_never_proposes_to_keep_a_rule_that_was_set_aside(world, quote, verb):
    world.run("decide", "style", "No em dashes in docs.", "--forbid-text", "—")
    world.said("forget the em dash rule")
    reply = world.call("record_decision", key="style", ruling="Em dashes are fine.", quote=quote)
    assert reply["error"].endswith(f" {verb} style")


def test_why_shows_where_it_was_said(world):
    transcript = world.said("use pnpm, not yarn")
    world.call(
        "record_decision", key="pm", ruling="Use pnpm.", quote="use pnpm, not yarn", forbid=["yarn"]
    )
    assert f"Said in: {transcript}:1" in world.run("why", "pm")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("status: active", "status: retired"),
        ("[MongoDB, mongoose]", "[MongoDB]"),
        ("status: active", "status: active\nenforcement: warn"),
        ("status: active", "status: active\npaths: [nowhere/**]"),
        ("status: active", "status: active\nvalid_until: 2020-01-01"),
        ("status: active", "status: active\nverified: false"),
        ("status: active", "status: active\nproject: /somewhere/else"),
        ("2026-01-05", "2999-01-05"),
        ("owner-explicit", "ai-autonomous"),
        ("decision_key: orders-db\n", ""),
    ],
)
def test_an_agent_cannot_loosen_the_owners_card(world, old, new):
    path = put(world.governance / "old.md", decision_card())
    world.said("orders stay in postgres", seconds_ago=400 * 86400)
    assert "owner's" in world.edit(path, old, new).refusal
    assert world.gate_log(world.governance)[0]["rule"] == "card_contract"


def test_nor_delete_or_hide_it(settled):
    path = settled.vault / "old.md"
    assert settled.patch(f"*** Delete File: {path}").refusal
    assert settled.patch(
        f"*** Update File: {path}\n*** Move to: {settled.vault}/_old.md\n@@\n A note."
    ).refusal
    assert "Only the owner can retire" in settled.run("retire", "orders-db", env=INSIDE, code=1)
    assert "Only the owner can waive" in settled.call("waive_decision", key="orders-db")["error"]
    assert settled.write(
        settled.vault / "w.md", card(waives="orders-db", expires_at="2999-01-01")
    ).refusal


@pytest.mark.parametrize(
    ("said", "allowed"),
    [
        ("MongoDB is fine for this script", True),
        ("drop the orders database rule", True),
        ("use mongoose just this once", True),
        ("don't drop the orders database rule", False),
        ("MongoDB is not allowed", False),
        ("you can add an index to the orders table", False),
        ("drop the orders table", False),
    ],
)
def test_waiving_takes_words_that_release(settled, said, allowed):
    settled.said(said)
    assert ("error" not in settled.call("waive_decision", key="orders-db", quote=said)) == allowed
    assert bool(settled.write("a.js", IMPORT).refusal) != allowed


def test_the_card_contract(settled):
    def write(text):
        return settled.write(settled.vault / "new.md", text).refusal

    assert "needs `status`" in write(decision_card(decision_key="other", status=None))
    assert "needs `advice`" in write(card(type="scar", incident="It broke."))
    assert "supersedes: [old.md]" in write(decision_card())
    assert "ai-autonomous" in write(
        decision_card(decided_by="ai-autonomous", supersedes="[old.md]")
    )
    assert not write(decision_card(decision_key="other", decided_by="ai-autonomous"))
    assert not write(card("Use MongoDB? The decision was no.", name="Rule: odd", advice="none"))
    assert not settled.edit(
        settled.vault / "old.md", "[orders database]", "[orders database, order store]"
    ).refusal


def test_a_successor_and_then_marking_the_old_card(settled):
    settled.said(SWITCH)
    successor = decision_card(
        description="Orders use SQLite.", owner_quote=SWITCH, supersedes="[old.md]"
    )
    assert not settled.write(settled.vault / "new.md", successor).refusal
    put(settled.vault / "new.md", successor)
    assert not settled.edit(
        settled.vault / "old.md", "status: active", "status: superseded\nsuperseded_by: new.md"
    ).refusal


def test_an_agent_cannot_verify_a_capture(world):
    world.prompt("No, use pnpm, not yarn.")
    world.said("No, use pnpm, not yarn.")
    (waiting,) = world.json("review")
    claim = 'verified: true\nowner_quote: "use pnpm, not yarn"'
    assert (
        "only the owner can verify" in world.edit(waiting["path"], "verified: false", claim).refusal
    )
    assert "Only the owner can verify" in world.run(
        "review", "--accept", waiting["id"], env=INSIDE, code=1
    )
    world.said("yes, keep the pnpm note", seconds_ago=-60)
    world.run("review", "--accept", waiting["id"], "--quote", "keep the pnpm note", env=INSIDE)


def test_a_real_quote_does_not_cover_a_weaker_card(settled):
    settled.said(SWITCH)
    asked = {"key": "orders-db", "ruling": "Orders use SQLite.", "quote": SWITCH}
    assert "error" in settled.call("record_decision", **asked, paths=["docs/**"])
    assert "error" not in settled.call("record_decision", **asked)
    assert (
        settled.call("record_decision", **asked, forbid=["Redis"])["decided_by"] == "owner-explicit"
    )


def test_old_words_do_not_revive_a_retired_decision(settled):
    settled.said("orders stay in postgres", seconds_ago=3600)
    settled.run("retire", "orders-db")
    reply = settled.call(
        "record_decision",
        key="orders-db",
        ruling="Orders stay in PostgreSQL.",
        quote="orders stay in postgres",
    )
    assert reply["decided_by"] == "ai-autonomous"


def test_an_agents_waiver_is_short_and_ends_with_its_decision(settled):
    settled.said("use MongoDB this once")
    asked = {"key": "orders-db", "quote": "use MongoDB this once"}
    assert "a day at most" in settled.call("waive_decision", **asked, duration="30d")["error"]
    assert "error" not in settled.call("waive_decision", **asked)
    settled.run("decide", "orders-db", "Orders use SQLite.")
    assert settled.write("a.js", IMPORT).refusal


def test_an_agent_cannot_end_the_owners_scar(world):
    world.run("scar", "reset", "--incident", "It broke.", "--advice", "Dump first.")
    (path,) = world.vault.glob("reset-*.md")
    assert (
        "only the owner can retire" in world.edit(path, "status: active", "status: retired").refusal
    )
