"""The hook and `check` are one gate."""

from support.world import IMPORT, put


def staged(world):
    world.git("add", "-A")
    return [
        (row["file"], row["option"])
        for row in world.json("check", "--staged", code=None)["violations"]
    ]


def commit(world, name, text):
    put(world.project / name, text)
    world.git("add", "-A")
    world.git("commit", "-qm", "Start")


def test_a_new_folder_named_after_the_option(orders):
    commit(orders, "src/app.js", "1\n")
    assert orders.write("src/mongodb/client.js", "1\n").refusal
    put(orders.project / "src/mongodb/client.js", "1\n")
    assert staged(orders) == [("src/mongodb/client.js", "mongodb")]


def test_a_new_file_in_an_old_folder_of_that_name(orders):
    commit(orders, "src/mongodb/old.js", "1\n")
    assert not orders.write("src/mongodb/client.js", "2\n").refusal
    put(orders.project / "src/mongodb/client.js", "2\n")
    assert staged(orders) == []


def test_a_rename_to_a_rejected_name(world):
    world.run("decide", "packages", "Use pnpm.", "--forbid", "yarn")
    commit(world, "pnpm.lock", "lock\n")
    assert world.patch("*** Update File: pnpm.lock\n*** Move to: yarn.lock\n@@\n lock").refusal
    world.git("mv", "pnpm.lock", "yarn.lock")
    assert staged(world) == [("yarn.lock", "yarn")]


def test_one_removed_line_excuses_one(orders):
    commit(orders, "a.js", IMPORT + "let a = 1;\n" * 9)
    put(orders.project / "a.js", "let a = 1;\n" * 9)
    put(orders.project / "b.js", IMPORT)
    assert staged(orders) == []
    put(orders.project / "c.js", IMPORT)
    assert staged(orders) == [("c.js", "mongoose")]


def test_matches_that_are_too_many_to_judge_are_announced_and_logged(orders):
    answer = orders.write("a.js", 'log("we left mongoose");\n' * 3001 + IMPORT)
    assert not answer.refusal and "3,000 were checked" in answer.context
    assert [row["kind"] for row in orders.gate_log()] == ["write_note"]
