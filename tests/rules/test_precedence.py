import shutil

from support.world import IMPORT, card, decision_card, put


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
