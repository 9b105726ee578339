import os
import shutil
import time

import pytest

from epitype.base.config import Config, Home
from epitype.events.dispatch import respond
from epitype.hosts.base import Event
from support.session import Session, commit_all, stand_in
from support.world import put


@pytest.fixture
def tested(world):
    stand_in(world, "pytest", '[ "$1" != broken ]')
    commit_all(world, **{".gitignore": "build/\n", "src/a.py": "a = 1\n"})
    world.run("decide", "tests", "Run the tests.", "--require-run", "pytest", "--path", "src/**")
    return world


def test_a_change_owes_a_run_once_a_turn(tested):
    session = Session(tested)
    session.write("src/a.py")
    assert "changed src/a.py" in (reason := session.stop()) and "run `pytest`" in reason
    assert not session.stop(stop_hook_active=True)
    block, outcome = tested.gate_log()
    assert (block["rule"], outcome["outcome"]) == ("requires_run", "standing")
    session.prompt("What does that file do?")
    assert not session.stop()


def test_only_a_passing_run_after_the_last_change_counts(tested):
    session = Session(tested)
    session.shell("pytest")
    session.shell("sed -i s/1/2/ src/a.py")
    assert "has not run" in session.stop()
    session.prompt("Again.")
    session.write("src/a.py")
    session.shell("pytest broken")
    assert "`pytest` failed" in session.stop()
    session.prompt("Again.")
    session.write("src/a.py")
    session.shell("cd src && timeout 60 pytest -q > out.log")
    assert not session.stop()


def test_nothing_is_owed_for_other_files_or_when_the_agent_asks(tested):
    session = Session(tested)
    session.write("README.md")
    session.write("src/build/cache.py")
    assert not session.stop()
    session.prompt("Go on.")
    session.write("src/a.py")
    assert not session.stop("Should refunds go into the same table?")


def test_an_unreadable_turn_owes_nothing_and_is_recorded(tested):
    session = Session(tested)
    session.write("src/a.py")
    session.path.unlink()
    assert not session.stop()
    assert "unreadable-turn" in tested.run("doctor", "--dry-run", code=None)


def test_when_command_makes_a_step_due_only_then(tested):
    tested.run("decide", "tests", "--when-command", "git commit")
    session = Session(tested)
    session.write("src/a.py")
    assert not session.stop()
    session.prompt("Commit it.")
    session.shell("git -C . commit -qam Change")
    assert "`pytest` has not run" in session.stop()
    session.prompt("Once more.")
    session.write("src/a.py", "a = 3\n")
    session.shell("pytest")
    assert not session.stop()
    session.prompt("Commit it.")
    session.shell("git commit -qam Again")
    assert not session.stop()


def test_one_block_names_all_that_is_owed(tested):
    tested.run("decide", "specs", "Add a test.", "--require-change", "tests/**", "--path", "src/**")
    session = Session(tested)
    session.write("src/a.py")
    assert "nothing in tests/**" in (reason := session.stop()) and "`pytest`" in reason
    session.prompt("Again.")
    session.write("src/a.py")
    session.write("tests/test_a.py")
    session.shell("pytest")
    assert not session.stop()


def test_check_asks_for_a_companion_change_but_for_no_run(tested):
    tested.run("decide", "specs", "Add a test.", "--require-change", "tests/**", "--path", "src/**")
    put(tested.project / "src/a.py", "a = 2\n")
    assert [row["decision"] for row in tested.json("check", code=1)["violations"]] == ["specs"]
    tested.run("check", "src/a.py")
    put(tested.project / "tests/test_a.py", "")
    tested.run("check")


def test_a_waiver_lifts_a_step(tested):
    tested.run("waive", "tests")
    session = Session(tested)
    session.write("src/a.py")
    assert not session.stop()


@pytest.mark.parametrize("by_shell", [False, True])
def test_a_guide_is_read_before_the_first_write(world, by_shell):
    rule = ("guide", "Read the guide first.", "--require-read", "docs/guide.md", "--path", "db/**")
    assert "does not exist" in world.run("decide", *rule)
    session = Session(world)
    assert not session.write("db/0.sql").refusal
    put(world.project / "docs/guide.md", "Add, never drop.\n")
    session.shell("ls docs/guide.md")
    assert "read docs/guide.md, then write again" in session.write("db/1.sql").refusal
    assert not session.write("src/a.py").refusal
    session.shell("cd docs; head -50 guide.md") if by_shell else session.read("docs/guide.md")
    session.prompt("Go on.")
    assert not session.write("db/1.sql").refusal
    assert Session(world).write("db/2.sql").refusal


