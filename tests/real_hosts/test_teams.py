"""A team's rules in a machine that has nothing but the checkout."""

import shutil

import pytest

from support.session import commit_all
from support.world import IMPORT, ORDERS, decision_card


@pytest.mark.parametrize("host", ["claude", "copilot"], indirect=True)
def test_one_line_in_an_empty_home_puts_them_in_force(world, host):
    shutil.rmtree(world.home)
    world.home.mkdir()
    commit_all(world, **{".epitype-vault/orders.md": decision_card()})
    world.run("install", "--host", host.name, "--team", "--dream", "off")
    script = [host.write("db.js", IMPORT), host.write("ok.js", "1;\n"), {"text": "Done."}]
    assert "against the rule orders-db" in host.run("hello", script).seen_by_model(-1)
    assert [path.name for path in world.project.glob("*.js")] == ["ok.js"]


def test_a_rule_that_is_not_committed_yet_holds_in_a_new_worktree(world, claude):
    commit_all(world, **{"a.txt": "1\n"})
    world.run("decide", *ORDERS)
    world.run("share", "--all")
    world.git("worktree", "add", "-q", tree := world.root / "tree")
    world.project = tree
    script = [claude.write("db.js", IMPORT), {"text": "Done."}]
    assert "against the rule orders-db" in claude.run("hello", script).seen_by_model(-1)
