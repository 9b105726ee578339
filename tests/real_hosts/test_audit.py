"""`audit` and the outcomes, on what each host itself recorded."""

import pytest

from epitype import hosts
from support.session import commit_all

DONE = {"text": "Done."}


@pytest.mark.parametrize("host", hosts.NAMES, indirect=True)
def test_a_turn_in_a_worktree_that_is_sent_back_and_left_standing(world, host):
    commit_all(world)
    world.git("worktree", "add", "-q", tree := world.root / "topic")
    world.run("preset", "tests-before-done")
    host.run("Add refunds.", [host.shell("echo 1 > a.py"), DONE, DONE], cwd=tree)
    report = world.json("audit")
    (finding,) = report["findings"]
    assert (report["turns"], report["unread"], finding["host"]) == (1, [], host.name)
    assert finding["evidence"].startswith("changed a.py, and no test has run")
    place = finding["transcript"], "--line", str(finding["prompt_line"])
    assert "Add refunds." in world.run("source", *place)
    assert world.json("gates")["by_outcome"]["standing"] == 1
