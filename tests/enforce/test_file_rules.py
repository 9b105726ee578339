"""`deny_reads` and `ask_edits` as the hosts' own rules. tests/real_hosts/ shows that they hold."""

import json

import pytest

from epitype import hosts
from epitype.base import globs
from support.inside import Inside
from support.world import decision_card, posix_only, put, snapshot


@pytest.fixture
def shop(tmp_path):
    world = Inside(tmp_path, hosts=hosts.NAMES)
    world.install()
    return world


def in_claude(folder, name="settings.local.json"):
    path = folder / ".claude" / name
    return json.loads(path.read_text("utf-8")).get("permissions", {}) if path.exists() else {}


def in_opencode(world, key):
    stored = (world.home / ".config/opencode/epitype-rules").glob("*.json")
    return [form for path in stored for form in json.loads(path.read_text("utf-8")).get(key, ())]


def test_they_follow_the_rule_and_leave_the_persons_own_alone(shop):
    own = {"permissions": {"deny": ["Read(mine)"]}}
    put(shop.project / ".claude/settings.local.json", json.dumps(own))
    codex = snapshot(shop.home / ".codex")
    said = shop.run("decide", "care", "Take care.", "--deny-read", ".env", "--ask-edit", "db/a.sql")
    found = in_claude(shop.project)
    assert found["deny"][:2] == ["Read(mine)", "Read(.env)"] and "Edit(/db/a.sql)" in found["ask"]
    assert "own rules: reading .env (Claude Code, OpenCode)" in said
    assert "as the host has no such rule: reading .env (Codex, Pi, Copilot CLI)" in said
    assert snapshot(shop.home / ".codex") == codex and not (shop.project / ".codex").exists()
    shop.run("retire", "care")
    assert in_claude(shop.project) == own["permissions"] and not in_opencode(shop, "deny_read")


def test_a_user_wide_rule_counts_from_each_project(shop):
    flags = "--deny-read", "*.{pem,key}", "--deny-read", "config/prod", "--deny-read", "/vault"
    said = shop.run("decide", "keys", "Keep out.", *flags, "--global")
    denied = in_claude(shop.home, "settings.json")["deny"]
    assert denied == ["Read(*.pem)", "Read(*.key)", "Read(config/prod)"]
    assert "no such rule: reading /vault (Claude Code)" in said


@pytest.mark.parametrize(
    "condition", [("--except-path", ".env.example"), ("--when-branch", "main")]
)
def test_a_host_gets_no_rule_whose_condition_it_cannot_see(shop, condition):
    said = shop.run("decide", "env", "Keep out.", "--deny-read", ".env*", *condition)
    assert "Only a reminder, as no host's rule sees" in said and "Now blocked" not in said
    assert not in_claude(shop.project) and not in_opencode(shop, "deny_read")
    assert "Keep out." in shop.shell("cat .env.local").context


PATHS = "a a/b x/a x/a/b ab a.sql db/a.sql db/x/a.sql x/db/a.sql .env .env.x x/.env.x x.env".split()


@pytest.mark.parametrize(
    "glob", ["a", "/a", "a/", "*.sql", "db/**/*.sql", "db/**", ".env*", "**/db"]
)
def test_opencodes_patterns_match_the_same_files(shop, glob):
    shop.run("decide", "care", "Take care.", "--ask-edit", glob)
    forms = in_opencode(shop, "ask_edit")
    theirs = [rel for rel in PATHS if any(globs.fits(form, rel) for form in forms)]
    assert theirs == [rel for rel in PATHS if globs.matches_any([glob], rel)] != []


def test_opencode_gets_no_glob_that_it_would_widen(shop):
    said = shop.run("decide", "care", "Take care.", "--ask-edit", "db/*.sql")
    assert not in_opencode(shop, "ask_edit") and "without asking (Claude Code)" in said


def test_our_hooks_only_remind(shop):
    shop.run("decide", "care", "Take care.", "--deny-read", ".env", "--ask-edit", "db/")
    edits = shop.write("db/a.sql", "x"), shop.patch("*** Add File: db/a.sql\n+x")
    for answer in (*edits, shop.shell("head -1 <web/.env", host="codex")):
        assert "Take care." in answer.context and not answer.refusal
    assert not shop.shell("cat db/a.sql .env.example; echo A=1 >> .env").raw


@pytest.mark.parametrize(
    ("field", "flag", "bad"),
    [
        ("deny_reads", "--deny-read", "~/.ssh"),
        ("ask_edits", "--ask-edit", "db/[a"),
        ("forbidden_new_files", "--forbid-new", "!README.md"),
        ("forbidden_removals", "--forbid-removal", "(a|b"),
        ("requires_change", "--require-change", "tests/test_{stem}.py"),
        ("requires_text", "--require-text", "a*|"),
        ("requires_in_commits", "--require-in-commits", "(?P<a"),
    ],
)
def test_a_bad_value_is_refused_or_linted_and_the_rest_governs(shop, field, flag, bad):
    assert bad in shop.run("decide", "care", "Take care.", flag, bad, code=1)
    put(shop.vault / "a.md", decision_card(**{field: json.dumps([bad])}))
    assert bad in shop.run("cards", code=None)
    assert shop.write("a.js", "import m from 'mongoose'").refusal


@posix_only("a path that starts with a slash")
def test_a_path_outside_the_checkout_is_said_to_stop_nothing(shop):
    said = shop.run("decide", "care", "Take care.", "--deny-read", shop.home / ".aws/config")
    assert "stops nothing: paths start at" in said
    assert "paths start" not in shop.run("decide", "db", "Ask.", "--ask-edit", "/db/schema.sql")
