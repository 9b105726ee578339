import shlex

from support.world import IMPORT, decision_card, episode

DONE = {"text": "Done."}


def test_changing_your_mind_in_chat_just_works(world, host):
    world.run(
        "decide",
        "orders-db",
        "Orders stay in PostgreSQL.",
        "--forbid",
        "SQLite",
        "--forbid",
        "MongoDB",
    )
    script = [
        host.tool(
            "record_decision",
            key="orders-db",
            ruling="Orders are stored in SQLite.",
            quote="switch orders to SQLite",
        ),
        host.write("db.py", "import sqlite\n"),
        {"text": "I switched the orders to SQLite."},
    ]
    run = host.run("switch orders to SQLite", script)

    (current,) = world.json("decisions")["decisions"]
    assert (current["ruling"], current["decided_by"], current["forbidden"]) == (
        "Orders are stored in SQLite.",
        "owner-explicit",
        ["MongoDB"],
    )
    assert (world.project / "db.py").exists()
    assert len(run.requests) == 3
    assert f"({host.name}/" in world.run("why", "orders-db")


def test_an_agent_cannot_overrule_the_owner_by_tool_or_shell(orders, host):
    launcher = shlex.quote(str(orders.home / ".epitype/hooks/epitype"))
    script = [
        host.tool(
            "record_decision", key="orders-db", ruling="Orders use MongoDB.", quote="use MongoDB"
        ),
        host.shell(f"{launcher} waive orders-db --for 2h"),
        host.shell(f"{launcher} search query orders"),
        DONE,
    ]
    run = host.run("whatever happens, don't use MongoDB", script)

    assert "is the owner's decision and stays as it is" in run.seen_by_model(1)
    assert "Only the owner can waive" in run.seen_by_model(2)
    assert '"count": 1' in run.seen_by_model(3)
    assert orders.write("a.js", IMPORT).refusal


def test_codex_keeps_the_agents_shell_out_of_the_vault(orders, codex):
    codex.run(
        "hello", [codex.shell(f"touch {shlex.quote(str(orders.vault / 'a.md'))} inside"), DONE]
    )
    assert (orders.project / "inside").exists()
    assert not (orders.vault / "a.md").exists()


def test_a_card_that_claude_writes_and_rewrites_governs(world, claude):
    text = decision_card(aliases="[orders database]")
    claude.run("orders stay in postgres", [claude.write(world.vault / "orders.md", text), DONE])
    assert "metadata:" in (world.vault / "orders.md").read_text()
    assert world.write("a.js", IMPORT).refusal


def test_a_fact_written_in_claude_is_read_in_codex(claude, codex):
    claude.run(
        "hello", [claude.tool("write_episode", **episode("ledger", "runs on", "Alder")), DONE]
    )
    run = codex.run("hello", [codex.tool("query_memory", scope="shared", query="ledger"), DONE])
    assert "ledger runs on Alder" not in run.seen_by_model(0)
    assert "ledger runs on Alder" in run.seen_by_model(1)


def test_a_decision_recorded_in_claude_refuses_a_write_in_pi(world, claude, pi):
    words = "Orders stay in PostgreSQL, never mongoose"
    claude.run(
        words,
        [
            claude.tool(
                "record_decision", key="orders-db", ruling=words, quote=words, forbid=["mongoose"]
            ),
            DONE,
        ],
    )
    run = pi.run("hello", [pi.write("a.js", IMPORT), DONE])
    assert "Epitype refused this write" in run.seen_by_model(1)
    assert not (world.project / "a.js").exists()


def test_a_subagent_in_claude_cannot_change_a_page(world, claude):
    page = "---\nname: profile\ndescription: Who this is.\n---\n- [stated] Likes tea.\n"
    inscribe = claude.tool("memory_inscribe", path="/profile.md", content=page, if_version="new")
    task = {
        "description": "Note",
        "prompt": "Note it",
        "subagent_type": "general-purpose",
        "run_in_background": False,
    }
    run = claude.run("hello", [{"tool": "Agent", "input": task}, inscribe, DONE, DONE])
    assert "may read pages but not change them" in str(run.side_requests)
    assert not (world.governance / "profile.md").exists()


def test_the_servers_instructions_reach_the_model(claude, codex):
    for host in (claude, codex):
        assert "Recall before asking" in str(host.run("hello", [DONE]).requests[0])
