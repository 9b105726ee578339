"""The hosts' files and git's hooks follow the rules by themselves."""

import json
import shutil
import time

import pytest

from support.inside import Inside
from support.kill import at_each_write
from support.repository import AGENT, Repository
from support.world import decision_card, put, snapshot

LOCAL, RULES = ".claude/settings.local.json", ".codex/rules/epitype.rules"
PUSH = ("decide", "push", "Never push.", "--deny-command", "git push")


def holding(world, place=None):
    """Which of the three layers' files name the rule."""
    place = place or world.project
    paths = [place / LOCAL, place / RULES, world.project / ".git/hooks/pre-push"]
    found = [path.exists() and "push" in path.read_text() for path in paths]
    return [*found[:2], found[2] or "pre-push" in (world.project / ".git/config").read_text()]


def card(**fields):
    return decision_card(forbidden=None, deny_commands="[git push]", **fields)


def test_a_card_that_arrives_or_ends_by_itself(shop, monkeypatch):
    put(shop.vault / "a.md", card(valid_until="2099-01-01"))
    assert "Updated the native rules" in shop.start().notice and all(holding(shop))
    assert not shop.start().notice and not shop.stop("Done.").notice
    monkeypatch.setattr(time, "time", lambda: 5e9)
    assert "Updated the native rules" in shop.stop("Done.").notice and not any(holding(shop))


def test_a_teammates_rule_once_it_is_pulled(shop):
    shop.run("decide", "style", "No tabs.", "--forbid-text", "TAB")
    shop.run("share", "style")
    put(shop.project / ".epitype-vault/push.md", card())
    shop.start()
    assert all(holding(shop))


@pytest.mark.parametrize("lift", [("waive", "push"), ("pause",)])
def test_a_waiver_and_a_pause_take_the_entries_out_while_they_last(shop, lift, monkeypatch):
    shop.run(*PUSH)
    shop.run(*lift, "--for", "1h")
    assert holding(shop)[:2] == [False, False]
    later = time.time() + 7200
    monkeypatch.setattr(time, "time", lambda: later)
    shop.start()
    assert all(holding(shop))


def test_a_waiver_here_lifts_nothing_in_other_projects(shop):
    shop.run(*PUSH, "--global")
    assert "other projects share them" in shop.run("waive", "push")
    assert "git push" in (shop.home / ".claude/settings.json").read_text()


def test_a_user_wide_rule_leaves_every_repository(shop):
    shop.run(*PUSH, "--global")
    blog = shop.new_project("blog")
    shop.start(cwd=blog)
    assert holding(shop)[2]
    shop.run("retire", "push", cwd=blog)
    assert not holding(shop)[2]


def test_every_worktree(shop):
    shop.git("worktree", "add", "-q", early := shop.root / "early", "topic")
    shop.run(*PUSH, cwd=early)
    shop.git("worktree", "add", "-q", late := shop.root / "late")
    shop.start(cwd=late)
    assert all(holding(shop) + holding(shop, early) + holding(shop, late))
    shop.git("worktree", "remove", late)
    shop.run("retire", "push")
    assert not any(holding(shop) + holding(shop, early))


@pytest.mark.parametrize("commands", [[("adopt", "--yes"), ("retire", "push")], [("uninstall",)]])
def test_a_moved_project(shop, commands):
    shop.run(*PUSH)
    shop.start()
    shop.project = shop.project.rename(shop.root / "store")
    shop.start()
    assert all(holding(shop))
    for command in commands:
        shop.run(*command)
    assert not any(holding(shop))


def test_a_tracked_file_changes_only_when_asked(shop):
    path = put(shop.project / LOCAL, "{}")
    shop.git("add", "-A")
    shop.run(*PUSH)
    assert holding(shop) == [False, True, True] and "git tracks it" in shop.run("status")
    shop.run("native-rules", "--apply")
    assert all(holding(shop))
    shop.run("retire", "push")
    assert path.read_text() == "{}"


def test_a_broken_file_keeps_no_other_back(shop):
    put(shop.project / LOCAL, "{")
    assert "broken JSON" in shop.run(*PUSH) and holding(shop) == [False, True, True]
    assert "broken JSON" in shop.start().notice and not shop.stop("Done.").notice