@pytest.mark.parametrize(
    ("script", "is_owed"),
    [
        ("pytest && false", False),
        ("pytest | grep FAILED", False),
        ("pytest broken && echo fine", True),
        ("echo 1 > src/try.py; pytest; rm src/try.py", False),
        ("pytest > src/out.log; rm -rf src/out.log src/.cache", False),
        ("pytest; format src/a.py", False),
        ("pytest; rm src/a.py", True),
        ("pytest; git rm -qf src/a.py && git commit -qm Gone", True),
    ],
)
def test_everyday_scripts_around_the_run(tested, script, is_owed):
    stand_in(tested, "format", 'echo >> "$1"')
    session = Session(tested)
    session.write("src/a.py")
    session.shell(script)
    assert bool(session.stop()) is is_owed


def test_a_run_that_reaches_the_transcript_late_still_counts(tested, monkeypatch):
    session = Session(tested)
    session.write("src/a.py")
    monkeypatch.setattr(Event, "await_record", lambda _: session.shell("pytest"))
    config = Config.load(Home(str(tested.home)))
    event = {**session.fields, "transcript_path": str(session.path), "cwd": str(tested.project)}
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    assert respond(config, "claude", "stop", event)[0] == ""
    assert "pytest" in session.path.read_text()


def test_a_message_drafted_in_the_git_folder_is_no_change(tested):
    tested.run("decide", "tests", "--path", "**")
    session = Session(tested)
    session.shell("echo Change > .git/draft")
    assert not session.stop()


def test_a_denied_run_does_not_count(tested):
    session = Session(tested)
    session.write("src/a.py")
    session.denied("pytest")
    assert "has not run" in session.stop()


def test_steps_are_owed_in_a_worktree_and_outside_git(tested):
    tested.git("worktree", "add", "-q", ".trees/one")
    session = Session(tested)
    session.write(".trees/one/src/a.py")
    assert "changed src/a.py" in session.stop()
    shutil.rmtree(tested.project / ".git")
    session.prompt("Again.")
    session.write("src/try.py")
    session.shell("rm src/try.py")
    assert not session.stop()
    session.prompt("Again.")
    session.write("src/a.py")
    assert "changed src/a.py" in session.stop()


def test_another_sessions_change_is_not_owed(tested):
    ours, theirs = Session(tested), Session(tested)
    ours.write("README.md")
    theirs.write("src/a.py")
    assert not ours.stop() and theirs.stop()


def test_a_commit_that_failed_or_was_made_elsewhere_owes_nothing(world):
    commit_all(world)
    world.run("decide", "ci", "Test.", "--require-run", "pytest", "--when-command", "git commit")
    session = Session(world)
    session.shell("git commit -m Nothing && git log")
    assert not session.stop()
    session.prompt("Try it in a scratch repository.")
    session.shell("git clone -q . ../try && cd ../try && git commit --dry-run || true")
    assert not session.stop()


def test_a_run_still_counts_when_the_commit_is_reworded(world):
    stand_in(world, "pytest")
    commit_all(world)
    world.run("decide", "ci", "Test.", "--require-run", "pytest", "--when-command", "git commit")
    session = Session(world)
    session.write("a.py")
    session.shell("pytest && git add -A && git commit -qm Add")
    session.prompt("Reword it.")
    session.shell("git commit -q --amend -m 'Add a'")
    assert not session.stop()


def test_a_generator_may_make_the_companion_change(world):
    stand_in(world, "changeset", "echo patch > changes/one.md")
    commit_all(world, **{"changes/old.md": ""})
    world.run("decide", "notes", "Add a changeset.", "--require-change", "changes/**")
    session = Session(world)
    session.write("a.py")
    assert "nothing in changes/**" in session.stop()
    session.shell("changeset")
    session.write("a.py")
    assert not session.stop()


def test_no_other_change_of_a_companions_time_pays_for_it(world):
    stand_in(world, "format")
    commit_all(world, **{"tests/a.py": "a\n"})
    world.git("switch", "-qc", "other")
    commit_all(world, **{"tests/a.py": "b\n"})
    world.git("switch", "-q", "main")
    os.utime(put(world.project / "tests/ahead.py", ""), (time.time() + 3600,) * 2)
    world.run("decide", "specs", "Add a test.", "--require-change", "tests/**")
    session = Session(world)
    session.write("a.py")
    session.shell("git switch -q other && format && git switch -q main")
    Session(world).write("tests/theirs.py")
    assert "nothing in tests/**" in session.stop()
