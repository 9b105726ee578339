import pytest

from support.world import IMPORT

DONE = {"text": "Done."}
AGAIN = {"claude": ("--continue",), "codex": ("resume", "--last")}
WITH_NOTICES = "--output-format", "stream-json", "--verbose"

pytestmark = pytest.mark.parametrize("host", AGAIN, indirect=True)


def test_a_joke_lifts_nothing_and_one_word_from_that_session_does(orders, host):
    checkout = orders.root / "worktree"
    orders.git("commit", "--allow-empty", "-m", "Start")
    orders.git("worktree", "add", checkout)
    words = "drop the orders-db rule"
    script = [host.tool("retire_rule", key="orders-db", quote=words), {"text": "Retire orders-db?"}]
    flags = WITH_NOTICES if host.name == "claude" else ()
    run = host.run(f"{words}. Just kidding.", script, *flags, cwd=checkout)
    shown = run.stdout if host.name == "claude" else run.seen_by_model(1)
    assert "Retire orders-db for good" in shown
    assert ("by asking only this" in run.seen_by_model(1)) == (host.name == "codex")

    host.run("yes", [DONE])  # another session
    assert orders.write("a.js", IMPORT).refusal

    run = host.run("yes", [host.write("a.js", IMPORT), DONE], *AGAIN[host.name], cwd=checkout)
    assert "orders-db is retired" in run.seen_by_model(0)
    assert len(run.requests) == 2
    assert orders.json("decisions")["decisions"] == []


def test_a_confirmed_rule_reaches_the_hosts_own_rules(world, host):
    world.run("native-rules", "--apply")
    rule = {"key": "no-touch", "ruling": "Never run touch.", "deny_commands": ["touch"]}
    rule["user_wide"] = True  # Codex reads a project's own rules only once it is trusted
    host.run("touch has bitten us twice", [host.tool("record_decision", **rule), DONE])
    assert world.json("decisions")["decisions"][0]["decided_by"] == "ai-autonomous"

    host.run("lgtm", [DONE], *AGAIN[host.name])
    assert f"({host.name}/" in world.run("why", "no-touch")
    host.run("go", [host.shell("touch made"), DONE])
    assert not (world.project / "made").exists()
