"""Several config folders of one host, each chosen by the host's variable."""

import json
import tomllib

import pytest

from support.world import IMPORT, ORDERS, snapshot


@pytest.fixture
def work(world):
    """The environment of a second profile of both hosts, installed after the first."""
    folders = {"CLAUDE_CONFIG_DIR": world.home / "work/a", "CODEX_HOME": world.home / "work/b"}
    for folder in folders.values():
        folder.mkdir(parents=True)
    env = {name: str(folder) for name, folder in folders.items()}
    world.run("install", env=env)
    return env


def test_each_profile_keeps_its_projects_in_its_own_folder(world, work):
    world.run("decide", *ORDERS)
    world.run("decide", "http", "Use fetch.", "--forbid", "axios", env=work)
    assert world.decision_file().parent == world.vault
    (second,) = world.json("decisions", env=work)["decisions"]
    assert second["path"].startswith(work["CLAUDE_CONFIG_DIR"])
    assert world.write("a.js", IMPORT).refusal
    assert world.write("a.js", 'import "axios";\n', env=work).refusal
    settings = tomllib.loads((world.home / "work/b/config.toml").read_text())
    assert set(settings["mcp_servers"]["epitype"]["env_vars"]) == set(work)


def test_install_doctor_and_uninstall_know_both_from_either(world, work):
    for env in ({}, work):
        assert "Nothing to change" in world.run("install", env=env)
    assert world.run("doctor").count("they recall, refuse a write and block a reply") == 4
    settings = world.home / "work/a/settings.json"
    whole = settings.read_text()
    settings.write_text(whole.replace('"Stop"', '"Gone"'))
    assert f"{settings.parent}, Stop hook" in world.run("doctor", "--dry-run", code=1)
    settings.write_text(whole)
    world.run("uninstall", env=work)
    assert [name for name in snapshot(world.home) if "epitype" not in name] == []


def test_a_profile_that_is_gone_hands_over_to_the_next(world, work):
    (world.home / ".claude").rename(world.root / "away")
    world.run("install")
    config = json.loads((world.home / ".epitype/config.json").read_text())
    assert config["projects_root"] == str(world.home / "work/a/projects")


def test_a_named_project_folder_is_the_vault_where_the_host_heeds_it(world):
    named = {"CLAUDE_CODE_PROJECT_DIR_NAME": "store"}
    env = {**named, "CLAUDE_CONFIG_DIR": str(world.home / ".claude")}
    world.run("decide", *ORDERS, env=named)
    world.run("decide", "http", "Use fetch.", "--forbid", "axios", env=env)
    paths = {each["key"]: each["path"] for each in world.json("decisions", env=env)["decisions"]}
    assert paths["orders-db"].startswith(str(world.vault))
    assert paths["http"].startswith(str(world.home / ".claude/projects/store/memory"))
    assert world.write("a.js", 'import "axios";\n', env=env).refusal
    world.project = world.new_project("blog")
    assert not world.write("a.js", 'import "axios";\n', env=env).refusal
