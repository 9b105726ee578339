"""Our hooks under the real pre-commit. They use the `epitype` on PATH, so nothing is downloaded."""

import json
import subprocess
import sys

import pytest

from support.world import IMPORT, REPO, SHIM, decision_card, posix_only, put

pytest.importorskip("pre_commit")
pytestmark = posix_only("its stand-in is a sh script")


@pytest.fixture
def repo(bare):
    source = bare.new_project("hooks")
    put(source / ".pre-commit-hooks.yaml", (REPO / ".pre-commit-hooks.yaml").read_bytes())
    bare.git("add", "-A", cwd=source)
    bare.git("commit", "-qm", "Hooks", cwd=source)
    put(bare.root / "bin/epitype", f'#!/bin/sh\nexec "{sys.executable}" "{SHIM}" "$@"\n').chmod(
        0o755
    )
    hooks = [
        {"id": name, "args": ["--vault", "rules"], "language": "system"}
        for name in ("epitype", "epitype-message")
    ]
    rev = bare.git("rev-parse", "HEAD", cwd=source).strip()
    config = {"repos": [{"repo": str(source), "rev": rev, "hooks": hooks}]}
    put(bare.project / ".pre-commit-config.yaml", json.dumps(config))
    put(bare.project / "rules/orders.md", decision_card(forbidden_in_commits="[wip]"))
    put(bare.project / "legacy.js", IMPORT)
    bare.git("add", "-A")
    bare.git("commit", "-qm", "Start")
    return bare


def pre_commit(world, *arguments, code):
    command = [sys.executable, "-m", "pre_commit", *arguments]
    done = subprocess.run(command, cwd=world.project, env=world.env, capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


def test_ci_judges_what_is_committed(repo):
    put(repo.project / "new.js", IMPORT)
    put(repo.project / "legacy.js", IMPORT + "run();\n")
    repo.git("add", "-A")
    repo.git("commit", "-qm", "Add")
    everything = pre_commit(repo, "run", "--all-files", code=1)
    assert "legacy.js:1" in everything and "new.js:1" in everything
    assert "commit message" not in everything
    assert "new.js" not in pre_commit(repo, "run", "--files", "legacy.js", code=1)
    added = pre_commit(repo, "run", "--from-ref", "HEAD~", "--to-ref", "HEAD", code=1)
    assert "new.js:1" in added and "legacy.js" not in added
    assert not pre_commit(repo, "run", "--all-files", "--hook-stage", "pre-push", code=0)


def test_a_commit_is_judged_by_what_it_adds_and_by_its_message(repo):
    def refusal(message):
        repo.git("add", "-A")
        try:
            repo.git("commit", "-qm", message)
        except subprocess.CalledProcessError as error:
            return error.stderr
        return ""

    pre_commit(repo, "install", "-t", "pre-commit", "-t", "commit-msg", code=0)
    put(repo.project / "legacy.js", IMPORT + "run();\n")
    put(repo.project / "-odd.js", "run();\n")
    told = refusal("wip")
    assert "wip" in told and told.count("Passed") == told.count("Failed") == 1
    assert refusal("Run it") == ""
    put(repo.project / "new.js", IMPORT)
    assert "new.js:1" in refusal("Add one")
