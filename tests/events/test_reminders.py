from support.world import card, put

ADVICE = "Never drop a column in the same release."


def test_a_note_arrives_once_at_a_write_in_its_paths(world):
    put(world.vault / "db.md", card(ADVICE, description="About migrations.", paths="[db/**]"))
    assert world.write("src/a.py", "x", session_id="s").raw == ""
    answer = world.write("db/1.sql", "x", session_id="s")
    assert ADVICE in answer.context and not answer.refusal
    assert world.write("db/2.sql", "x", session_id="s").raw == ""
    assert ADVICE in world.shell("echo x > db/3.sql").context


def test_a_note_or_an_unenforced_decision_arrives_at_its_command(world):
    put(world.vault / "pr.md", card(description="Link the ticket.", when_command="[gh pr create]"))
    told = world.run("decide", "tags", "Sign every tag.", "--when-command", "git tag")
    assert "it only reminds, at git tag" in told
    assert "Link the ticket." in world.shell("git push && gh pr create --fill").context
    assert "Sign every tag." in world.shell("git tag v1").context
    assert world.shell("echo gh pr create; gh pr view").raw == ""


def test_an_ended_note_is_not_given(world):
    put(world.vault / "db.md", card(ADVICE, paths="[db/**]", status="retired"))
    assert world.write("db/1.sql", "x").raw == ""
