"""A killed command loses no card."""

from support.kill import at_each_write
from support.world import ORDERS, World, card, decision_card, put


def test_a_kill_at_each_write_of_decide(tmp_path):
    def fresh(number):
        world = World(tmp_path / str(number))
        put(world.vault / "old.md", decision_card())
        return world

    rulings = set()
    for world in at_each_write(fresh, "decide", "orders-db", "Orders use SQLite."):
        (current,) = world.json("decisions")["decisions"]
        rulings.add(current["ruling"])
        assert ORDERS[1] in (world.vault / "old.md").read_text()
    assert rulings == {ORDERS[1], "Orders use SQLite."}


def test_a_kill_at_each_write_of_review(tmp_path):
    def fresh(number):
        world = World(tmp_path / str(number))
        draft = card(
            "Use pnpm, not yarn.",
            name="d",
            description="d",
            captured_at="2026-01-05",
            session_id="s",
            verified="false",
        )
        put(world.vault / "_drafts/captured_pending/20260105/draft.md", draft)
        return world

    for world in at_each_write(fresh, "review", "--accept", "draft", "--decision"):
        (kept,) = world.vault.rglob("draft.md")
        assert "Use pnpm, not yarn." in kept.read_text()
        assert len(world.json("review")) == ("verified: false" in kept.read_text())
        world.run("cards", "--strict")
