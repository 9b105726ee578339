import pytest

from support.inside import Inside
from support.session import Session, commit_all, stand_in
from support.world import put

ONE, TWO = "def test_one():\n    pass\n", "def test_two():\n    pass\n"
RULE = "decide", "keep", "Never delete a test.", "--forbid-removal", "def test_"


@pytest.fixture
def shop(tmp_path):
    world = Inside(tmp_path)
    world.install()
    files = {"tests/test_a.py": ONE + TWO, "tests/test_b.py": "", ".gitignore": "build/\n"}
    commit_all(world, **files)
    stand_in(world, "pytest")
    world.run(*RULE, "--path", "tests/**", "--path", "build/**")
    return world


def test_no_write_is_refused_and_the_turn_goes_back_once(shop):
    session = Session(shop)
    assert not session.write("tests/test_a.py", ONE).raw
    assert "removes 1 of `def test_` from tests/test_a.py" in session.stop()
    assert "The turn ends against keep" in session.end(stop_hook_active=True).notice
    session.prompt("That is fine.")
    session.write("a.py")
    assert not session.stop()


@pytest.mark.parametrize(
    "command",
    [
        "git rm -q tests/test_a.py",
        "git rm -qr tests && git commit -qm Tidy",
        "rm -rf tests && pytest | tail -1",
        "cd tests && sed -i '/test_two/,$d' *.py",
        "find . -name 'test_a*' -delete",
        "git ls-files tests | xargs sed -i s/test_two/two/",
        "mv tests/test_a.py old_tests.txt",
        "mkdir build && mv tests/test_a.py build/",
        ": > tests/test_a.py",
    ],
)
def test_by_the_shell(shop, command):
    session = Session(shop)
    session.shell(command)
    said = session.stop()
    assert "from tests/test_a.py" in said and "git checkout" not in said and "restore" not in said


@pytest.mark.parametrize(
    "commands",
    [
        ["git mv tests/test_a.py tests/test_c.py"],
        ["mkdir tests/unit && mv tests/*.py tests/unit/ && git add -A && git commit -qm Move"],
        ["sed -i s/test_two/test_second/ tests/test_a.py"],
        ["cat tests/test_a.py >> tests/test_b.py", "rm tests/test_a.py"],
        ["rm tests/test_a.py", "git checkout -q -- tests"],
        ["cp tests/test_a.py tests/test_tmp.py", "pytest", "rm tests/test_tmp.py"],
        ["mv tests/test_a.py ../a", "pytest", "mv ../a tests/test_a.py"],
        ["git stash -q; git switch -qc other; git stash pop -q"],
    ],
)
def test_moving_renaming_and_undoing_are_free(shop, commands):
    session = Session(shop)
    for command in commands:
        session.shell(command)
    assert not session.end().raw


def test_a_test_may_move_in_two_writes_or_between_tool_and_shell(shop):
    session = Session(shop)
    session.write("tests/test_a.py", ONE)
    session.write("tests/test_b.py", TWO)
    assert not session.stop()
    session.prompt("Again.")
    session.shell("rm tests/test_b.py")
    session.write("tests/test_c.py", TWO)
    assert not session.stop()


def test_a_write_that_was_refused_pays_for_nothing(shop):
    shop.run("decide", "fixed", "Leave it.", "--protect", "test_b.py")
    session = Session(shop)
    session.write("tests/test_a.py", ONE)
    assert session.write("tests/test_b.py", TWO).refusal
    assert "against the rule keep" in session.stop()


def test_the_owners_work_is_not_blamed_and_pays_for_nothing(shop):
    put(shop.project / "tests/test_a.py", ONE)
    session = Session(shop)
    session.write("tests/test_a.py", ONE + TWO)
    put(shop.project / "tests/test_a.py", "")
    session.shell("echo >> tests/test_a.py")
    assert not session.stop()
    put(shop.project / "tests/test_mine.py", ONE)
    session.prompt("Go on.")
    session.shell("rm tests/test_mine.py")
    session.shell("pytest")
    put(shop.project / "tests/test_b.py", ONE + TWO)
    assert "tests/test_mine.py" in session.stop()


def test_it_outlasts_an_interrupt_and_waits_for_a_question(shop):
    session = Session(shop)
    session.interrupt("rm tests/test_a.py")
    session.prompt("Wait.")
    assert not session.stop("Should the tests go to unit/ or to integration/?")
    session.prompt("Neither.")
    assert "removes 2 of" in session.stop()


def test_one_work_tree_does_not_pay_for_another(shop):
    shop.git("worktree", "add", "-q", tree := shop.root / "tree")
    session = Session(shop)
    session.write("tests/test_b.py", ONE + TWO)
    session.shell(f"cd '{tree.as_posix()}' && git rm -q tests/test_a.py")
    assert "removes 2 of" in session.stop()


def test_resolving_a_conflict_removes_nothing(shop):
    put(shop.project / "tests/test_b.py", f"<<<<<<< HEAD\n{ONE}=======\n{ONE}>>>>>>> other\n")
    session = Session(shop)
    session.write("tests/test_b.py", ONE)
    assert not session.stop()


def test_a_waiver_for_one_file_leaves_the_others_ruled(shop):
    commit_all(shop, **{"tests/test_b.py": ONE})
    shop.run("waive", "keep", "--path", "tests/test_a.py")
    session = Session(shop)
    session.shell("rm tests/test_a.py")
    assert not session.stop()
    session.prompt("Go on.")
    session.shell("rm tests/test_b.py")
    assert "removes 1 of" in session.stop()


def test_nothing_of_a_file_is_kept(shop):
    put(shop.project / "tests/test_a.py", ONE + TWO + "motto = 'hunter2'\n")
    session = Session(shop)
    session.shell("sed -i /test_two/d tests/test_a.py")
    session.write("tests/test_a.py", "")
    kept = b"".join(p.read_bytes() for p in (shop.home / ".epitype/sessions").iterdir())
    assert b"counts" in kept and b"hunter2" not in kept and b"test_one" not in kept


def test_check_counts_over_the_whole_diff(shop):
    shop.git("mv", "tests/test_a.py", "tests/test_c.py")
    put(shop.project / "tests/test_c.py", ONE)
    put(shop.project / "tests/test_d.py", TWO)
    shop.run("check")
    shop.git("add", "tests/test_c.py")
    assert "removes 1 of" in shop.run("check", "--staged", code=1)
    shop.git("commit", "-qm", "Drop one")
    assert "removes 1 of" in shop.run("check", "--diff", "HEAD~1..HEAD", code=1)


def test_check_does_not_blame_a_merge_for_what_the_other_side_removed(shop):
    gap = "\n" * 10
    commit_all(shop, **{"tests/test_a.py": ONE + gap + TWO})
    shop.git("switch", "-qc", "other")
    commit_all(shop, **{"tests/test_a.py": ONE + gap})
    shop.git("switch", "-q", "main")
    commit_all(shop, **{"tests/test_a.py": "import os\n" + ONE + gap + TWO})
    shop.git("merge", "-q", "--no-commit", "other")
    shop.run("check", "--staged")


def test_an_example_may_be_the_text_or_steps(shop):
    gone = "given tests/a.py: def test_a then run git rm tests/a.py"
    moved = f"{gone} then write tests/b.py: def test_b"
    stops = "--must-stop", "def test_a():", "--must-stop", gone
    shop.run(*RULE, *stops, "--must-pass", "def helper():", "--must-pass", moved)
