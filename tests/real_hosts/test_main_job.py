import json
import os

import pytest

from epitype import hosts
from support import codex_rig, pi_rig
from support.world import IMPORT, VIOLATION, card, put

RULING = "Orders stay in PostgreSQL."
DONE = {"text": "Done."}


@pytest.mark.parametrize("host", [*hosts.NAMES, "old_pi"], indirect=True)
def test_recall_write_gate_and_stop_gate(orders, host):
    put(
        orders.vault / "refunds.md",
        card(name="refund-window", description="Refunds close after 45 days."),
    )
    script = [
        host.write("bad.js", IMPORT),
        host.write("good.js", 'import pg from "pg";\n'),
        {"text": VIOLATION},
        {"text": VIOLATION},
    ]
    run = host.run("When does the refund window close?", script)

    assert RULING in run.seen_by_model(0)
    skill = "epitype/SKILL.md" if host.name == "codex" else "long-term memory (Epitype)"
    assert run.seen_by_model(0).count(skill) == 1
    assert "Refunds close after 45 days." in run.seen_by_model(0)
    assert "Recall before asking" in run.seen_by_model(0)
    assert "against the rule orders-db" in run.seen_by_model(1)
    assert not (orders.project / "bad.js").exists()
    assert (orders.project / "good.js").exists()
    assert "Epitype blocked this reply" in run.seen_by_model(3)
    assert len(run.requests) == 4
    assert [(row["kind"], row["host"]) for row in orders.gate_log()] == [
        ("write_block", host.name),
        ("stop_block", host.name),
        ("outcome", host.name),
    ]
    assert not (orders.home / ".epitype" / "outages.jsonl").exists()


def assert_recovered(request):
    assert RULING in request
    assert "Recovery map" in request
    assert request.index("Recovery map") < request.rindex("tidy the ledger")


def test_decisions_return_after_compaction_in_claude(orders, claude):
    claude.run("tidy the ledger", [DONE])
    claude.run("/compact", [{"text": "A summary."}], "--continue")
    assert_recovered(claude.run("go on", [DONE], "--continue").seen_by_model(0))


def test_decisions_return_after_compaction_in_codex(orders, codex):
    script = [{**codex.shell("true"), "tokens": 900_000}, {"text": "A summary."}, DONE]
    seen = codex.run("tidy the ledger", script).seen_by_model(-1)
    assert RULING in seen
    assert "Recovery map" in seen


def test_decisions_return_after_compaction_in_pi(orders, pi):
    commands = [
        {"type": "prompt", "message": "tidy the ledger"},
        {"type": "compact"},
        {"type": "prompt", "message": "go on"},
    ]
    assert_recovered(
        pi_rig.run_pi_rpc(pi.binary, orders.home, orders.project, commands, [DONE]).seen_by_model(
            -1
        )
    )


def test_scar_advice_arrives_after_the_command_has_run(world, host):
    world.run(
        "scar",
        "stamp",
        "--incident",
        "It wiped the cache.",
        "--advice",
        "Warm the cache again.",
        "--tool",
        "Bash",
        "--input",
        "touch stamp",
    )
    put(world.vault / "MEMORY.md", "")
    run = host.run("hello", [host.shell("touch stamp"), DONE])
    assert (world.project / "stamp").exists()
    assert "Warm the cache again." not in run.seen_by_model(0)
    assert "Warm the cache again." in run.seen_by_model(1)


def test_claudes_own_listing_passes_off_no_history_and_no_draft(orders, claude):
    orders.run("decide", "orders-db", "Orders move to SQLite.")
    orders.prompt("From now on always run the zebra check first.")
    seen = claude.run("hello", [DONE]).seen_by_model(0)
    assert seen.count(RULING) == seen.count(f"[no longer current] {RULING}") == 1
    assert "zebra" not in seen


