"""A project has one identity."""

import shutil

import pytest

from epitype.base.projects import Project
from support.world import IMPORT, decision_card, put


def id_of(folder):
    return Project(str(folder)).id


@pytest.mark.parametrize("is_kept", [False, True])
def test_it_survives_a_move_is_shared_by_worktrees_and_is_never_inherited(bare, is_kept):
    bare.git("commit", "--allow-empty", "-m", "start")
    own = Project(str(bare.project)).keep_id() if is_kept else id_of(bare.project)
    bare.git("worktree", "add", "-q", bare.root / "tree")
    assert id_of(bare.root / "tree") == own
    copy = shutil.copytree(bare.project, bare.root / "copy")
    moved = bare.project.rename(bare.root / "store")
    bare.git("clone", "-q", moved, bare.project, cwd=bare.root)
    assert id_of(moved) == own
    assert len({own, id_of(copy), id_of(bare.project)}) == 3


def test_once_kept_it_survives_a_restored_disk(bare):
    own = Project(str(bare.project)).keep_id()
    shutil.copytree(bare.project.rename(bare.root / "backup"), bare.project)
    assert id_of(bare.project) == own


def test_a_repository_made_without_a_template_gets_one_too(bare):
    def new_id():
        shutil.rmtree(bare.project / ".git")
        bare.git("init", "-q", "--template=")
        return Project(str(bare.project)).keep_id()

    assert new_id() != new_id() == id_of(bare.project)


def test_consent_follows_a_move_and_another_repository_at_the_path_waits(inside):
    ban, knex = (
        decision_card(decision_key="db", forbidden="[knex]"),
        IMPORT.replace("mongoose", "knex"),
    )
    put(inside.project / ".epitype-vault/db.md", ban)
    inside.run("adopt", "--yes")
    moved = inside.project.rename(inside.root / "store")
    put(inside.new_project("shop") / ".epitype-vault/db.md", ban)
    assert not inside.write("a.js", knex).refusal
    assert "not switched on 1 team rule" in inside.start().notice
    inside.project = moved
    assert inside.write("a.js", knex).refusal
