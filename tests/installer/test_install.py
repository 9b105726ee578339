import json
import random
import shutil
import subprocess
import sys
import tomllib
from xml.etree import ElementTree

import pytest

from epitype import hosts
from epitype.base.config import Config, Home
from epitype.hosts.setup import registry, shims
from epitype.hosts.setup.plan import Plan
from epitype.installer import nightly
from support.world import (
    IMPORT,
    ORDERS,
    REPO,
    World,
    card,
    decision_card,
    posix_only,
    put,
    snapshot,
    symlink,
)

MINE = {"hooks": [{"type": "command", "command": "echo mine"}]}
SETTINGS = json.dumps({"theme": "dark", "hooks": {"SessionStart": [MINE]}}, indent=4)
TOML = '# my settings\nmodel = "x"  # keep\n\n[mcp_servers.other]\ncommand = "other"\n'


def host_files(world):
    return {
        name: data
        for name, data in snapshot(world.home).items()
        if ".epitype" not in name and ".bak_epitype_" not in name
    }


def steps(output):
    return [
        line for line in output.splitlines() if line.startswith("  ") and "precompile" not in line
    ]


@pytest.mark.parametrize(
    "text", [SETTINGS, "\ufeff" + SETTINGS, SETTINGS.replace("\n", "\r\n"), ""]
)
def test_other_peoples_entries_survive(bare, text):
    settings = put(bare.home / ".claude/settings.json", text)
    toml = put(bare.home / ".codex/config.toml", TOML)
    before = host_files(bare)
    planned = bare.install("--dry-run", "--approve-tools")
    assert snapshot(bare.home) == before
    assert steps(bare.install("--approve-tools")) == steps(planned)

    data = json.loads(settings.read_text("utf-8-sig"))
    assert data["hooks"]["SessionStart"][:-1] == [MINE] * bool(text)
    assert settings.read_bytes().startswith(b"\xef\xbb\xbf") == text.startswith("\ufeff")
    assert data["permissions"] == {"allow": ["mcp__epitype"]}
    assert toml.read_text().startswith(TOML)
    assert (
        tomllib.loads(toml.read_text())["mcp_servers"]["epitype"]["default_tools_approval_mode"]
        == "approve"
    )
    assert [path.read_bytes() for path in settings.parent.glob("settings.json.bak_epitype_*")] == [
        text.encode()
    ]

    installed = snapshot(bare.home)
    assert "Nothing to change" in bare.run("install")
    assert snapshot(bare.home) == installed
    bare.run("uninstall")
    assert host_files(bare) == before
    assert (
        not (bare.home / ".epitype/hooks").exists()
        and not (bare.home / ".epitype/config.json").exists()
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (
            ".claude/settings.json",
            '{\n// mine\n"a": 1}',
            "a comment, which JSON does not allow, on line 2",
        ),
        (".claude/settings.json", '{"a": 1,}', "trailing comma"),
        (".codex/hooks.json", '{"hooks": ', "broken JSON"),
        (".codex/hooks.json", '{"hooks": []}', '"hooks" is not an object'),
        (".codex/config.toml", "model = ", "not valid TOML"),
        (".codex/config.toml", "mcp_servers = {}", "cannot be extended"),
    ],
)
def test_an_unusable_file_is_left_untouched(bare, name, text, cause):
    put(bare.home / name, text)
    assert cause in bare.run("install", code=1)
    assert snapshot(bare.home) == {name: text.encode()}


@posix_only("file modes")
def test_a_symlink_and_its_mode_are_kept(bare):
    target = put(bare.home / "dots/s.json", SETTINGS)
    target.chmod(0o600)
    link = bare.home / ".claude/settings.json"
    symlink(link, target)
    bare.install()
    assert link.is_symlink() and "epitype-hook" in target.read_text()
    assert {path.stat().st_mode & 0o777 for path in link.parent.glob("settings.json*")} == {0o600}


@pytest.mark.parametrize("name", ["Test User (工作)", 'it\'s "$HOME" `x` 100% @home@'])
@posix_only("these names; tests/windows has those that Windows allows")
def test_awkward_homes(tmp_path, name):
    world = World(tmp_path, hosts=("claude", "codex", "pi"), home=name)
    world.install()
    world.run("decide", *ORDERS)
    assert "0 problems" in world.run("doctor")
    world.run("pause")
    assert not world.write("a.js", IMPORT).refusal
    world.paste(world.start().notice.rpartition("run: ")[2])
    assert world.write("a.js", IMPORT).refusal


