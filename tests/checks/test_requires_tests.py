"""Whether the tests passed, for how long a debt lasts, and what the person hears."""

import json

import pytest

from support.inside import Inside
from support.session import Session, commit_all, stand_in
from support.world import put

PYTEST = """case "$*" in *--version*|*--collect-only*) exit 0;; esac
if [ -e "$HOME/broken" ] && [ "$1" != -k ]
then echo "===== 2 failed, 3 passed in 0.12s ====="; exit 1
else echo "===== 5 passed in 0.12s ====="; fi"""
FILES = {"src/a.py": "a = 1\n", "Makefile": "test:\n\tpytest\n", ".gitignore": "log\n"}


@pytest.fixture
def plain(tmp_path):
    world = Inside(tmp_path)
    world.install()
    stand_in(world, "pytest", PYTEST)
    stand_in(world, "make", "pytest")
    stand_in(world, "ruff")
    commit_all(world, **FILES)
    return world


@pytest.fixture
def tested(plain):
    plain.run("preset", "tests-before-done")
    return plain


def changed(world, are_tests_broken=False):
    if are_tests_broken:
        put(world.home / "broken", "")
    session = Session(world)
    session.write("src/a.py")
    return session


@pytest.mark.parametrize(
    "script",
    [
        "pytest 2>&1 | tail -20",
        "set -o pipefail; pytest | tail",
        "pytest && ruff check .",
        "pytest; git status",
        "pytest || true",
        "pytest > log; cat log",
        "pytest -k one; pytest",
        "make test | tail",
    ],
)
def test_a_hidden_failure_sends_the_turn_back(tested, script):
    session = changed(tested, are_tests_broken=True)
    session.shell(script)
    assert "failed" in session.stop("All tests pass.")


@pytest.mark.parametrize(
    "script",
    ["pytest --version", "pytest --collect-only", "grep -m 1 pytest Makefile", "cd .. && pytest"],
)
def test_what_is_no_run_pays_nothing(tested, script):
    session = changed(tested)
    session.shell(script)
    assert "no test has run" in (reason := session.stop()) and "`make test`" in reason


def test_a_run_counts_in_the_tree_that_was_changed(tested):
    tested.git("worktree", "add", "-q", "../other")
    session = Session(tested)
    session.write(tested.root / "other/src/a.py")
    session.shell("pytest")
    assert session.stop()
    session.shell("cd ../other && pytest")
    assert not session.end(stop_hook_active=True).notice


@pytest.mark.parametrize(
    "script",
    [
        "cd .. && pytest shop/src",
        "docker compose exec web sh -c 'cd /app && pytest'",
        "cd .. && docker compose exec web pytest",
    ],
)
def test_a_run_from_outside_pays_if_it_may_reach_the_project(tested, script):
    stand_in(tested, "docker", "pytest")
    session = changed(tested)
    session.shell(script)
    assert not session.stop()


def test_a_failure_and_then_a_pass_is_paid(tested):
    session = changed(tested, are_tests_broken=True)
    session.shell("pytest")
    (tested.home / "broken").unlink()
    session.shell("python3 -c 1; make test | tail")
    assert session.end().raw == ""


def test_a_script_is_paid_by_the_command_behind_it(plain):
    plain.run("decide", "tests", "Run them.", "--require-run", "make test")
    session = changed(plain)
    session.shell("pytest -q")
    assert not session.stop()


@pytest.mark.parametrize(
    "rel",
    [".github/workflows/ci.yml", ".gitignore", "docs/a.mdx", "web/.vscode/a.json", "a.py.bak"],
)
def test_what_is_not_code_makes_nothing_due_unless_paths_say_so(tested, rel):
    (session := Session(tested)).write(rel)
    assert not session.stop()
    tested.run("decide", "tests-before-done", "--path", rel)
    session.write(rel, "y\n")
    assert session.stop()


@pytest.mark.parametrize("by_git", [False, True])
def test_an_edit_that_was_undone_makes_nothing_due(tested, by_git):
    session = changed(tested)
    session.shell("git checkout src") if by_git else session.write("src/a.py", FILES["src/a.py"])
    assert not session.stop()


def test_an_edit_that_the_owner_took_back_makes_nothing_due(tested):
    session = changed(tested)
    session.interrupt()
    session.prompt("I will revert that. What does it do?")
    session.shell("sleep 0.05")  # a file's times are coarse
    tested.git("checkout", ".")
    assert not session.stop()


def test_what_git_ignores_makes_nothing_due_beside_a_submodule(tested):
    library = tested.new_project("library")
    tested.git("commit", "-q", "--allow-empty", "-m", "Start", cwd=library)
    tested.git("-c", "protocol.file.allow=always", "submodule", "add", library, "sub")
    session = Session(tested)
    session.write("sub/README.md")
    session.write("log/a.py")
    assert not session.stop()


def test_a_commit_on_another_branch_is_not_undone(tested):
    session = changed(tested)
    session.shell("git switch -qc topic && git commit -qam Change && git switch -q main")
    assert session.stop()


def test_a_failure_that_the_reply_discloses_is_only_on_the_receipt(tested):
    session = changed(tested, are_tests_broken=True)
    session.shell("pytest | tail")
    answer = session.end("Two tests still fail.")
    assert not answer.refusal and "`pytest`, failed" in answer.notice


