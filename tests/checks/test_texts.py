import pytest

from support.world import decision_card, put


@pytest.mark.parametrize(
    ("typed", "line"),
    [("@ts-ignore", "// @ts-ignore"), ("# noqa", "import os  # noqa: F401"), ("—", "// a — b")],
)
def test_a_ban_that_code_could_never_break_becomes_a_text_ban(world, typed, line):
    assert "to a file" in world.run("decide", "quiet", "Mend the cause.", "--forbid", typed)
    assert world.write("a.ts", f"let a;\n{line}\n").refusal
    assert world.json("decisions")["decisions"][0]["forbidden_text"] == [typed]


def test_it_does_so_on_a_hand_written_card_too(world):
    put(world.vault / "a.md", decision_card(forbidden='["@ts-ignore", mongoose]'))
    assert world.write("a.ts", "// @ts-ignore\n").refusal
    assert not world.write("a.ts", "// no mongoose here\n").refusal


def test_only_added_text_counts(world):
    world.run("decide", "dashes", "No em dashes in docs.", "--forbid-text", "—", "--path", "*.md")
    put(world.project / "a.md", "One — two.\nThree.\n")
    assert not world.edit("a.md", "One — two.", "First — second.").refusal
    assert "a.md:2" in world.edit("a.md", "Three.", "Three — four.").refusal
    assert not world.write("a.py", "# One — two.\n").refusal


@pytest.mark.parametrize(
    ("reply", "blocked"),
    [
        ("You’re absolutely right, the cache was stale.", True),
        ('I will not say "you\'re absolutely right" again.', False),
        ("The fixture holds `you're absolutely right`.", False),
        ("The cache was stale.", False),
    ],
)
def test_a_phrase_is_banned_in_the_agents_own_prose(world, reply, blocked):
    put(
        world.vault / "a.md",
        decision_card(forbidden=None, forbidden_in_replies='["you\'re absolutely right"]'),
    )
    assert bool(world.stop(reply).refusal) is blocked