def test_a_windows_command_never_opens_with_a_quoted_path():
    home = Home("/Test User")
    codex, claude = (
        registry.of(hosts.get(name), Config(home), home.root).handler("stop", windows=True)
        for name in ("codex", "claude")
    )
    assert codex["command"] == f'cmd.exe /d /c call "{home.hook_shim}" stop codex'
    assert claude["command"] == "cmd.exe"


def test_a_windows_shim_is_ascii_whatever_it_names():
    home = Home("/王小明")
    made = shims.scripts(home, "C:\\𠮷 100%\\王小明\\python.exe", "D:\\", windows=True)
    letters, hook, launcher = made
    assert letters.endswith(".𠮷王小明")
    assert made[hook].isascii() and made[launcher].isascii()
    python = b'"C:\\%EPITYPE_LETTERS:~1,2% 100%%\\%EPITYPE_LETTERS:~3,3%\\python.exe"'
    assert b"\r\n" + python + b" -I -S" in made[hook] and b' "D:\\." ' in made[hook]


@pytest.mark.parametrize("command", ["install", "uninstall"])
@posix_only("the entry that it lays out")
def test_our_server_is_found_however_its_values_are_laid_out(world, command):
    toml = world.home / ".codex/config.toml"
    launcher = world.home / ".epitype/hooks/epitype"
    theirs = '\n[notes]\ntext = """\n[mcp_servers.epitype]\n"""\n'
    toml.write_text(
        f'[mcp_servers.epitype]\ncommand = "{launcher}"\n"args" = [\n    "mcp", # ]\n'
        '    "--host",\n    "codex",\n]\nenabled_tools = [\n    "search_memory",\n]\n' + theirs
    )
    world.run(command, *["--approve-tools"] * (command == "install"))
    assert toml.read_text().endswith(theirs)
    ours = {
        "command": str(launcher),
        "args": ["mcp", "--host", "codex"],
        "default_tools_approval_mode": "approve",
        "enabled_tools": ["search_memory"],
    }
    listed = tomllib.loads(toml.read_text()).get("mcp_servers")
    assert listed == ({"epitype": ours} if command == "install" else None)


def test_positions_never_shift_unannounced(bare):
    path = put(bare.home / ".codex/hooks.json", json.dumps({"hooks": {"Stop": [MINE]}}))
    bare.install()
    data = json.loads(path.read_text())
    data["hooks"]["Stop"][1]["hooks"][0]["timeout"] = 99
    data["hooks"]["Stop"].append(MINE)
    path.write_text(json.dumps(data))
    bare.install()
    assert [
        group["hooks"][0].get("timeout") for group in json.loads(path.read_text())["hooks"]["Stop"]
    ] == [None, 10, None]
    assert "hooks for Stop move up" in bare.run("uninstall")
    assert json.loads(path.read_text()) == {"hooks": {"Stop": [MINE, MINE]}}


def test_uninstall_keeps_later_changes_and_every_vault(orders):
    toml = orders.home / ".codex/config.toml"
    toml.write_text(toml.read_text() + '\n# later\n[hooks.state."k"]\nenabled = true\n')
    orders.write("a.js", IMPORT)
    vault = snapshot(orders.vault)
    orders.run("uninstall")
    assert toml.read_text() == '\n# later\n[hooks.state."k"]\nenabled = true\n'
    assert snapshot(orders.vault) == vault
    assert "Nothing to change" in orders.run("uninstall")