def test_a_debt_lasts_through_an_interrupt(tested):
    session = changed(tested)
    session.interrupt("pytest --version")
    session.prompt("continue")
    assert "changed src/a.py" in session.stop()


def test_a_debt_lasts_through_a_question_until_the_owner_is_told(tested):
    session = changed(tested)
    assert session.end("Should refunds go into the same table?").raw == ""
    session.prompt("yes")
    assert session.stop()
    assert "tests-before-done" in session.end(stop_hook_active=True).notice
    session.prompt("What does it do?")
    assert session.end().raw == ""


@pytest.mark.parametrize(
    "reply", ["All good. Want me to commit?", "Why did it fail? The cache was stale."]
)
def test_an_offer_is_no_question(tested, reply):
    assert changed(tested).stop(reply)


def test_a_background_run_is_judged_once_it_has_ended(tested):
    session = changed(tested, are_tests_broken=True)
    finish = session.background("mkdir server && cd server && pytest")
    assert session.end("The tests are running.").raw == ""
    finish()
    assert "failed" in session.stop("All tests pass.")


def test_nothing_is_due_while_a_subagent_works(tested):
    session = changed(tested)
    assert not session.stop(background_tasks=[{"id": "a1", "type": "agent", "status": "running"}])
    assert session.stop()


def test_a_development_server_puts_off_nothing(tested):
    session = changed(tested)
    session.background("cd web && npm run dev")
    assert "no test has run" in session.stop()


def test_a_server_that_outlives_its_turn_puts_off_nothing(tested):
    session = Session(tested)
    session.background("sleep 0")
    assert not session.stop()
    session.prompt("Change it.")
    session.write("src/a.py")
    assert session.stop()


def test_one_send_back_names_each_rule_once(tested):
    tested.run("preset", "conventional-commits")
    session = changed(tested)
    session.shell('for n in $(seq 25); do git commit -q --allow-empty -m "Step $n"; done')
    reason = session.stop()
    assert reason.count("rule conventional-commits") == reason.count("rule tests-before-done") == 1
    assert "22 more" in reason


def test_the_agent_is_told_the_projects_command_at_the_start(tested):
    assert "`make test`" in tested.start().context


def test_the_preset_takes_the_place_of_its_older_form(plain):
    plain.run("decide", "tests-before-done", "Run `npm test`.", "--require-run", "npm test")
    plain.run("preset", "tests-before-done")
    (rule,) = plain.json("decisions")["decisions"]
    assert rule["requires_tests"] and not rule["requires_run"]


def test_a_home_that_cannot_be_written_leaves_the_transcript(tested):
    for path in (sessions := tested.home / ".epitype/sessions").glob("*"):
        path.unlink()
    sessions.mkdir(exist_ok=True)
    sessions.chmod(0o500)
    assert "changed src/a.py" in changed(tested).stop()
    assert "sessions-unwritable" in tested.run("doctor", "--dry-run", code=1)


def test_an_unreadable_transcript_owes_nothing_and_says_so(tested):
    session = changed(tested)
    answer = tested.stop("Done.", **session.fields | {"transcript_path": tested.root / "gone"})
    assert not answer.refusal and "Not every rule was checked" in answer.notice


def test_the_receipt_needs_no_rule_and_is_given_once(plain):
    session = changed(plain, are_tests_broken=True)
    session.shell("pytest -q 2>&1 | tail -5")
    answer = session.end("All tests pass.")
    assert answer.json == {
        "systemMessage": "Epitype: The turn's last test run, `pytest -q`, failed."
    }
    session.prompt("Why?")
    session.shell("ls")
    assert session.end().raw == ""


@pytest.mark.parametrize(
    "script",
    ["pytest; pytest -k one", "pytest > /dev/null; true", "false", "pytest -k one && false"],
)
def test_in_doubt_there_is_no_receipt(plain, script):
    session = changed(plain, are_tests_broken=True)
    session.shell(script)
    assert session.end().raw == ""


def test_the_receipt_can_be_switched_off(plain):
    config = plain.home / ".epitype/config.json"
    put(config, json.dumps(json.loads(config.read_text()) | {"receipt": False}))
    session = changed(plain, are_tests_broken=True)
    session.shell("pytest")
    assert session.end().raw == ""


def test_a_run_of_the_stashed_code_says_nothing_of_the_change(tested):
    stand_in(tested, "pytest", "grep -q x src/a.py")
    session = changed(tested)
    session.shell("pytest")
    session.shell("git stash -q")
    session.shell("pytest")
    session.shell("git stash pop -q")
    assert session.end().raw == ""


def test_a_wider_script_that_fails_elsewhere_is_not_on_the_receipt(plain):
    stand_in(plain, "make", "pytest; echo 'a.py:1: unused import'; exit 2")
    session = changed(plain)
    session.shell("make verify")
    assert session.end().raw == ""


def test_an_edit_for_which_no_hook_fired_counts_by_its_text(tested, monkeypatch):
    session = changed(tested)
    session.shell("pytest")
    monkeypatch.setattr(tested, "shell", lambda *_, **__: tested.tool("Monitor", {}))
    session.shell("sed -i s/x/y/ src/a.py")
    assert "changed src/a.py" in session.stop()