def test_the_config_turns_gits_hooks_off(shop):
    shop.run(*PUSH)
    config = shop.home / ".epitype/config.json"
    put(config, json.dumps(json.loads(config.read_text()) | {"git_hooks": False}))
    shop.start()
    assert holding(shop) == [True, True, False] and "git's hooks" not in shop.run("status")


def test_an_agent_cannot_opt_out(shop):
    shop.run(*PUSH)
    assert "Only the owner" in shop.run("native-rules", "--remove", env=AGENT, code=1)
    assert all(holding(shop))
    shop.run("native-rules", "--remove")
    shop.start()
    assert not any(holding(shop))


def test_nothing_is_written_without_an_install(tmp_path):
    world = Inside(tmp_path)
    world.run(*PUSH)
    assert not any(holding(world))


def test_few_backups_are_kept(shop):
    original = (settings := shop.home / ".claude/settings.json").read_text()
    for number in range(7):
        shop.run("decide", "tools", "No.", "--deny-command", f"tool{number}", "--global")
    assert len(snapshot(shop.home / ".epitype/backups")) <= 4
    shop.run("retire", "tools")
    assert settings.read_text() == original


@pytest.mark.parametrize("way_out", [("retire", "no-ai-coauthor"), ("uninstall",)])
def test_a_hosts_own_trailer_is_switched_off_and_restored(tmp_path, way_out):
    world = Inside(tmp_path, hosts=("claude", "copilot"))
    claude = put(world.home / ".claude/settings.json", '{"attribution": {"commit": "Mine"}}')
    copilot = world.home / ".copilot/settings.json"
    world.install()
    world.run("preset", "conventional-commits", "--global")
    assert "Mine" in claude.read_text()
    world.run("preset", "no-ai-coauthor", "--global")
    assert json.loads(claude.read_text())["attribution"]["commit"] == ""
    assert json.loads(copilot.read_text()) == {"includeCoAuthoredBy": False}
    world.run(*way_out)
    assert json.loads(claude.read_text())["attribution"] == {"commit": "Mine"}
    assert not copilot.exists()


@pytest.mark.parametrize("command", [("adopt", "--yes"), ("retire", "push")])
def test_a_killed_run_is_finished_by_the_next(tmp_path, command):
    def fresh(_):
        shutil.rmtree(tmp_path / "w", ignore_errors=True)
        world = Repository(tmp_path / "w")
        put(world.project / "AGENTS.md", "- Never push to main.\n")
        if command[0] == "retire":
            world.run(*PUSH)
        return world

    for world in at_each_write(fresh, *command):
        world.run(*command, code=None)
        assert holding(world) == [command[0] == "adopt"] * 3
        assert world.does("git status --porcelain") == "?? AGENTS.md\n"


@pytest.mark.parametrize("way_out", [("retire", "push"), ("uninstall",)])
def test_a_moved_worktree(shop, way_out):
    shop.git("worktree", "add", "-q", shop.root / "old", "topic")
    shop.run(*PUSH)
    shop.git("worktree", "move", shop.root / "old", new := shop.root / "new")
    shop.run(*way_out, cwd=shop.home if way_out == ("uninstall",) else None)
    assert not shop.git("status", "--porcelain", "--ignored", cwd=new)


def test_a_copy_gives_up_the_entries_of_rules_that_it_does_not_have(shop):
    shop.run(*PUSH)
    shop.does("cp -R shop copy", cwd=shop.root)
    for command in (("preset", "no-force-push"), ("retire", "no-force-push")):
        shop.run(*command, cwd=shop.root / "copy")
    assert not shop.git("status", "--porcelain", "--ignored", cwd=shop.root / "copy")
    assert all(holding(shop))


def test_no_ruling_goes_where_a_gitignore_would_let_git_add_it(shop):
    put(shop.project / ".gitignore", "!.codex/**\n")
    shop.run(*PUSH)
    assert shop.git("status", "--porcelain") == "?? .gitignore\n"
    assert holding(shop) == [True, False, True] and ".gitignore asks" in shop.run("status")


def test_an_exclude_file_with_a_bom_keeps_its_first_line(shop):
    path = put(shop.project / ".git/info/exclude", before := b"\xef\xbb\xbf*.log\r\n")
    put(shop.project / "a.log", "")
    shop.run(*PUSH)
    assert not shop.git("status", "--porcelain")
    shop.run("retire", "push")
    assert path.read_bytes() == before
