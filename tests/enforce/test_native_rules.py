import json

import pytest

from epitype.base.config import Config, Home
from epitype.enforce import levels, native_rules
from epitype.enforce.levels import Standing
from epitype.rules.rulebook import Rulebook
from epitype.vault.vaults import Scope
from released import archive
from support.world import REPO, World, decision_card, posix_only, put, snapshot

LOCAL = ".claude/settings.local.json"
RULES = ".codex/rules/epitype.rules"


@pytest.fixture(autouse=True)
def no_host_on_path(monkeypatch):
    monkeypatch.setenv("PATH", "")


def scope_of(world):
    return Scope(Config.load(Home(str(world.home))), str(world.project))


def rule(vault, key, **fields):
    lists = {field: json.dumps(patterns) for field, patterns in fields.items()}
    return put(vault / f"{key}.md", decision_card(decision_key=key, forbidden=None, **lists))


def permissions(world):
    path = world.project / LOCAL
    return json.loads(path.read_text()).get("permissions") if path.exists() else None


def drift(world):
    checks = world.json("doctor", "--dry-run", code=None)["checks"]
    kinds = ("native-rules-missing", "native-rules-stale")
    return {(each["level"], each["code"]) for each in checks if each["code"] in kinds}


@posix_only("its stand-in is a sh script")
def test_rules_are_added_beside_the_users_own_and_taken_back(world):
    rule(world.vault, "pm", deny_commands=["yarn"])
    printed = world.run("native-rules")
    assert all(part in printed for part in ("Bash(yarn:*)", 'pattern=["yarn"]', "does not trust"))
    put(world.root / "bin/codex", "#!/bin/sh\necho bad syntax >&2; exit 1\n").chmod(0o755)
    assert "nothing was written" in world.run("native-rules", "--apply", code=1)
    (world.root / "bin/codex").unlink()
    theirs = '{"permissions": {"deny": ["Bash(rm:*)"]}}'
    local = put(world.project / LOCAL, theirs)
    world.run("native-rules", "--apply")
    assert permissions(world) == {"deny": ["Bash(rm:*)", "Bash(yarn:*)", "PowerShell(yarn:*)"]}
    assert "yarn" not in (world.home / ".claude/settings.json").read_text()
    assert list(snapshot(world.home / ".epitype/backups").values()) == [theirs.encode()]
    world.run("native-rules", "--remove")
    assert local.read_text() == theirs and not (world.project / RULES).exists()

    world.run("native-rules", "--apply")
    local.write_text(local.read_text().replace("(rm", "(dd"))
    world.run("uninstall")
    assert list(snapshot(local.parent)) == [local.name] and "yarn" not in local.read_text()


def test_each_host_gets_what_it_can_express_and_nothing_wider(tmp_path):
    world = World(tmp_path, hosts=("claude", "codex", "pi"))
    world.install()
    deny = ["git push * main", "git commit *--no-verify*", "make reset"]
    rule(world.vault, "git", deny_commands=deny, ask_commands=["npm publish"])

    def standing():
        scope = scope_of(world)
        found = levels.standing(scope, Rulebook.load(scope).decisions["git"], "deny_commands")
        return {title: each[:3] for title, each in found.items()}

    assert standing()["Claude Code"] == ([], deny, [])
    output = world.run("native-rules", "--apply")
    forms = [
        *("git push * main", "git push * main *", "git -* push * main", "git -* push * main *"),
        *("git commit *--no-verify*", "git -* commit *--no-verify*", "make reset:*"),
    ]
    assert permissions(world) == {
        "deny": [f"{tool}({form})" for tool in ("Bash", "PowerShell") for form in forms],
        "ask": ["Bash(npm publish:*)", "PowerShell(npm publish:*)"],
    }
    why = 'justification="git: Orders stay in PostgreSQL.")'
    assert (world.project / RULES).read_text().splitlines()[1:] == [
        f'prefix_rule(pattern=["make", "reset"], decision="forbidden", {why}',
        f'prefix_rule(pattern=["npm", "publish"], decision="prompt", {why}',
    ]
    assert "Codex cannot express `git push * main`, `git commit *--no-verify*` here" in output
    assert "Pi cannot express" in output
    assert standing() == {
        "Claude Code": (deny, [], []),
        "Codex": (deny[2:], [], deny[:2]),
        "Pi": ([], [], deny),
    }


def test_a_broken_settings_file_is_an_obstacle_and_no_exception(world):
    rule(world.vault, "pm", deny_commands=["yarn"])
    world.run("native-rules", "--apply")
    put(world.project / LOCAL, "{")
    scope = scope_of(world)
    found = levels.standing(scope, Rulebook.load(scope).decisions["pm"], "deny_commands")
    assert found["Claude Code"] == Standing([], ["yarn"], [], found["Claude Code"].obstacle)
    assert "broken JSON" in found["Claude Code"].obstacle
    (line,) = native_rules.keep_in_step(scope)
    assert "not updated" in line and "native-rules --apply" in line
    assert "Not blocked" in world.run("status") and "not updated" in world.start().notice
    assert not world.stop("Done.").notice


def test_rules_are_kept_in_step_until_remove_and_again_after_apply(world):
    card = rule(world.vault, "pm", deny_commands=["yarn"])
    (line,) = native_rules.keep_in_step(scope_of(world))
    assert "settings.local.json" in line and "epitype.rules" in line and "--remove" in line
    assert native_rules.keep_in_step(scope_of(world)) == []

    card.unlink()
    native_rules.keep_in_step(scope_of(world))
    assert [path.name for path in world.project.iterdir()] == [".git"]
    world.run("native-rules", "--remove")
    rule(world.vault, "push", ask_commands=["git push"])
    assert native_rules.keep_in_step(scope_of(world)) == [] and permissions(world) is None
    world.run("native-rules", "--apply")
    assert "Bash(git push:*)" in permissions(world)["ask"]


def test_the_rules_that_the_release_applied_count_as_applied(tmp_path):
    world = archive.unpack(tmp_path, REPO)
    rule(world.vault, "pm", deny_commands=["bun"])
    native_rules.keep_in_step(scope_of(world))
    assert "Bash(bun:*)" in permissions(world)["deny"]


def test_doctor_notices_drift_both_ways_and_a_waiver_is_none(world):
    card = rule(world.vault, "pm", deny_commands=["yarn"])
    assert drift(world) == {("WARN", "native-rules-missing")}
    world.run("native-rules", "--apply")
    world.run("waive", "pm")
    assert drift(world) == set() and permissions(world) is None
    world.run("resume", "pm")
    (world.project / RULES).unlink()
    assert drift(world) == {("FAIL", "native-rules-missing")}
    card.unlink()
    assert drift(world) == {("WARN", "native-rules-stale")}
