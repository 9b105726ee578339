"""`check` runs in CI, whose logs many people read."""

import json

import pytest

from support.world import fake_token, put


@pytest.mark.parametrize("source", ["db.js", "--staged"])
def test_a_secret_on_the_offending_line_is_redacted(orders, source):
    put(orders.project / "db.js", f'require("mongoose").connect(url, "{fake_token()}");\n')
    orders.git("add", "db.js")
    report = orders.run("check", source, "--json", code=1)
    (violation,) = json.loads(report)["violations"]
    assert 'require("mongoose")' in violation["excerpt"]
    assert fake_token()[4:] not in report + orders.run("check", source, code=1)


def test_a_named_file_says_why_each_mention_passes(world):
    world.run("decide", "http", "Use httpx.", "--forbid", "requests", "--path", "src/**")
    put(world.project / "src/a.py", "# no requests\nrequests = []\nimport requests\n")
    put(world.project / "tools/b.py", "import requests\n")
    report = world.json("check", "src/a.py", "tools/b.py", code=1)
    assert [(row["file"], row["line"], row["why"]) for row in report["passed"]] == [
        ("src/a.py", 1, "a comment"),
        ("src/a.py", 2, "a variable"),
        ("tools/b.py", 1, "outside the rule's paths"),
    ]
    assert [row["line"] for row in report["violations"]] == [3]
    assert "tools/b.py:1: passed: requests (http): outside" in world.run("check", "tools/b.py")
    assert world.json("check", code=1)["passed"] == []