def test_a_broken_install_does_not_stop_the_host(orders, host):
    (orders.home / ".epitype" / "hooks" / "epitype-hook").unlink()
    (orders.home / ".epitype" / "hooks" / "epitype").unlink()
    run = host.run("hello", [host.write("a.js", IMPORT), DONE])
    assert run.returncode == 0
    assert (orders.project / "a.js").exists()


@pytest.mark.parametrize("place", ["subfolder", "worktree", "long", "local-setting"])
def test_the_vault_is_the_one_that_claude_loads(world, claude, place):
    folder = world.project / "sub"
    if place == "worktree":
        world.git("commit", "--allow-empty", "-m", "start")
        world.git("worktree", "add", world.root / "tree")
        folder = world.root / "tree" / "sub"
    elif place == "long":
        folder = world.root / ("專案😀" + "x" * 120) / ("y" * 120)
    elif place == "local-setting":
        put(
            world.project / ".claude/settings.local.json",
            json.dumps({"autoMemoryDirectory": "~/elsewhere"}),
        )
    folder.mkdir(parents=True)
    put(
        world.root / world.json("vaults", cwd=folder)[0]["path"] / "MEMORY.md",
        "- the marker line\n",
    )
    assert "the marker line" in claude.run("hello", [DONE], cwd=folder).seen_by_model(0)


def test_trust_agrees_with_codex(world, codex):
    place = codex.binary, world.home, world.project
    hooks, settings = world.home / ".codex/hooks.json", world.home / ".codex/config.toml"

    def agreed():
        theirs = {
            hook["eventName"].lower(): hook["trustStatus"].upper()
            if hook["enabled"]
            else "DISABLED"
            for hook in codex_rig.list_hooks(*place)
            if "epitype" in hook["command"]
        }
        ours = {
            event.lower(): state for event, state in world.json("trust", code=None)["hooks"].items()
        }
        assert ours == theirs
        return sorted(set(ours.values()))

    assert agreed() == ["UNTRUSTED"]
    codex_rig.trust_all(*place)
    assert agreed() == ["TRUSTED"]
    world.install()
    assert "CODEX TRUST: PASS 5/5" in world.run("trust")

    data = json.loads(hooks.read_text())
    data["hooks"]["PreToolUse"][0]["hooks"][0]["timeout"] = 11
    data["hooks"]["PreCompact"].insert(0, {"hooks": [{"type": "command", "command": "true"}]})
    hooks.write_text(json.dumps(data))
    settings.write_text(settings.read_text().replace(':stop:0:0"]', ':stop:0:0"]\nenabled = false'))
    assert agreed() == ["DISABLED", "MODIFIED", "TRUSTED", "UNTRUSTED"]
    assert "CODEX TRUST: FAIL 2/5" in world.run("trust", code=1)


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_native_rules_stop_a_command_in_their_own_project(world, request, name):
    host, other = request.getfixturevalue(name), world.new_project("other")
    with (world.home / ".codex/config.toml").open("a") as settings:
        settings.writelines(
            f'\n[projects."{path}"]\ntrust_level = "trusted"\n' for path in (world.project, other)
        )
    lesson = "--incident", "It broke.", "--advice", 'Say "no" 先備份\\n.'
    world.run("scar", "here", *lesson, "--deny-command", "touch local")
    world.run("scar", "everywhere", *lesson, "--deny-command", "touch global", "--global")
    validator = {"PATH": f"{request.getfixturevalue('codex').binary.parent}:{os.environ['PATH']}"}
    world.run("native-rules", "--apply", env=validator)
    script = [host.shell("touch local"), host.shell("touch global"), host.shell("touch free"), DONE]

    def made_in(folder):
        host.run("hello", script, cwd=folder)
        return {path.name for path in folder.iterdir() if path.is_file()}

    assert made_in(world.project) == {"free"}
    assert made_in(other) == {"free", "local"}
    world.run("uninstall")
    assert made_in(world.project) == {"free", "local", "global"}
