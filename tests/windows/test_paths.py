"""A file is the same file however its path is spelled, and only then."""

import threading

import pytest

from epitype.base import files
from support.session import Session
from support.world import IMPORT, WINDOWS, decision_card, put

windows_only = pytest.mark.skipif(not WINDOWS, reason="Windows only: drive letters")


@pytest.fixture
def guarded(inside):
    inside.run("decide", "generated", "Leave generated code alone.", "--protect", "src/gen/**")
    return inside


def folds_case(world):
    return (world.project / ".GIT").exists()


def in_git_bash(path):
    return f"/{path.drive[0].lower()}{path.as_posix()[2:]}"


def test_letter_case_counts_as_it_does_on_this_disk(guarded):
    folds = folds_case(guarded)
    assert bool(guarded.write("SRC/Gen/x.ts", "x\n").refusal) == folds
    put(guarded.project / "src/gen/x.ts", "old\n")
    assert bool(guarded.write("../SHOP/Src/GEN/X.ts", "x\n").refusal) == folds

    card = put(guarded.vault / "db.md", decision_card(decision_key="db", name="db"))
    shouted = guarded.vault.parent / "MEMORY" / "DB.MD"
    assert guarded.write(card, decision_card(status="sideways")).refusal
    assert bool(guarded.write(shouted, decision_card(status="sideways")).refusal) == folds
    assert files.as_stored(str(guarded.vault), "DB.MD") == ("db.md" if folds else "DB.MD")


@windows_only
def test_every_spelling_of_a_drive_reaches_the_gate(guarded):
    path = guarded.project / "src/gen/x.ts"
    for spelled in (in_git_bash(path), f"/cygdrive{in_git_bash(path)}", f"\\\\?\\{path}"):
        assert guarded.tool("Write", {"file_path": spelled, "content": "x\n"}).refusal, spelled
    assert guarded.patch(f"*** Add File: {in_git_bash(path)}\n+x").refusal
    write = {"file_path": "a.js", "content": IMPORT}
    assert guarded.tool("Write", write, cwd=in_git_bash(guarded.project)).refusal


@windows_only
@pytest.mark.parametrize(
    "command", ["echo x > {}/src/gen/x.ts", "cd {}/SRC && sed -i s/old/x/ gen/*.ts"]
)
def test_what_git_bash_leaves_behind_sends_the_turn_back(guarded, command):
    path = put(guarded.project / "src/gen/x.ts", "old\n")
    session, folder = Session(guarded), in_git_bash(guarded.project)
    session.imitate(command.format(folder), lambda: put(path, "x\n"), cwd=folder)
    assert "src/gen/x.ts" in session.stop()


def test_a_file_that_is_being_read_can_be_replaced(tmp_path):
    path = put(tmp_path / "state.json", "old")
    threading.Timer(0.05, path.open().close).start()
    files.write_atomic(str(path), b"new")
    assert path.read_text() == "new"
