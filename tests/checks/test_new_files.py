"""`forbidden_new_files` and `requires_text`, which agree on what a new file is."""

import pytest

from support.inside import Inside
from support.session import Session, commit_all, stand_in
from support.world import posix_only, put

HEADER = "# SPDX-License-Identifier: MIT\n"


@pytest.fixture
def shop(tmp_path):
    world = Inside(tmp_path)
    world.install()
    files = {"README.md": "One.\nTwo.\n", "old.py": "a = 1\n", ".gitignore": "build/\n"}
    commit_all(world, **files, **{"notes.txt": "Mine.\n"})
    world.run("decide", "no-md", "No new Markdown.", "--forbid-new", "*.md", "--global")
    header = "--require-text", "SPDX-License-Identifier"
    world.run("decide", "header", "Name the licence.", *header, "--path", "*.py", "--global")
    return world


def test_a_tool_may_edit_but_not_create(shop):
    assert "is a new `*.md` file" in shop.write("docs/FIX.md", "x").refusal
    assert "no-md" in shop.patch("*** Add File: FIX.md\n+x").refusal
    assert "without `SPDX-License-Identifier`" in shop.write("a.py", "a = 1\n").refusal
    for name, text in {"README.md": "x", "old.py": "x", "a.py": HEADER, "a.txt": "x"}.items():
        assert not shop.write(name, text).raw
    assert not shop.edit("README.md", "One", "1").raw
    assert not shop.patch("*** Delete File: README.md").raw


def test_a_rename_creates_nothing_unless_it_leads_into_the_glob(shop):
    assert not shop.patch("*** Update File: README.md\n*** Move to: docs/a.md\n@@\n-One.\n+1").raw
    assert not shop.patch("*** Update File: old.py\n*** Move to: new.py").raw
    assert "no-md" in shop.patch("*** Update File: notes.txt\n*** Move to: notes.md").refusal


def test_a_file_that_is_removed_and_written_anew_is_not_new(shop):
    session = Session(shop)
    session.shell("rm README.md old.py")
    assert not session.write("README.md").raw + session.write("old.py").raw + session.end().raw


def test_scratch_files_outside_the_project_and_plans_are_free(shop):
    for path in (shop.root / "tmp/body.md", shop.home / ".claude/plans/a.md", ".git/PR.md"):
        assert not shop.write(path, "x").raw
    assert not shop.write(shop.root / "tmp/try.py", "x").raw


def test_no_header_is_asked_of_an_empty_or_an_ignored_file(shop):
    assert not shop.write("pkg/__init__.py", "").raw + shop.write("build/a.py", "x").raw


def test_outside_git_too(shop):
    (folder := shop.root / "plain").mkdir()
    assert "no-md" in shop.write(folder / "a.md", "x", cwd=folder).refusal


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("cat > FIX_SUMMARY.md <<'EOF'\nFixed.\nEOF", "no-md"),
        ("mkdir d && cd d && touch a.md && git add -A && git commit -qm Add", "no-md"),
        ("cp README.md COPY.md", "no-md"),
        ("git mv notes.txt notes.md", "no-md"),
        ("tail -1 README.md > PART.md && sed -i 2d README.md", "no-md"),
        ("for n in a b; do echo x > $n.py; done", "header"),
        ("cp old.py new.py", "header"),
    ],
)
def test_by_the_shell(shop, command, rule):
    session = Session(shop)
    session.shell(command)
    said = session.stop()
    assert f"against the rule {rule}" in said and "rm " not in said


@pytest.mark.parametrize(
    "commands",
    [
        ["echo Three. >> README.md; sed -i s/1/2/ old.py"],
        ["git mv README.md INTRO.md && mv old.py new.py"],
        ["git mv README.md INTRO.md && sed -i s/One/1/ INTRO.md"],
        ["mv old.py new.py", "echo b = 2 >> new.py"],
        ["echo x > BODY.md", "rm BODY.md"],
        ["echo a = 1 > a.py", "sed -i '1i # SPDX-License-Identifier: MIT' a.py"],
        ["scaffold"],
    ],
)
def test_what_the_shell_may_do(shop, commands):
    stand_in(shop, "scaffold", "echo x > API.md; echo x > api.py")
    session = Session(shop)
    for command in commands:
        session.shell(command)
    assert not session.end().raw


def test_a_file_that_the_shell_began_and_a_tool_filled(shop):
    session = Session(shop)
    session.shell("touch a.py a.md")
    session.write("a.py", "a = 1\n")
    session.write("a.md", "Done.\n")
    said = session.stop()
    assert "rule header" in said and "rule no-md" in said


def test_check_blames_only_what_is_new(shop):
    shop.git("mv", "old.py", "moved.py")
    put(shop.project / "README.md", "Three.\n")
    shop.run("check")
    shop.run("check", "README.md")
    put(shop.project / "NEW.md", "x\n")
    assert "NEW.md" in shop.run("check", code=1) and shop.run("check", "NEW.md", code=1)


@posix_only("ln -s")
def test_a_new_symlink_is_new_but_not_what_it_leads_to(shop):
    shop.run("decide", "old", "Leave it.", "--protect", "old.py", "--forbid-text", "a = 1")
    session = Session(shop)
    session.shell("ln -s old.py link.py && ln -s README.md README")
    assert not session.end().raw
    session = Session(shop)
    session.shell("ln -s README.md INTRO.md")
    assert "INTRO.md is a new" in (refusal := session.stop()) and "README" not in refusal
