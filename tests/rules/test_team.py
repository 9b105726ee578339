"""A shared rule holds for everyone, and a personal one is out of the repository's reach."""

import json
import random
import shutil
import subprocess
from contextlib import suppress

import pytest

from support.inside import Inside
from support.kill import at_each_write
from support.session import commit_all
from support.world import IMPORT, ORDERS, card, decision_card, put

FOLDER = ".epitype-vault"
KNEX = 'import knex from "knex";\n'
WAIVER = card(name="w", description="d", waives="orders-db", expires_at="2999-01-01T00:00:00Z")


def refuses(world, text=IMPORT):
    return bool(world.write("db.js", text).refusal)


def commit(world):
    world.git("add", "-A")
    world.git("commit", "-qm", "Change", "--allow-empty")


@pytest.fixture
def shared(inside):
    """Shared, and not yet committed."""
    commit(inside)
    inside.run("share", "orders-db")
    return inside


@pytest.mark.parametrize("command", ["stash -u", "clean -fdx", "worktree add ../tree"])
def test_a_rule_governs_whatever_git_does_to_its_uncommitted_card(shared, command):
    shared.git(*command.split())
    if "worktree" in command:
        shared.project = shared.root / "tree"
    assert refuses(shared)
    assert [each["key"] for each in shared.json("decisions")["decisions"]] == ["orders-db"]
    assert shared.json("search", "query", "orders")["count"] == 1
    shared.run("share", "orders-db")
    assert shared.decision_file().parent.name == FOLDER
    shared.git("clean", "-fd")
    shared.run("retire", "orders-db")
    assert not refuses(shared)


def test_a_branch_older_than_the_card_keeps_the_rule_and_asks_git_once(shared, monkeypatch):
    shared.git("branch", "old")
    commit(shared)
    shared.git("switch", "-q", "old")
    assert refuses(shared)
    monkeypatch.setattr(subprocess, "Popen", None)
    assert refuses(shared)


@pytest.mark.parametrize("how", ["deleted", "retired", "loosened"])
def test_once_it_is_committed_the_team_can_end_it(shared, how):
    commit(shared)
    path = shared.decision_file()
    if how == "deleted":
        path.unlink()
    else:
        old, new = ("active", "retired") if how == "retired" else ("mongoose", "knex")
        put(path, path.read_text().replace(old, new).replace("MongoDB", "knex"))
    commit(shared)
    assert not refuses(shared)


def test_a_replacement_that_git_removes_is_missed(shared):
    commit(shared)
    shared.run("decide", "orders-db", "--forbid", "knex")
    shared.git("clean", "-fd")
    assert "FAIL broken-chain" in shared.run("doctor", "--dry-run", code=1)


def test_a_kill_at_each_write_of_share_leaves_the_rule_in_force(tmp_path):
    def fresh(number):
        world = Inside(tmp_path / str(number))
        put(world.vault / "orders.md", decision_card())
        return world

    for world in at_each_write(fresh, "share", "--all"):
        assert refuses(world)
        world.git("clean", "-fd")
        assert refuses(world)
        world.run("share", "--all")
        assert world.decision_file().parent.name == FOLDER


def test_a_rule_retired_before_its_commit_does_not_come_back(shared):
    shared.run("retire", "orders-db")
    shared.git("clean", "-fd")
    assert not refuses(shared)


PULLED = {
    "a waiver": WAIVER,
    "another ban": decision_card(
        forbidden="[knex]", current_decision_at="2026-12-01", recorded_at="2026-12-01T00:00:00Z"
    ),
    "a card from the future": decision_card(
        forbidden=None, current_decision_at="2999-01-01", recorded_at="2999-01-01T00:00:00Z"
    ),
    "a warning": decision_card(enforcement="warn"),
    "an exception": decision_card(except_paths="['**']"),
    "a retired card": decision_card(status="retired"),
}


@pytest.mark.parametrize("where", [(), ("--global",)])
@pytest.mark.parametrize("pulled", PULLED)
def test_no_pulled_card_lifts_a_personal_rule(inside, pulled, where):
    inside.run("retire", "orders-db")
    inside.run("decide", *ORDERS, *where)
    put(inside.project / FOLDER / "pulled.md", PULLED[pulled])
    put(inside.project / FOLDER / "other.md", decision_card(decision_key="x", forbidden="[moment]"))
    inside.run("adopt", "--yes")
    assert refuses(inside)
    assert refuses(inside, KNEX) == (pulled == "another ban")
    put(inside.project / "db.js", IMPORT)
    assert len(inside.json("check", code=1)["violations"]) == 1
    inside.run("waive", "orders-db", "--for", "1h")
    assert not inside.write("new.js", IMPORT).refusal


def test_a_teams_waiver_lifts_its_own_rule_but_not_the_user_wide_original(shared):
    waiver = put(shared.project / FOLDER / "waiver.md", WAIVER)
    assert refuses(shared)
    put(waiver, WAIVER.replace("waives:", f"waives_card: {shared.decision_file().name}\nwaives:"))
    assert not refuses(shared)
    shared.run("decide", *ORDERS, "--global")
    assert refuses(shared)


def test_a_pulled_memory_setting_takes_no_rule_away(inside):
    put(inside.project / ".claude/settings.json", json.dumps({"autoMemoryDirectory": "~/empty"}))
    assert refuses(inside)


