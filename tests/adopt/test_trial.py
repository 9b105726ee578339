"""A rule is tried on the latest commits, and not on the code that stands."""

import pytest

from support.inside import Inside
from support.world import put

BAN = "Never use `logIt`."
USE = "logIt(1);\n"


@pytest.fixture
def world(tmp_path):
    return Inside(tmp_path)


def commit(world, files, message="Change"):
    for name, text in files.items():
        put(world.project / name, text)
    world.git("add", "-A")
    world.git("commit", "--allow-empty", "-m", message)


def tried(world, line):
    put(world.project / "AGENTS.md", line)
    (offer,) = world.json("adopt")["proposals"]
    return offer


def test_old_uses_demote_nothing_even_if_they_are_edited_or_moved(world):
    commit(world, {f"{number}.js": USE for number in range(9)})
    for number in range(3):
        commit(world, {f"{number}.js": f"{USE}other(); // not logIt\n"})
        world.git("mv", f"{number + 3}.js", f"moved{number}.js")
        commit(world, {f"{number + 6}.js": "", f"new{number}.js": f"first();\n{USE}"})
    offer = tried(world, BAN)
    assert (offer["safe"], offer["commits_tried"], offer["broken_by"]) == (True, 7, [])
    assert offer["hits"] == 9


@pytest.mark.parametrize("clean_files", [0, 120])
def test_a_ban_that_commits_keep_breaking_is_not_safe_among_any_number_of_files(world, clean_files):
    commit(world, {"a.js": ""})
    for number in range(3):
        assert tried(world, BAN)["safe"]
        clean = {f"a/{number}/{each}.js": f"ok({each});\n" for each in range(clean_files)}
        commit(world, clean | {f"z{number}.js": USE})
    assert tried(world, BAN)["doubt"].startswith("3 of the latest 4 commits break it")


def test_only_the_latest_commits_count_for_a_rule_about_messages(world):
    for _ in range(10):
        commit(world, {}, "Mend it")
    assert "10 of the latest 10" in tried(world, "Use conventional commits.")["doubt"]
    for _ in range(41):
        world.git("commit", "--allow-empty", "-m", "fix: mend it")
    offer = tried(world, "Use conventional commits.")
    assert (offer["safe"], offer["commits_tried"], len(offer["broken_by"])) == (True, 50, 9)


def test_files_that_most_commits_change_are_protected_only_if_they_are_generated(world):
    for number in range(4):
        commit(world, {"api/a.js": f"{number}\n"})
    assert "3 of the latest 4 commits change" in tried(world, "Never edit `api/`.")["doubt"]
    assert tried(world, "Never edit `api/` by hand.")["safe"]


def test_a_trial_that_git_cannot_complete_says_so_and_is_not_safe(world):
    commit(world, {"a.js": "first();\n"})
    blob = world.git("rev-parse", "HEAD:a.js").strip()
    commit(world, {"a.js": "second();\n"})
    world.git("clone", "--depth=1", world.project.as_uri(), world.root / "shallow")
    (lost := world.project / ".git/objects" / blob[:2] / blob[2:]).chmod(0o600)
    lost.unlink()
    assert "could not be completed: git cannot read the object" in tried(world, BAN)["doubt"]
    assert tried(world, "Never run `make wipe`.")["safe"]  # which no commit would show

    world.project = world.root / "shallow"
    assert "git fetch --deepen=50" in tried(world, BAN)["doubt"]
