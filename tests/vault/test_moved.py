import shutil
import subprocess
import time
from pathlib import Path

import pytest

from epitype.adopt import adoption
from epitype.authority.record.take_back import take_back
from epitype.base.config import Config, Home
from epitype.vault import moved, vaults
from epitype.vault.vaults import Scope
from support.world import IMPORT, ORDERS, VIOLATION, card, decision_card, episode, put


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


def test_of_two_clones_only_the_one_that_was_renamed_takes_the_rules(inside):
    commit(inside)
    inside.start()
    inside.git("clone", "-q", inside.project, other := inside.root / "other")
    copy = shutil.copytree(inside.project, inside.root / "copy")
    old = move(inside)
    for folder in (other, copy):
        assert inside.json("adopt", "--yes", cwd=folder)["taken_back"] == []
        inside.run("check", cwd=folder)
    assert inside.json("adopt", "--yes")["taken_back"] == [old]
    assert inside.write("db.js", IMPORT).refusal
    assert not inside.start(cwd=other).notice


def test_declining_ends_even_a_certain_move(inside):
    move(inside)
    inside.run("check", code=1)
    adoption.carry_out(scope_of(inside), [], adoption.offer(scope_of(inside)).choices, "", None)
    assert not inside.start().notice
    inside.run("check")


@pytest.mark.parametrize("in_git", [True, False])
def test_a_move_is_named_though_an_editor_makes_the_old_folder_again(inside, in_git):
    if not in_git:
        (inside.root / "notes").mkdir()
        inside.project = inside.root / "notes"
        inside.run("decide", *ORDERS)
    old = move(inside)
    put(Path(old) / ".idea/workspace.xml", "")
    assert left_behind(inside) == [(old, in_git)]
    assert "orders-db" in inside.start().notice
    take(inside)
    assert inside.write("db.js", IMPORT).refusal


def test_rules_of_the_repository_that_took_the_old_path_are_not_taken_unasked(inside):
    old = move(inside)
    inside.run("decide", "dates", "No moment.", cwd=inside.new_project("shop"))
    assert left_behind(inside) == [(old, False)]


def test_many_deleted_projects_cost_one_run_of_git_and_then_none(inside, monkeypatch):
    commit(inside)
    for number in range(30):
        gone = shutil.copytree(inside.project, inside.root / f"gone{number}")
        put(gone / ".git/logs/HEAD", f"{'0' * 40} {number:040} A <a> 1 +0000\tcommit: x\n")
        put(inside.vault_of(gone) / "note.md", "A note.\n")
        moved.note(scope_of(inside, gone))
        vaults.remember(scope_of(inside, gone))
    for gone in inside.root.glob("gone*"):
        shutil.rmtree(gone)
    started, start = [], subprocess.Popen.__init__
    monkeypatch.setattr(
        subprocess.Popen, "__init__", lambda *a, **k: (started.append(a), start(*a, **k))[1]
    )
    assert not inside.start().notice
    assert not inside.start().notice
    assert len(started) == 1
