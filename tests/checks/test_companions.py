import pytest

from support.inside import Inside
from support.repository import AGENT, REFUSED, Repository
from support.session import Session, commit_all
from support.world import put

RULE = "decide", "twin", "Each module has its test."


@pytest.fixture
def shop(tmp_path):
    world = Inside(tmp_path)
    world.install()
    commit_all(world, **{"src/old.py": "1\n"})
    return world


@pytest.mark.parametrize(
    ("glob", "changed", "is_kept"),
    [
        ("tests/test_{name}.py", "src/a.py tests/test_a.py", True),
        ("tests/test_{name}.py", "src/a.py tests/test_b.py", False),
        ("tests/test_{name}.py", "src/a.py src/b.py tests/test_b.py", False),
        ("tests/test_{name}.py", "tests/test_a.py README.md", True),
        ("tests/{dir}/test_{name}.py", "p/q/a.py tests/p/q/test_a.py b.py tests/test_b.py", True),
        ("{dir}/{name}.test.{ts,tsx}", "ui/[id].tsx ui/[id].test.tsx", True),
        ("{dir}/{name}.test.{ts,tsx}", "ui/a.b.ts ui/a.b.test.ts ui/{c}.ts ui/{c}.test.ts", True),
        ("{dir}/{name}.test.{ts,tsx}", "a.ts ui/a.test.ts", False),
        ("{dir}/CHANGELOG.md", "p/a.py p/CHANGELOG.md", True),
        ("{dir}/CHANGELOG.md", "p/a.py q/a.py p/CHANGELOG.md", False),
        ("{dir}/index.ts", "p/a.ts p/index.ts q/index.ts", True),
        ("{name,dir}/**", "src/a.py dir/b.py", True),
        ("{name,dir}/**", "src/a.py a/b.py", False),
    ],
)
def test_each_changed_file_needs_its_own(shop, glob, changed, is_kept):
    steps = " then ".join(f"write {rel}" for rel in changed.split())
    shop.run(*RULE, "--require-change", glob, "--must-pass" if is_kept else "--must-stop", steps)


def test_the_turn_hears_which_are_missing_and_a_removed_file_needs_none(shop):
    shop.run(*RULE, "--require-change", "tests/test_{name}.py", "--path", "src/**")
    session = Session(shop)
    session.write("src/a.py")
    session.shell("echo 1 > src/b.py; git rm -q src/old.py")
    session.write("tests/test_a.py")
    said = session.stop()
    assert "changed src/b.py, but nothing in tests/test_b.py" in said
    assert "test_a" not in said and "test_old" not in said
    assert "tests/test_b.py" in shop.run("check", code=1)
    put(shop.project / "tests/test_b.py", "1\n")
    shop.run("check")


def test_removing_the_companion_of_a_file_that_stays_does_not_pay(shop):
    commit_all(shop, **{"tests/test_a.py": "1\n"})
    shop.run(*RULE, "--require-change", "tests/test_{name}.py", "--path", "src/**")
    session = Session(shop)
    session.write("src/a.py")
    session.shell("git rm -q tests/test_a.py")
    assert "nothing in tests/test_a.py" in session.stop()
    assert "tests/test_a.py" in shop.run("check", code=1)


def test_at_a_push(tmp_path):
    repo = Repository(tmp_path)
    put(repo.project / "old.py", "1\n")
    push = "git add -A && git commit -qm Work && git push origin main"
    repo.person(push)
    repo.run(*RULE, "--require-change", "test_{name}.py", "--when-command", "git push")
    said = repo.person(f"git rm -q old.py && echo 2 > a.py && {push}", env=AGENT)[1]
    assert REFUSED in said and "test_a.py" in said and "test_old" not in said
    assert REFUSED not in repo.person(f"echo 3 > test_a.py && {push}", env=AGENT)[1]
