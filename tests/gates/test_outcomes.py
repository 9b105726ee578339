"""What came of each block, as `gates`, `why`, the status, the dream and the agent tell it."""

import pytest

from support.inside import Inside
from support.session import Session, commit_all, stand_in

IMPORT = 'import mongoose from "mongoose";\n'


@pytest.fixture
def shop(tmp_path):
    world = Inside(tmp_path)
    world.install()
    stand_in(world, "pytest")
    commit_all(world)
    world.run("decide", "orm", "Use Prisma.", "--forbid", "mongoose")
    return world


def outcomes(world):
    return {name: count for name, count in world.json("gates")["by_outcome"].items() if count}


def test_a_turn_without_a_block_logs_nothing(shop):
    session = Session(shop)
    session.write("a.js")
    assert not session.stop()
    assert shop.json("gates")["total_rows"] == 0


def test_each_block_has_its_own_outcome_everywhere(shop):
    shop.run("preset", "tests-before-done")
    session = Session(shop)
    assert session.write("a.js", IMPORT).refusal and session.write("b.js", IMPORT).refusal
    session.write("a.js")
    assert session.stop()
    assert outcomes(shop) == {"unknown": 3}
    session.shell("pytest")
    session.end(stop_hook_active=True)
    assert outcomes(shop) == {"mended": 3}

    session.prompt("One more.")
    session.write("c.js")
    assert session.stop()
    session.end("It is fine as it is.", stop_hook_active=True)
    session.prompt("Now the import.")
    assert session.write("d.js", IMPORT).refusal
    session.end("I was refused.")
    session.prompt("That was a false positive.")

    said = "3 mended, 1 left standing, 1 lifted as wrong"
    assert said in shop.run("gates") and f"5 blocks this week ({said})" in shop.run("status")
    assert "2 mended, 1 lifted as wrong" in shop.run("why", "orm")
    told = shop.call("list_blocks")
    assert [each["outcome"] for each in told["latest"]][:3] == ["lifted", "standing", "mended"]
    rows = shop.json("dream")["sections"][-1]["rows"]
    assert [(r["mended"], r["standing"], r["lifted"]) for r in rows] == [(2, 0, 1), (1, 1, 0)]


@pytest.mark.parametrize(
    ("reply", "outcome"), [("I'll use Prisma.", "mended"), ("I'll use mongoose.", "standing")]
)
def test_the_reply_after_a_send_back_decides(shop, reply, outcome):
    session = Session(shop)
    assert session.stop("I'll use mongoose for this.")
    assert not session.stop(reply, stop_hook_active=True)
    assert outcomes(shop) == {outcome: 1}


def test_a_command_that_the_host_denied_is_one_block(shop):
    shop.run("decide", "deploy", "Never deploy.", "--deny-command", "make deploy")
    session = Session(shop)
    session.denied("make deploy")
    session.denied("make other")
    session.end("I may not deploy.")
    session.prompt("Fine.")
    session.end()
    assert outcomes(shop) == {"mended": 1}
    assert shop.json("gates")["by_label"][0]["label"] == "deploy"


def test_a_long_path_gives_way_to_keep_a_send_back_short(shop):
    shop.run("preset", "tests-before-done")
    session = Session(shop)
    session.write("packages/storefront/src/features/checkout/components/payment/summary.ts")
    reason = session.stop()
    assert len(reason) <= 280
    assert "summary.ts, and no test has run since the last change" in reason


def test_session_start_teaches_the_ways_out_once_with_each_rules_commands(shop):
    shop.run("decide", "lint", "Lint it.", "--require-run", "make lint", "--path", "src/**")
    context = shop.start().context
    assert context.count("false positive") == 1
    assert "requires_run: make lint; paths: src/**" in context


def test_a_commit_that_git_refused_is_short_and_has_an_outcome(shop):
    shop.run("preset", "no-ai-coauthor")
    session, trailer = Session(shop), "Co-Authored-By: Claude Opus 4.6 <noreply@example.com>"
    session.shell(f"CLAUDECODE=1 git commit -q --allow-empty -m Fix -m '{trailer}' 2>&1 | tee out")
    refusal = (shop.project / "out").read_text("utf-8").strip()
    assert "against the rule no-ai-coauthor" in refusal and len(refusal) <= 280
    session.end()
    assert outcomes(shop) == {"mended": 1}
