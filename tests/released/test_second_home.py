"""What the second release added to a home goes on working, through its shims."""

import json
from pathlib import Path

import pytest

from epitype.base.config import Home
from epitype.vault.vaults import Vault
from released import archive
from support.session import Session, commit_all, stand_in
from support.world import HOOK_FILES, IMPORT, REPO, posix_only, put, snapshot

pytestmark = posix_only("the recorded home has sh shims and a crontab")

KEYS = """orders-db no-eval dates http-client deletes installs utility-library protect-gen schema
    tests-before-done no-ai-coauthor no-force-push ask-before-commit queue-lib"""
LOCAL = ".claude/settings.local.json"


@pytest.fixture
def old(tmp_path):
    world = archive.unpack(tmp_path, REPO, archive.SECOND)
    world.program = [str(world.home / ".epitype" / "hooks" / "epitype")]
    commit_all(world)
    yield world
    assert not (world.home / ".epitype" / "shim_outage.txt").exists()


def cards(world):
    return {name: data for name, data in snapshot(world.root).items() if name.endswith(".md")}


def test_all_that_was_stored_is_there_and_reading_changes_no_card(old):
    before = cards(old)
    listed = old.call("list_rules")
    assert {each["key"] for each in listed["rules"]} == set(KEYS.split())
    assert listed["proposed"] == ["money"]
    assert "Orders stay in PostgreSQL." in old.start().context
    assert "Canary deploys." in old.prompt("How do canary deploys go?").context
    checks = old.json("doctor", code=None)["checks"]
    assert checks and [each for each in checks if each["level"] == "FAIL"] == []
    assert cards(old) == before


def test_decided_adopted_and_shared_rules_refuse(old):
    assert "orders-db" in old.write("db.js", IMPORT).refusal
    assert "utility-library" in old.write("a.js", 'import _ from "lodash";\n').refusal
    assert "protect-gen" in old.patch("*** Add File: gen/b.ts\n+export {};").refusal
    assert "queue-lib" in old.write("a.js", 'import { Queue } from "bullmq";\n').refusal
    assert old.write("a.js", 'import pg from "pg";\n').raw == ""


def test_required_steps_and_ready_made_rules_send_a_turn_back(old):
    stand_in(old, "npm")
    session = Session(old)
    assert "docs/money.md" in session.write("db/orders.js").refusal
    session.read("docs/money.md")
    assert not session.write("db/orders.js").refusal
    session.shell("git commit --allow-empty -m 'Fix\n\nCo-Authored-By: Claude <a@example.com>'")
    reason = session.stop()
    assert all(key in reason for key in ("tests-before-done", "schema", "no-ai-coauthor"))
    session = Session(old)
    session.write("src/a.js")
    session.shell("npm test")
    assert not session.stop()


def test_the_proposal_waits_until_it_is_adopted(old):
    violation = "billing/a.js", "parseFloat(total);\n"
    assert not old.write(*violation).refusal
    assert [each["key"] for each in old.json("adopt", "--yes")["adopted"]] == ["money"]
    assert "money" in old.write(*violation).refusal


QUEUE = "a.js", 'import { Queue } from "bullmq";\n'


def test_consent_to_the_teams_rules_and_the_rest_follow_a_move(old):
    before, old.project = old.project, old.project.rename(old.root / "store")
    assert "queue-lib" in old.write(*QUEUE).refusal
    assert old.json("adopt", "--yes")["taken_back"] == [str(before)]
    assert "orders-db" in old.write("db.js", IMPORT).refusal


def test_consent_is_not_inherited_by_another_repository_at_the_path(old):
    old.git("clone", "-q", old.project.rename(old.root / "store"), old.project, cwd=old.root)
    assert "not switched on 1 team rule" in old.start().notice
    assert not old.write(*QUEUE).refusal


def test_the_log_of_the_teams_rules_is_still_read_and_then_joins_the_new_one(old):
    team = Vault(Home(str(old.home)), str(old.project / ".epitype-vault"))
    row = {"timestamp": "2026-01-05T10:00:00+00:00", "kind": "write_block", "decision": "queue-lib"}
    earlier = put(Path(team.state_dir_by_path) / "_GATE_LOG.jsonl", json.dumps(row))
    count = old.json("gates")["total_blocked"]
    assert "queue-lib" in old.run("gates") and old.write(*QUEUE).refusal
    assert old.json("gates")["total_blocked"] == count + 1 and not earlier.exists()


def test_the_pause_holds_until_it_is_ended(old):
    old.project = old.new_project("paused")
    violation = "build.js", 'import bower from "bower";\n'
    assert "paused" in old.start().notice and not old.write(*violation).refusal
    old.run("resume")
    assert "installs" in old.write(*violation).refusal


def test_native_rules_are_still_ours_to_take_out(old):
    def permissions():
        return json.loads((old.project / LOCAL).read_text())["permissions"]

    assert "Bash(git commit:*)" in permissions()["ask"]
    old.run("retire", "ask-before-commit")
    assert not permissions().get("ask") and "Bash(git push -f:*)" in permissions()["deny"]


def test_a_session_that_kept_copies_of_files_goes_on(old):
    session = {"session_id": "s2", "transcript_path": old.vault.parent / "s2.jsonl"}
    old.stop("Done.", **session)
    old.prompt("Go on.", **session)
    assert "protect-gen" in old.write("gen/api.ts", "export {};\n", **session).refusal
    assert list(old.home.glob(".epitype/sessions/*.turn-*")) == []
    assert (old.project / "gen/api.ts").read_text() == "export const version = 2;\n"
    assert "hook-error" not in old.run("doctor", "--dry-run", code=None)


def test_a_reinstall_keeps_codexs_trust_and_uninstall_leaves_only_what_is_the_users(old):
    hooks = old.home / HOOK_FILES["codex"]
    trusted = hooks.read_bytes()
    old.run("install")
    assert hooks.read_bytes() == trusted
    old.run("uninstall")
    left = {
        name: data.decode()
        for name, data in snapshot(old.home).items()
        if not name.startswith((".epitype", ".claude/projects/")) and ".bak_" not in name
    }
    assert left == archive.recorded("before_install")
    assert not any((old.project / name).exists() for name in (LOCAL, ".codex/rules/epitype.rules"))
    assert not (old.home / ".epitype/sessions").exists()
