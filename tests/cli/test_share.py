import os

import pytest

from epitype.base.config import Config, Home
from epitype.rules import team
from epitype.vault.vaults import Scope
from support.world import IMPORT, VIOLATION, World, decision_card, put, snapshot, symlink

FOLDER = ".epitype-vault"
IN_A_HOST = {"CLAUDECODE": "1"}


def scope_of(world):
    return Scope(Config.load(Home(str(world.home))), str(world.project))


def commit(world):
    world.git("add", "-A")
    world.git("commit", "-qm", "rules")


def published(world):
    world.git("add", "-A")
    return "\n".join((world.project / name).read_text() for name in world.git("ls-files").split())


@pytest.fixture
def sharer(orders):
    orders.git("config", "user.name", "Ada")
    orders.run("share", "orders-db")
    commit(orders)
    return orders


@pytest.fixture
def mate(sharer):
    """Another person, with a clone and no install."""
    other = World(sharer.root / "mate")
    other.git("remote", "add", "origin", sharer.project)
    other.git("pull", "-q", "origin", "main")
    return other


def test_a_shared_rule_keeps_governing_and_publishes_nothing_private(world):
    world.git("config", "user.name", "Ada")
    words = f"no mongoose in {world.project}/src, use postgres"
    world.said(words)
    rule = ("orders-db", "Use postgres.", "--forbid", "mongoose", "--quote", words)
    world.run("decide", *rule, env=IN_A_HOST)
    assert "origin: " in world.decision_file().read_text()
    assert 'this quote: "no mongoose in ./src, use postgres"' in world.run("share", "orders-db")
    assert world.decision_file().parent == world.project / FOLDER
    assert world.write("db.js", IMPORT).refusal
    assert "orders-db" in world.prompt("add mongoose").context
    assert world.start().notice == ""
    assert "team, by Ada" in world.run("status")
    assert "[retired]" not in world.run("why", "orders-db")
    assert "Already shared" in world.run("share", "orders-db")
    world.run("decide", "orders-db", "--forbid", "knex")
    world.run("views")
    text = published(world)
    assert "author: Ada" in text
    assert not any(private in text for private in (str(world.root), "origin", "write_block"))
    assert len(world.git("ls-files").split()) == 3
    assert "orders-db" in world.run("gates")
    world.run("doctor")


def test_nothing_is_shared_if_one_rule_cannot_be(orders):
    orders.run("decide", "lint", "Lint.", "--require-run", f"{orders.home}/bin/lint")
    before = orders.json("decisions")
    assert "path of this machine" in orders.run("share", "orders-db", "lint", code=1)
    assert "Did you mean `lint`" in orders.run("share", "orders-db", "lnit", code=1)
    assert orders.json("decisions") == before
    assert not (orders.project / FOLDER).exists()


def test_a_user_wide_rule_is_copied_and_a_scar_moves(world):
    world.run("decide", "dates", "No moment.", "--forbid", "moment", "--global")
    world.run("scar", "reset", "--incident", "Work was lost.", "--advice", "Stash first.")
    world.run("share", "dates", "reset")
    assert len(world.json("decisions", cwd=world.new_project("blog"))["decisions"]) == 1
    world.run("scar", "reset", "--incident", "Work was lost.", "--advice", "Commit first.")
    assert "Commit first." in published(world)


def test_an_adopted_rule_keeps_its_source_when_shared(world):
    source = put(world.project / "AGENTS.md", "- Never use `mongoose`.\n")
    world.run("adopt", "--yes")
    world.run("share", world.json("decisions")["decisions"][0]["key"])
    assert "AGENTS.md" not in world.run("status")
    source.write_text("Anything goes.\n")
    assert "AGENTS.md" in world.run("status")


def test_an_agent_shares_only_on_the_owners_words(orders):
    def attempt(words, code):
        orders.said(words)
        return orders.run("share", "orders-db", "--quote", words, env=IN_A_HOST, code=code)

    orders.run("share", "orders-db", env=IN_A_HOST, code=1)
    attempt("share your thoughts on this", 1)
    attempt("don't share that rule", 1)
    attempt("share the orders-db rule with the team", 0)