def test_install_then_uninstall_gives_back_any_bytes(tmp_path):
    rng = random.Random(8)
    for number in range(8):
        world = World(tmp_path / str(number), hosts=("claude", "codex", "pi"))
        for name in (".claude/settings.json", ".codex/hooks.json", ".claude.json"):
            options = {
                "theme": "é🚧",
                "hooks": rng.choice([{}, {"Stop": []}, {"Stop": [MINE], "Other": [MINE]}]),
                "permissions": {"allow": ["mcp__epitype"]},
                "mcpServers": {},
            }
            data = dict(rng.sample(sorted(options.items()), rng.randint(0, 4)))
            text = json.dumps(
                data, indent=rng.choice([None, 1, "\t"]), ensure_ascii=rng.random() < 0.5
            ) + rng.choice(["", "\n\n"])
            if rng.random() < 0.8:
                put(world.home / name, text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
        put(
            world.home / ".codex/config.toml",
            rng.choice([TOML, TOML.rstrip(), TOML.replace("\n", "\r\n"), "", "# only a comment"]),
        )
        before = host_files(world)
        world.install(*rng.choice([[], ["--approve-tools"], ["--no-mcp"]]))
        world.run("uninstall")
        assert host_files(world) == before


@posix_only("crontab")
def test_a_failure_rolls_everything_back(bare):
    put(bare.home / ".claude/settings.json", SETTINGS)
    put(bare.root / "bin/crontab", '#!/bin/sh\n[ "$1" = -l ] || { echo denied >&2; exit 1; }\n')
    before = host_files(bare)
    assert "rolled back" in bare.run("install", "--dream", "nightly", code=1)
    assert host_files(bare) == before
    assert not (bare.home / ".epitype").exists()


def test_no_mcp_and_home_option(bare):
    other = bare.root / "other-home"
    (other / ".codex").mkdir(parents=True)
    bare.run("install", "--no-mcp", "--home", other, env={"CODEX_HOME": str(bare.home / ".codex")})
    assert sorted(path.name for path in (other / ".codex").iterdir()) == ["hooks.json", "skills"]
    assert snapshot(bare.home) == {}


def test_existing_vaults_are_indexed_and_a_curated_list_is_kept(bare):
    put(bare.vault / "kiln.md", card(description="The kiln cools overnight."))
    bare.install()
    assert bare.json("search", "query", "kiln")["count"] == 1
    bare.run("vaults", "--remove", bare.vault)
    config = bare.home / ".epitype/config.json"
    assert "Nothing to change" in bare.install()
    bare.run("vaults", "--resync")
    assert json.loads(config.read_text())["vaults"] == [str(bare.governance), str(bare.vault)]


@posix_only("crontab")
def test_nightly_keeps_the_users_other_entries(bare):
    bare.crontab.write_text("0 1 * * * mine\n")
    bare.run("install", "--dream", "nightly", "--at", "4:05")
    mine, ours = bare.crontab.read_text().splitlines()
    assert (mine, ours[:10], ours.endswith("# epitype-dream")) == (
        "0 1 * * * mine",
        "5 4 * * * ",
        True,
    )
    subprocess.run(ours[10:], shell=True, env={"PATH": "/bin"}, check=True)
    assert "(dream): nightly at 04:05; last completed: 20" in bare.run("doctor")
    assert "Nothing to change" in bare.run("install")
    bare.run("uninstall")
    assert bare.crontab.read_text() == "0 1 * * * mine\n"
    assert "HH:MM" in bare.run("install", "--dream", "nightly", "--at", "25:00", code=1)
    bare.run("install", "--dream", "off", env={"PATH": ""})


@posix_only("its stand-in is a sh script")
def test_the_windows_task_runs_on_battery_and_an_older_one_is_replaced(bare, monkeypatch):
    task = put(bare.root / "task.xml", "<Task/>")
    put(
        bare.root / "bin/schtasks",
        f'#!/bin/sh\n[ "$1" = /Query ] && exec /bin/cat "{task}"\n/bin/cp "$6" "{task}"\n',
    ).chmod(0o755)
    monkeypatch.setenv("PATH", str(bare.root / "bin"))
    home, plan, again = Home(str(bare.root / "R&D <工作>")), Plan(), Plan()
    nightly.set_task(plan, home, "04:05", "04:05", windows=True)
    plan.apply(str)
    values = {each.tag.partition("}")[2]: each.text for each in ElementTree.parse(task).iter()}
    assert values["DisallowStartIfOnBatteries"] == values["StopIfGoingOnBatteries"] == "false"
    assert values["StartWhenAvailable"] == "true" and values["StartBoundary"].endswith("T04:05:00")
    assert values["Arguments"] == f'/d /c call "{home.launcher}" dream --scheduled'
    put(task, task.read_text("utf-16"))
    nightly.set_task(again, home, "04:05", "04:05", windows=True)
    assert again.steps == []


@pytest.mark.parametrize("version", ["1.3.0", "1.9.2"])
def test_taking_over_from_the_published_package(bare, version):
    scripts = {
        "SessionStart": "sessionstart",
        "UserPromptSubmit": "recall",
        "PreToolUse": "pretooluse",
        "PreCompact": "precompact",
        "Stop": "stop",
    }
    if version == "1.9.2":
        scripts |= {"PostToolUse": "pretooluse", "SubagentStop": "stop"}
        put(bare.home / ".epitype/host_sync_state.json", "{}")
        put(
            bare.home / ".claude/CLAUDE.md",
            "# mine\n\n<!-- EPITYPE RULES BEGIN - x -->\nold\n<!-- EPITYPE RULES END -->\n",
        )
    commands = {
        event: (
            f"{sys.executable} "
            f"{put(bare.home / f'.epitype/hooks/{name}.py', 'raise SystemExit(2)')}"
        )
        for event, name in scripts.items()
    }
    hooks = {
        event: [{"id": "epitype", "hooks": [{"type": "command", "command": command}]}, MINE]
        for event, command in commands.items()
    }
    for name in (".claude/settings.json", ".codex/hooks.json"):
        put(bare.home / name, json.dumps({"hooks": hooks}))
    put(bare.vault / "orders.md", decision_card())
    put(
        bare.home / ".epitype/config.json",
        json.dumps({"vaults": [str(bare.vault)], "repo_root": "/gone", "budget_bytes": 10240}),
    )

    output = bare.install()
    assert "orders-db" in output and "its own project only" in output and "approval again" in output
    assert ("now blocks" in output) == (version == "1.9.2")
    text = (bare.home / ".codex/hooks.json").read_text()
    assert (text.count("epitype-hook"), text.count(".py"), text.count("echo mine")) == (
        5,
        0,
        len(scripts),
    )
    assert json.loads(text)["hooks"]["Stop"][1] == MINE
    assert subprocess.run(commands["Stop"], shell=True).returncode == 0
    assert version == "1.3.0" or (bare.home / ".claude/CLAUDE.md").read_text() == "# mine\n"
    assert bare.write("a.js", IMPORT).refusal
    bare.run("doctor")


@posix_only("the sh shim; tests/windows has the .cmd one")
def test_a_missing_package_or_python_is_announced_and_never_exits_2(bare):
    copy = bare.root / "checkout"
    for folder in ("src", "shims"):
        shutil.copytree(REPO / folder, copy / folder)
    symlink(bare.root / "python", sys.executable)
    subprocess.run(
        [bare.root / "python", copy / "shims/epitype", "install", "--dream", "off"],
        env=bare.env,
        check=True,
        capture_output=True,
    )
    bare.run("decide", *ORDERS)
    registered = (bare.home / ".claude/settings.json").read_bytes()

    copy.rename(bare.root / "moved")
    assert bare.write("a.js", IMPORT).raw == ""
    assert f"the package in {copy}/src is gone" in bare.run("doctor", code=1)
    bare.run("relocate", "--to", bare.root / "moved")
    assert bare.write("a.js", IMPORT).refusal
    bare.run("doctor", "--clear")

    for name in ("rules/precedence.py", "base/jsonio.py"):  # these load only once a hook runs
        module = bare.root / "moved/src/epitype" / name
        source = module.read_bytes()
        module.write_text("broken(")
        assert bare.write("a.js", IMPORT).raw == ""
        if name.startswith("rules"):
            assert "Epitype failed to start" in bare.start().notice
        module.write_bytes(source)
    assert "SyntaxError" in bare.run("doctor", code=1)

    (bare.root / "moved/src/epitype/base/deadline.py").write_text("broken(")
    assert bare.write("a.js", IMPORT).raw == ""
    assert "Epitype is off" in bare.start().notice
    assert "cannot be imported" in bare.run("doctor", code=1)
    (bare.root / "python").unlink()
    assert bare.write("a.js", IMPORT).raw == ""
    for host in ("claude", "codex"):
        assert "Epitype is off" in bare.start(host=host).notice
    assert "the Python at" in bare.run("doctor", code=1)

    bare.install()
    assert (bare.home / ".claude/settings.json").read_bytes() == registered
    command = bare.registered("Stop")
    assert (
        subprocess.run(command + " --bogus", shell=True, env=bare.env, input=b"{}").returncode == 0
    )
    (bare.home / ".epitype/hooks/epitype-hook").unlink()
    assert subprocess.run(command, shell=True, capture_output=True).returncode == 127
    assert "is missing" in bare.run("doctor", code=1)
