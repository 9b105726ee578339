import json

import pytest

from epitype.base.config import Config, Home
from epitype.hosts.claude import setup as claude_setup
from epitype.hosts.codex import trust
from epitype.installer import doctor
from support.world import DATA, HOOK_SHIM, World, decision_card, put, snapshot


def test_doctor_proves_the_hooks_and_leaves_no_trace(orders):
    before = snapshot(orders.home)
    output = orders.run("doctor")
    assert output.count("they recall, refuse a write and block a reply") == 2
    assert "Codex skips these hooks" in output
    assert snapshot(orders.home) == before


@pytest.mark.parametrize(
    ("name", "old", "new", "problem"),
    [
        (".claude/settings.json", '"hooks"', '"disableAllHooks": true, "hooks"', "disableAllHooks"),
        (
            ".claude/settings.json",
            '"hooks"',
            '"cleanupPeriodDays": "7", "hooks"',
            "cleanupPeriodDays",
        ),
        (".claude/settings.json", '"hooks"', '// no\n"hooks"', "a comment"),
        (
            ".claude/settings.json",
            "stop claude",
            "stop claude >/dev/null",
            "does not refuse a violation",
        ),
        (".claude/settings.json", '"Stop"', '"Gone"', "Stop hook: it is not registered"),
        (".claude.json", '"mcp"', '"nonsense"', "MCP server: it lists no tools"),
        (".codex/hooks.json", '"hooks"', '"$schema": "x", "hooks"', "Codex ignores all of"),
        (".codex/config.toml", "[mcp", "[features]\nhooks = false\n[mcp", "features.hooks = false"),
    ],
)
def test_each_problem_comes_with_a_fix(world, name, old, new, problem):
    path = world.home / name
    path.write_text(path.read_text().replace(old, new, 1))
    (failure,) = [
        check for check in world.json("doctor", code=1)["checks"] if check["level"] == "FAIL"
    ]
    assert problem in failure["message"] and failure["fix"]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (HOOK_SHIM, "The hosts run", "Hosts once ran"),
        (".claude/settings.json", "MultiEdit|", ""),
        (".codex/skills/epitype/SKILL.md", "Epitype", "An older Epitype"),
        (".pi/agent/extensions/epitype.js", "// Every", "// Once every"),
    ],
)
def test_what_is_merely_older_is_a_warning_until_a_reinstall(tmp_path, name, old, new):
    world = World(tmp_path, hosts=("claude", "codex", "pi"))
    world.install()
    path = world.home / name
    path.write_text(path.read_text().replace(old, new, 1))
    (check,) = [c for c in world.json("doctor", "--dry-run")["checks"] if c["code"] == "outdated"]
    assert check["level"] == "WARN" and str(path) in check["message"] and "install" in check["fix"]
    world.install()
    assert "outdated" not in world.run("doctor", "--dry-run")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("managed-settings.json", '{"allowManagedHooksOnly": true}'),
        ("managed-settings.d/10-hooks.json", '{"disableAllHooks": true}'),
        ("requirements.toml", "allow_managed_hooks_only = true"),
    ],
)
def test_a_policy_that_allows_only_managed_hooks_is_named(world, monkeypatch, name, text):
    policy = put(world.root / "etc" / name, text)
    monkeypatch.setattr(claude_setup, "POLICY_FOLDER", str(world.root / "etc"))
    monkeypatch.setattr(trust, "POLICY_FILE", str(world.root / "etc/requirements.toml"))
    checks = doctor.examine(Config.load(Home(str(world.home))), str(world.project), False)
    (failure,) = [check for check in checks if check.level == "FAIL"]
    assert str(policy) in failure.message and "administrator" in failure.fix


def test_a_malformed_card_is_reported_while_the_others_govern(orders):
    put(orders.vault / "bad.md", decision_card(decision_key="other", forbidden="['(']"))
    assert orders.stop("I'll use MongoDB.").refusal
    assert "bad.md:10" in orders.run("doctor", code=1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not valid JSON"),
        ('{"Vaults": []}', 'spelled "vaults"'),
        ('{"vaults": "x"}', "a list"),
        ('{"version": 99}', "newer"),
    ],
)
def test_a_bad_config_is_named_and_the_gates_hold(orders, text, cause):
    (orders.home / ".epitype/config.json").write_text(text)
    assert orders.stop("I'll use MongoDB.").refusal
    assert cause in orders.run("doctor", code=1)
    orders.run("uninstall")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_by_notepad(orders, encoding):
    config = orders.home / ".epitype/config.json"
    config.write_bytes(
        config.read_text().replace("\n", "\r\n").replace('"off"', '"OFF"').encode(encoding)
    )
    assert "(dream): off" in orders.run("doctor")


def test_trust_hashes():
    for vector in json.loads((DATA / "payloads/codex/trust_vectors.json").read_text("utf-8"))[
        "vectors"
    ]:
        assert (
            trust.trust_hash(vector["event"], vector["group"], vector["group"]["hooks"][0])
            == vector["hash"]
        )


def test_trust_says_how_to_approve_and_grants_nothing(world):
    before = snapshot(world.home)
    output = world.run("trust", code=1)
    assert output.count("UNTRUSTED") == 5
    assert "Trust all and continue" in output and "FAIL 0/5" in output
    assert snapshot(world.home) == before
