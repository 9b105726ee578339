"""The Claude Code plugin, laid out as `claude plugin install` leaves it."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from epitype import __version__
from epitype.base.config import Config, Home
from epitype.hosts.base import EVENTS
from epitype.hosts.claude import HOST
from epitype.hosts.claude.setup import ClaudeSetup
from support.world import IMPORT, ORDERS, REPO, VIOLATION, World, card, put

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the plugin starts through sh")

MANIFEST = json.loads((REPO / ".claude-plugin/plugin.json").read_text())
ID = "epitype@epitype"


class PluginWorld(World):
    """Its hooks and its command are the plugin's."""

    def __init__(self, root):
        super().__init__(root, hosts=("claude",), home="Jo's home (工作)")
        self.plugins = self.home / ".claude/plugins"
        self.data = self.plugins / "data/epitype-epitype"
        self.command = self.data / "bin/epitype"
        self.program = [self.command]
        self.python = self.root / "bin/python3.99"
        self.python.symlink_to(sys.executable)
        self.take_version("1")
        self.enable(True)

    def take_version(self, version, **entry):
        self.folder = self.plugins / "cache/epitype/epitype" / version
        self.folder.mkdir(parents=True)
        for name in (".claude-plugin", "src", "shims", "templates", "exam"):
            (self.folder / name).symlink_to(REPO / name)
        listed = {ID: [{"scope": "user", "installPath": str(self.folder), **entry}]}
        put(self.plugins / "installed_plugins.json", json.dumps({"version": 2, "plugins": listed}))

    def enable(self, choice, folder=None):
        settings = (folder or self.home) / ".claude/settings.json"
        put(settings, json.dumps({"enabledPlugins": {ID: choice}}))

    def registered(self, event, host="claude"):
        return MANIFEST["hooks"][event][0]["hooks"][0]["command"]

    def hook(self, event, env=None, **fields):
        given = {"CLAUDE_PLUGIN_ROOT": str(self.folder), "CLAUDE_PLUGIN_DATA": str(self.data)}
        return super().hook(
            event, env={"EPITYPE_DREAM_MODE": "off", **given, **(env or {})}, **fields
        )

    def tools(self):
        return self.mcp({"id": 1, "method": "tools/list"})[0]["result"]["tools"]

    def checks(self, *options, code=0):
        return {
            check["code"]: check for check in self.json("doctor", *options, code=code)["checks"]
        }


@pytest.fixture
def fresh(tmp_path):
    return PluginWorld(tmp_path)


@pytest.fixture
def plugin(fresh):
    """After a first session, with "orders stay in PostgreSQL" on record."""
    fresh.start()
    fresh.run("decide", *ORDERS)
    return fresh


def test_the_manifest_is_in_step_with_the_installer(tmp_path):
    setup = ClaudeSetup(HOST, Config(Home(str(tmp_path))), str(tmp_path))
    wanted = {}
    for word, event in HOST.events.items():
        command = f'"${{CLAUDE_PLUGIN_ROOT}}/shims/plugin.sh" {word}'
        matcher = {"matcher": HOST.tool_matcher} if event == "PreToolUse" else {}
        wanted[event] = [{**matcher, "hooks": [{**setup.handler(word), "command": command}]}]
    assert MANIFEST["hooks"] == wanted
    assert "version" not in MANIFEST  # the host then goes by the commit, and each one is an update
    assert (REPO / MANIFEST["skills"] / "SKILL.md").samefile(REPO / "shims/SKILL.md")


def test_the_first_session_gives_the_command_and_later_ones_are_quiet(fresh):
    shell_setup = fresh.root / "env.sh"
    notice = fresh.start(env={"CLAUDE_ENV_FILE": str(shell_setup)}).notice
    for command in (notice.partition("command is ")[2], f'. "{shell_setup}"; epitype'):
        version = subprocess.check_output(["sh", "-c", f"{command} --version"], env=fresh.env)
        assert version.decode() == f"epitype {__version__}\n"
    assert fresh.start().raw == ""


def test_a_home_with_only_the_plugin_is_governed_and_says_so(fresh):
    fresh.start()
    said = fresh.run("decide", *ORDERS, "--deny-command", "mongosh")
    assert "No host enforces" not in said
    assert "Now blocked" in said
    assert "(Claude Code plugin)" in said
    assert "Hosts: Claude Code plugin\n" in fresh.run()
    fresh.run("native-rules", "--apply")
    assert "Now blocked by the host's own rules" in fresh.run()
    fresh.run("vaults", "--add", fresh.new_project("notes"))
    checks = fresh.checks()
    assert {check["level"] for check in checks.values()} == {"OK"}
    assert "refuse a write" in checks["hooks"]["message"]
    assert "answers" in checks["mcp"]["message"]


def test_the_dream_runs_without_an_install(fresh):
    fresh.start(env={"EPITYPE_DREAM_MODE": ""})
    give_up = time.monotonic() + 60
    while not list(fresh.governance.rglob("dream_state.json")):
        assert time.monotonic() < give_up
        time.sleep(0.1)


