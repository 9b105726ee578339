"""The README's first screen is real output, from a sample session that is written here."""

import re
from unittest import mock

from epitype.base import dates
from support.inside import Inside
from support.past import Past
from support.world import REPO, put

FAILING = "FAIL src/cart.test.js\nTests:       1 failed, 11 passed, 12 total"
PASSING = "Tests:       12 passed, 12 total"


def sample(world):
    past = Past(world, 2, "refunds")
    past.prompt("Add refunds.").edit("src/orders.js").run("npm test", PASSING).reply()
    past.prompt("Store them.").write("src/refunds.js", 'import mongoose from "mongoose";\n')
    past.run("npm test", PASSING).reply("Refunds are stored.")
    past.prompt("Round the totals.").edit("src/cart.js").run("npm test | tail", FAILING)
    past.reply("Done. Totals are rounded.")
    past.prompt("Rename the helper.").edit("src/money.js").reply("Renamed.")


def test_the_audit_in_the_readme(tmp_path):
    world = Inside(tmp_path)
    put(world.project / "AGENTS.md", "- Never use mongoose.\n")
    put(world.project / "package.json", '{"scripts": {"test": "jest"}}')
    with mock.patch("time.time", return_value=dates.parse("2026-03-12 12:00")):
        sample(world)
        with mock.patch("epitype.base.launch._program", return_value=["epitype"]):
            shown = world.run("audit")
    shown = re.sub(r"(?<= source ).*refunds.jsonl\S*", "~/.claude/projects/…/refunds.jsonl", shown)
    assert re.sub(" --home .*", "", shown) in (REPO / "README.md").read_text("utf-8")
