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