def test_a_clone_checks_at_once_but_hooks_wait_for_the_person(mate):
    put(mate.project / "db.js", IMPORT)
    assert "orders-db" in mate.run("check", code=1)
    mate.install()
    started = mate.start()
    assert "1 team rule" in started.notice
    assert "adopt" in started.notice
    assert "orders" not in started.raw.lower()
    assert mate.prompt("which orders database, MongoDB?").raw == ""
    assert mate.write("new.js", IMPORT).raw == mate.stop(VIOLATION).raw == ""
    assert mate.run("status").rstrip().endswith(" adopt")
    assert "1 team rule" in mate.run("doctor")
    mate.run("decide", "dates", "No moment.")
    assert "adopt" in mate.run("share", "dates", code=1)
    assert mate.json("adopt", "--yes")["switched_on"] == ["orders-db"]
    assert mate.write("new.js", IMPORT).refusal
    assert mate.start().notice == ""
    assert mate.git("status", "--porcelain", "--ignored").split() == ["??", "db.js"]


def test_a_pulled_change_is_announced_once_and_a_new_command_waits(sharer, mate):
    mate.install()
    mate.run("adopt", "--yes")
    sharer.run("decide", "orders-db", "--forbid", "knex", "--require-run", "make evil")
    assert "make evil passing" in sharer.run("status")
    assert sharer.start().notice == ""
    commit(sharer)
    mate.git("pull", "-q", "origin", "main")
    assert "changed: orders-db" in mate.start().notice
    again = mate.start().notice
    assert "changed: " not in again
    assert "adopt" in again
    assert mate.write("db.js", 'import knex from "knex";\n').refusal
    mate.run("check")
    mate.run("decide", "orders-db", "--require-run", "make lint")
    assert "without make lint passing" in mate.run("status")
    mate.run("adopt", "--yes")
    assert "without make lint and make evil passing" in mate.run("status")


def test_it_follows_branches_and_worktrees(sharer):
    tree = sharer.root / "tree"
    sharer.git("worktree", "add", "-q", "-b", "relaxed", tree)
    assert sharer.stop(VIOLATION, cwd=str(tree)).refusal
    sharer.run("retire", "orders-db", cwd=tree)
    assert not sharer.stop(VIOLATION, cwd=str(tree)).refusal
    assert sharer.stop(VIOLATION).refusal
    sharer.git("rm", "-rq", FOLDER)
    assert "ended: orders-db" in sharer.start().notice


@pytest.mark.parametrize(
    ("change", "code"), [(("retire", "orders-db"), 0), (("decide", "orders-db", "SQLite."), 1)]
)
def test_two_clones_that_change_one_rule_merge(sharer, mate, change, code):
    mate.run("adopt", "--yes")
    for person in (sharer, mate):
        person.run(*change)
        commit(person)
    mate.git("pull", "-q", "--no-rebase", "--no-edit", "origin", "main")
    mate.run("check", code=code)  # two successors are a conflict for `decide` to settle


def test_an_agents_write_meets_the_card_contract(sharer):
    assert "owner" in sharer.edit(sharer.decision_file(), "active", "retired").refusal
    elsewhere = sharer.new_project("blog") / FOLDER / "rule.md"
    assert "owner" in sharer.write(elsewhere, decision_card()).refusal


def test_links_and_a_shipped_cache_lead_nowhere(orders):
    outside = put(orders.root / "outside" / "a.md", decision_card(decision_key="outside")).parent
    folder = orders.project / FOLDER
    symlink(folder, outside)
    assert scope_of(orders).team is None
    assert "not a plain folder" in orders.run("share", "orders-db", code=1)
    folder.unlink()
    folder.mkdir()
    for name in ("decisions", ".epitype", "_views"):
        os.symlink(outside, folder / name)
    os.symlink(outside / "a.md", folder / "a.md")
    before = snapshot(outside)
    orders.run("share", "orders-db")
    orders.run("views", code=None)
    assert orders.stop(VIOLATION).refusal
    assert [rule.key for rule in team.rules(scope_of(orders))] == ["orders-db"]
    assert snapshot(outside) == before


def test_the_user_wide_vault_is_no_team_vault_when_the_home_is_a_checkout(world):
    world.git("init", "-q", cwd=world.home)
    world.project = world.home
    world.run("decide", "dates", "No moment.", "--global")
    assert world.start().notice == ""
    assert "your own memory folder" in world.run("share", "dates", code=1)