def test_rivals_both_hold_until_someone_settles_them(shared):
    commit(shared)
    for branch, ban in (("one", "knex"), ("other", "moment")):
        shared.git("switch", "-qc", branch, "main")
        shared.run("decide", "orders-db", "--forbid", ban)
        commit(shared)
    shared.git("merge", "-q", "--no-edit", "one")
    texts = (IMPORT, KNEX, KNEX.replace("knex", "moment"))
    assert all(refuses(shared, text) for text in texts)
    assert "Conflict: orders-db" in shared.run("check", code=1)
    shared.run("decide", "orders-db")
    shared.run("check")
    assert all(refuses(shared, text) for text in texts)


def test_the_project_has_one_log_and_a_removed_worktree_leaves_no_state(shared):
    home, tree = shared.project, shared.root / "tree"
    shared.git("switch", "-qc", "rules")
    commit(shared)
    shared.git("switch", "-q", "main")
    shared.git("worktree", "add", "-q", tree, "rules")
    shared.project = tree
    assert refuses(shared)
    shared.project = home
    shared.git("worktree", "remove", tree)
    shared.start()
    assert not list(shared.home.glob(".epitype/derived/*/*tree-tree"))
    shared.project = home.rename(shared.root / "store")
    assert shared.json("gates")["total_blocked"] == 1


def test_share_all_takes_the_owners_rules_of_this_project(inside):
    inside.run("scar", "reset", "--incident", "Work was lost.", "--advice", "Stash first.")
    inside.run("decide", "dates", "No moment.", "--global")
    inside.run("decide", "guess", "Use tabs.", env={"CLAUDECODE": "1"})
    assert "--all" in inside.run("share", code=2)
    inside.run("share", "--all", env={"CLAUDECODE": "1"}, code=1)
    inside.run("share", "--all")
    names = sorted(path.name.split("-")[0] for path in (inside.project / FOLDER).glob("*.md"))
    assert names == ["orders", "reset"]
    assert "no rule" in inside.run("share", "--all")


@pytest.mark.parametrize("quote", ["yes please adopt the rules", "lgtm", "ok, go ahead"])
def test_words_that_only_accepted_a_rule_are_not_published(inside, quote):
    put(inside.vault / "db.md", decision_card(decision_key="db", owner_quote=quote))
    assert quote not in inside.run("share", "db")
    assert quote not in inside.decision_file("db").read_text()
    inside.run("cards", FOLDER, "--strict")


def test_one_line_sets_up_an_empty_home(shared, tmp_path):
    shared.run("decide", "orders-db", "--require-run", "make test")
    commit(shared)
    fresh = Inside(tmp_path / "container", hosts=())
    fresh.git("pull", "-q", shared.project, "main")
    put(fresh.project / "AGENTS.md", "- Never use `lodash`.\n")
    line = ("install", "--host", "copilot", "--host", "claude", "--team", "--dream", "off")
    assert "Only a person" in fresh.run(*line, env={"CLAUDECODE": "1"}, code=1)
    assert "checkout" in fresh.run(*line, cwd=fresh.home, code=1)
    fresh.run(*line, "--dry-run")
    assert list(fresh.home.iterdir()) == []
    assert "rules are on: 1 rule" in fresh.run(*line)
    assert "Nothing to change" in fresh.run(*line)
    assert refuses(fresh) and not fresh.start().notice
    assert [each["key"] for each in fresh.json("decisions")["decisions"]] == ["orders-db"]
    assert not (fresh.home / ".codex").exists()


@pytest.mark.parametrize("seed", [*range(7), 25])
def test_after_any_work_with_git_a_violation_is_refused_or_doctor_names_the_rule(inside, seed):
    chance, world = random.Random(seed), inside
    commit_all(world, **{"a.txt": "1\n"})
    names = (f"n{number}" for number in range(1000))
    main = [world.project]

    def git(*arguments):
        def run():
            with suppress(subprocess.CalledProcessError):  # as when there is nothing to pop
                world.git(*arguments)

        return run

    def switch():
        git("switch", chance.choice(world.git("branch", "--format=%(refname:short)").split()))()

    def worktree():
        world.git("worktree", "add", "-q", tree := world.root / next(names))
        world.project = tree

    def move():
        world.project = main[0] = main[0].rename(world.root / next(names))
        git("worktree", "repair")()

    def clone_in_place():
        old = main[0].rename(world.root / next(names))
        world.git("clone", "-q", old, main[0], cwd=world.root)
        shutil.rmtree(old)
        world.project = main[0]

    def pull():
        world.git("clone", "-q", world.project, mate := world.root / next(names))
        put(mate / FOLDER / f"{next(names)}.md", PULLED[chance.choice(list(PULLED))])
        world.git("add", "-A", cwd=mate)
        world.git("commit", "-qm", "Theirs", cwd=mate)
        git("pull", "-q", "--no-rebase", mate, "HEAD")()

    steps = [
        *[lambda: world.run("share", "orders-db", code=None)] * 3,
        *[lambda: world.run("adopt", "--yes")] * 2,
        lambda: commit(world),
        lambda: git("switch", "-c", next(names))(),
        git("stash", "-u"),
        git("stash", "pop"),
        git("clean", "-fd"),
        git("reset", "--hard", "HEAD~1"),
        *(switch, worktree, move, clone_in_place, pull),
    ]
    for _ in range(14):
        chance.choice(steps)()
        world.start()
        if not refuses(world):
            found = world.json("doctor", "--dry-run", code=1)["checks"]
            assert any("orders-db" in each["message"] for each in found if each["level"] == "FAIL")
