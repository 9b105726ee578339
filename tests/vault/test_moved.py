import shutil
import time

from epitype.authority.record.take_back import take_back
from epitype.base.config import Config, Home
from epitype.vault import moved
from epitype.vault.vaults import Scope
from support.world import IMPORT, VIOLATION, card, decision_card, episode, put


def scope_of(world, project=None):
    return Scope(Config.load(Home(str(world.home))), str(project or world.project))


def left_behind(world, project=None):
    return [(each.root, each.is_certain) for each in moved.stranded(scope_of(world, project))]


def move(world, name="store"):
    old, world.project = world.project, world.project.rename(world.root / name)
    return str(old)


def take(world):
    (left,) = moved.stranded(scope_of(world))
    take_back(scope_of(world), left)
    assert left_behind(world) == []


def commit(world, message="start"):
    return world.git("commit", "--allow-empty", "-m", message)


def as_if_released(world):
    """The released version noted nothing about a repository."""
    (world.home / ".epitype" / "projects.json").unlink()


def test_a_renamed_project_takes_back_its_rules_notes_and_facts(orders):
    put(orders.vault / "MEMORY.md", "- old line\n")
    put(orders.vault / "note.md", card("The old note.", name="note"))
    orders.call("write_episode", **episode("billing", "uses", "Stripe"))
    assert orders.stop(VIOLATION).refusal
    old = move(orders)
    put(orders.vault / "MEMORY.md", "- new line\n")
    put(orders.vault / "note.md", card("The new note.", name="note"))
    assert left_behind(orders) == [(old, True)]
    take(orders)
    assert orders.write("db.js", IMPORT).refusal
    assert (orders.vault / "MEMORY.md").read_text() == "- old line\n- new line\n"
    assert len(list(orders.vault.glob("note*.md"))) == 2
    assert [row["kind"] for row in orders.gate_log()] == ["stop_block", "write_block"]
    assert "Stripe" in orders.prompt("does billing use Stripe?").context
    orders.run("doctor")


def test_a_rule_recorded_again_since_the_move_replaces_the_old_one(orders):
    move(orders)
    orders.run("decide", "orders-db", "Orders go to SQLite.", "--forbid", "MySQL")
    take(orders)
    assert [each["ruling"] for each in orders.json("decisions")["decisions"]] == [
        "Orders go to SQLite."
    ]


def test_a_new_name_that_leads_to_the_same_folder_is_taken_back_too(world):
    world.project = world.new_project("my-shop")
    world.run("decide", "orders-db", "Orders stay in PostgreSQL.", "--forbid", "mongoose")
    move(world, "my_shop")
    assert not world.write("db.js", IMPORT).refusal
    take(world)
    assert world.write("db.js", IMPORT).refusal


def test_a_fresh_clone_may_be_the_same_project_once_the_first_is_gone(orders):
    commit(orders)
    orders.start()
    orders.git("clone", "-q", orders.project, orders.root / "again")
    assert left_behind(orders, orders.root / "again") == []
    shutil.rmtree(orders.project)
    assert left_behind(orders, orders.root / "again") == [(str(orders.project), False)]


def test_another_project_never_gets_it(orders):
    commit(orders, "the template")
    orders.git("clone", "-q", orders.project, orders.root / "from-the-same-template")
    commit(orders, "the shop's own work")
    orders.start()
    shutil.rmtree(orders.project)
    assert left_behind(orders, orders.root / "from-the-same-template") == []
    assert left_behind(orders, orders.new_project("blog")) == []
    assert left_behind(orders, orders.new_project("elsewhere/shop")) == []


def test_without_marks_a_commit_in_the_old_sessions_is_proof(orders):
    orders.said(commit(orders))
    as_if_released(orders)
    old = move(orders)
    assert left_behind(orders) == [(old, True)]


def test_without_marks_or_proof_the_person_has_to_say_whose_it_is(orders):
    blog = orders.new_project("blog")
    put(orders.vault / "note.md", card(name="note"))
    as_if_released(orders)
    time.sleep(0.02)  # a tick of the file system's clock
    old = move(orders)
    assert left_behind(orders, blog) == []
    assert left_behind(orders) == [(old, False)]
    moved.disown(scope_of(orders), moved.stranded(scope_of(orders))[0])
    assert left_behind(orders) == []


def test_the_teams_rules_and_an_added_vault_follow_the_move(orders):
    put(orders.project / "notes" / "a.md", decision_card(decision_key="db", forbidden="[knex]"))
    orders.run("vaults", "--add", "notes", "--project", ".")
    orders.run("share", "orders-db")
    move(orders)
    take(orders)
    assert orders.write("db.js", IMPORT).refusal
    assert orders.write("db.js", 'import knex from "knex";\n').refusal
    assert orders.start().notice == ""


def test_session_start_the_status_and_doctor_name_what_was_left_behind(orders):
    left = orders.vault
    move(orders)
    for said in (orders.start().notice, orders.run("status"), orders.run("doctor", code=1)):
        assert str(left) in said
        assert " adopt" in said