def test_pages_are_watched_and_kept_from_subagents_under_the_plugins_tool_names(plugin):
    page = put(plugin.governance / "topics/tea.md", card(name="tea", description="Tea."))
    call = "mcp__plugin_epitype_epitype__memory_extend", {"path": "/topics/tea.md"}
    assert "subagent" in plugin.tool(*call, agent_id="a1").refusal
    assert not plugin.tool(*call, session_id="s").refusal
    plugin.prompt("go on", session_id="s")
    page.unlink()
    assert "/topics/tea.md was removed" in plugin.prompt("go on", session_id="s").context


@pytest.mark.parametrize("place", ["home", "project"])
def test_a_disabled_plugin_is_not_said_to_enforce(plugin, place):
    plugin.enable(False, getattr(plugin, place))
    enable = f"claude plugin enable {ID}"
    assert enable in plugin.checks(code=1)["plugin-disabled"]["fix"]
    assert "Hosts: Claude Code plugin (disabled)" in plugin.run()
    said = plugin.run("decide", "queue", "Jobs go through Redis.", "--forbid", "Kafka")
    assert f"No host enforces this until you run: {enable}" in said
    assert "Now blocked" not in said


def test_a_plugin_of_another_project_does_not_count(plugin):
    plugin.take_version("2", scope="local", projectPath=str(plugin.root / "elsewhere"))
    assert "not-installed" in plugin.checks(code=1)


def test_suggested_commands_outlast_an_upgrade(plugin):
    why = plugin.start().context.partition("More on a rule: ")[2].partition("\n")[0]
    waive = why.replace("why KEY", "waive orders-db")
    shutil.rmtree(plugin.folder)
    plugin.take_version("2")
    subprocess.run(["sh", "-c", waive], env=plugin.env, cwd=plugin.project, check=True)
    assert not plugin.write("a.js", IMPORT).refusal
    assert "command is" not in plugin.start().notice
    (plugin.folder / ".orphaned_at").touch()
    assert "Install the plugin again" in plugin.run(code=1)


def test_python_is_looked_for_once_past_an_old_one_and_again_when_it_is_gone(fresh):
    calls = fresh.root / "calls"
    put(fresh.root / "old/python3", f"#!/bin/sh\necho >>'{calls}'\ncat\nexit 2\n").chmod(0o755)
    fresh.env["PATH"] = f"{fresh.root / 'old'}:{fresh.env['PATH']}"
    fresh.start()
    fresh.run("decide", *ORDERS)
    assert fresh.write("a.js", IMPORT).refusal
    assert calls.read_text() == "\n"
    state = fresh.data / "state"
    state.write_bytes(b"/gone" + state.read_bytes())
    assert fresh.stop(VIOLATION).refusal


@pytest.mark.skipif(os.path.isdir("/opt/homebrew/bin"), reason="Homebrew may have a Python")
def test_without_a_python_the_person_is_told_and_nothing_is_blocked(fresh):
    fresh.python.unlink()
    put(fresh.project / "python3", "#!/bin/sh\n: >ran\n").chmod(0o755)
    answers = [fresh.hook(event, env={"PATH": ":."}) for event in EVENTS.values()]
    assert "no Python 3.11 or later" in answers[0].notice
    assert [answer.raw for answer in answers[1:]] == [""] * 4
    assert not (fresh.project / "ran").exists()


def test_a_broken_package_is_announced_and_fails_doctor(plugin):
    (plugin.folder / "src").unlink()
    assert "Epitype is off" in plugin.start().notice
    assert plugin.write("a.js", IMPORT).raw == ""
    plugin.program = [sys.executable, REPO / "shims/epitype"]
    assert f"claude plugin install {ID}" in plugin.checks(code=1)["hook"]["fix"]


def test_it_governs_even_if_it_can_keep_nothing(plugin):
    shutil.rmtree(plugin.data)
    plugin.data.touch()
    assert plugin.write("a.js", IMPORT).refusal


def test_it_stands_aside_for_an_install_and_takes_over_again(plugin):
    notes = plugin.new_project("notes")
    plugin.install()
    plugin.run("vaults", "--add", notes)
    assert [plugin.start().raw, plugin.write("a.js", IMPORT).raw] == ["", ""]
    assert plugin.tools() == []
    assert "idle" in plugin.checks("--dry-run")["plugin"]["message"]
    assert "outdated" not in plugin.checks("--dry-run")
    put(plugin.home / ".epitype/package/src/epitype/cli/why.py", "# As an earlier commit had it.\n")
    assert "outdated" in plugin.checks("--dry-run")
    plugin.install()
    assert "outdated" not in plugin.checks("--dry-run")

    assert f"claude plugin uninstall {ID}" in plugin.run("uninstall")
    assert plugin.write("a.js", IMPORT).refusal
    assert plugin.tools()
    assert str(notes) in plugin.run("vaults")
    assert not (plugin.home / ".epitype/package").exists()


def test_an_install_made_by_the_plugin_outlives_it(plugin):
    plugin.install()
    shutil.rmtree(plugin.plugins)
    plugin.program = [plugin.home / ".epitype/hooks/epitype"]
    assert {check["level"] for check in plugin.checks().values()} == {"OK"}
    plugin.run("uninstall")
    assert not (plugin.home / ".epitype/config.json").exists()
