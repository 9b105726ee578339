"""What belongs to the user survives the installer."""

import json
import sys

import pytest

from support.world import SHIM, World, posix_only, put, snapshot

BACKUP_JOB = "0 1 * * * back-up-the-shop\n"
OWN_FILES = [
    ".claude/skills/epitype/SKILL.md",
    ".codex/skills/epitype/SKILL.md",
    ".codex/rules/epitype.rules",
    ".pi/agent/extensions/epitype.js",
]

# Runs the command as if an editor saved a file after the plan was made: at its first write.
SAVE_MEANWHILE = """
import os, pathlib, runpy, sys

path, text, *sys.argv = sys.argv[1:]
unsaved = [text]

def save(event, arguments):
    if unsaved and event == "os.rename" and str(arguments[1]).startswith(os.environ["HOME"]):
        pathlib.Path(path).write_text(unsaved.pop())

sys.addaudithook(save)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def make_crontab_unreadable(world, complaint):
    """It can still be written, which would replace every job."""
    put(
        world.root / "bin" / "crontab",
        f'#!/bin/sh\n[ "$1" = - ] && exec cat > "{world.crontab}"\n'
        f'printf "{complaint}" >&2\nexit 1\n',
    )


@pytest.mark.parametrize("complaint", ["cannot read the spool: Permission denied", ""])
@posix_only("crontab")
def test_a_crontab_that_cannot_be_read_is_not_overwritten(bare, complaint):
    put(bare.crontab, BACKUP_JOB)
    make_crontab_unreadable(bare, complaint)
    output = bare.run("install", "--dream", "nightly", code=1)
    assert bare.crontab.read_text() == BACKUP_JOB
    assert "crontab -l" in output and complaint in output
    assert snapshot(bare.home) == {}


def test_a_foreign_file_with_one_of_our_names_is_neither_overwritten_nor_removed(tmp_path):
    world = World(tmp_path, hosts=("claude", "codex", "pi"))
    theirs = [put(world.home / name, "# Made by hand.\n") for name in OWN_FILES]
    output = world.install()
    world.run(
        "decide", "pushes", "Never force a push.", "--deny-command", "git push -f", "--global"
    )
    output += world.run("native-rules", "--apply")
    for path in theirs:
        assert path.read_text() == "# Made by hand.\n"
        assert f"{path} is not Epitype's" in output
    world.run("native-rules", "--remove")
    world.run("uninstall")
    assert [path.read_text() for path in theirs] == ["# Made by hand.\n"] * len(theirs)


@pytest.mark.parametrize("existed", [True, False])
def test_a_file_saved_after_the_plan_was_made_is_kept_and_the_rest_rolled_back(bare, existed):
    hooks = bare.home / ".codex" / "hooks.json"
    if existed:
        put(hooks, "{}")
    saved = json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "chime"}]}]}})
    bare.program = [sys.executable, "-c", SAVE_MEANWHILE, str(hooks), saved, str(SHIM)]
    output = bare.run("install", "--dream", "off", code=1)
    assert f"{hooks} changed meanwhile" in output
    left = {name: data for name, data in snapshot(bare.home).items() if ".bak_" not in name}
    assert left == {".codex/hooks.json": saved.encode()}
