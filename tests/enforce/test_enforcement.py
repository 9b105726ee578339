from support.session import commit_all
from support.world import IMPORT, ORDERS, decision_card, put

PUSH = ("main", "Never push to main.", "--deny-command", "git push * main")


def only(world):
    (decision,) = world.json("decisions")["decisions"]
    return decision


def test_a_rule_that_stops_nothing_is_not_called_a_block(world):
    assert "it only reminds" in world.run("decide", "generated", "Never edit generated files.")
    assert only(world)["enforcement"] == "remind"


def test_a_host_that_skips_the_hooks_is_not_claimed(world):
    assert "mongoose (Claude Code)" in world.run("decide", *ORDERS)
    world.run("decide", "db", "It is PostgreSQL.", "--alias", "database", "--forbid", "MySQL")
    status = world.run("status")
    assert status.count("The hooks do not run in Codex yet") == 1
    assert "Settled: no asking you again about database" in status
    put(world.project / ".claude/settings.json", '{"disableAllHooks": true}')
    assert "Now blocked" not in world.run("decisions")


def test_a_command_is_called_blocked_only_where_and_once_it_is(world):
    told = world.run("decide", *PUSH)
    assert "Now blocked by git's hooks, in every host: running git push * main\n" in told
    told = world.run("decide", "main", "--deny-command", "make * live")
    assert "Now blocked by the host's own rules: running make * live (Claude Code)" in told
    assert "has run, as the host has no such rule: running make * live (Codex)" in told
    assert only(world)["enforcement"] == "block"
    assert PUSH[1] in world.shell("git push -u origin main", host="codex").context
    world.run("native-rules", "--remove")
    assert "--apply`: running make * live or git push * main (Claude Code)" in world.run("status")
    assert only(world)["enforcement"] == "remind"


def test_decide_and_retire_keep_the_hosts_rules_in_step(world):
    settings = world.project / ".claude/settings.local.json"
    world.run("decide", *PUSH)
    world.run("preset", "ask-before-commit")
    assert "Bash(git commit:*)" in settings.read_text()
    world.run("retire", "main")
    assert "git push" not in settings.read_text()


def test_recording_says_how_often_a_rule_already_matches(world):
    commit_all(world, **{"a.js": IMPORT, "b.js": "// mongoose\n"})
    assert "already matches 1 place, such as a.js:1" in world.run("decide", *ORDERS)
    assert "1 of the latest commits" in world.run("preset", "conventional-commits")


def test_one_field_changes_without_the_ruling(world):
    world.run("decide", *ORDERS, "--warn", "--global", "--quote", "orders stay in postgres")
    before = only(world)
    world.run("decide", ORDERS[0], "--forbid", "DynamoDB")
    after = only(world)
    assert after["forbidden"] == ["DynamoDB", "MongoDB", "mongoose"]
    for field in ("ruling", "owner_quote", "enforcement", "user_wide", "aliases"):
        assert after[field] == before[field]
    world.run("decide", ORDERS[0], "--no-warn")
    assert only(world)["enforcement"] == "block"
    assert "Give its `ruling`" in world.run("decide", "other", "--forbid", "x", code=2)


def test_examples_are_tried_on_recording_and_by_lint(world):
    wrong = ("--must-pass", "write a.js: require('mongoose')")
    assert "stops its `must_pass` example" in world.run("decide", *ORDERS, *wrong, code=1)
    put(world.vault / "a.md", decision_card(must_stop="[import pg]", must_pass="[import pg]"))
    (finding,) = world.json("cards")["findings"]
    assert finding["code"] == "bad-example" and "must_stop" in finding["message"]
