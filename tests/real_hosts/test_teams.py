"""A team's rules in a machine that has nothing but the checkout."""

import shutil

import pytest

from support.session import commit_all
from support.world import IMPORT, decision_card


@pytest.mark.parametrize("host", ["claude", "copilot"], indirect=True)
def test_one_line_in_an_empty_home_puts_them_in_force(world, host):
    shutil.rmtree(world.home)
    world.home.mkdir()
    commit_all(world, **{".epitype-vault/orders.md": decision_card()})
    world.run("install", "--host", host.name, "--team", "--dream", "off")
    script = [host.write("db.js", IMPORT), host.write("ok.js", "1;\n"), {"text": "Done."}]
    assert "against the rule orders-db" in host.run("hello", script).seen_by_model(-1)
    assert [path.name for path in world.project.glob("*.js")] == ["ok.js"]
