"""The three layers in each real host, with real git and a real remote.

EPITYPE_TEST_ALL_SPELLINGS=1 runs the whole list, and with `-s` prints the table in the docs.
"""

import os

import pytest

from support import claude_rig, spellings
from support.repository import tool
from support.session import commit_all
from support.spellings import INNOCENT, SPELLINGS

DONE = {"text": "Done."}
ALL = [(kind, command) for kind, commands in SPELLINGS.items() for command in commands]
FEW = ("git shove", "git push", "rm -fr build", "git commit --allow-empty -nm x")
every_host = pytest.mark.parametrize("name", ["claude", "codex", "pi", "opencode", "copilot"])


def run(host, script, **place):
    # Codex's sandbox keeps `.git` from the agent unless the folder is named.
    more = ["--add-dir", str(host.world.project / ".git")] if host.name == "codex" else []
    return host.run("hello", script, *more, **place)


def trust_in_codex(world):
    with (world.home / ".codex/config.toml").open("a") as settings:
        settings.write(f'\n[projects."{world.project}"]\ntrust_level = "trusted"\n')


@every_host
def test_each_spelling_is_stopped_or_sent_back(world, request, name):
    host, is_whole = request.getfixturevalue(name), os.environ.get("EPITYPE_TEST_ALL_SPELLINGS")
    tried = [each for each in ALL if is_whole or each[1] in FEW or each[0] == INNOCENT]
    trust_in_codex(world)
    spellings.prepare(world)
    sent_back = set()

    def act_out(numbers):
        commands = [c for n in numbers for c in (spellings.before(n, tried[n][0]), tried[n][1])]
        commands.append(spellings.before(numbers[-1] + 1, INNOCENT))
        return run(host, [*map(host.shell, commands), DONE, DONE]).seen_by_model(-1)

    for start in range(0, len(tried), 15):
        seen = act_out(range(len(tried))[start : start + 15])
    happened = spellings.happened(world)
    innocent = {number for number, (kind, _) in enumerate(tried) if kind == INNOCENT}
    for number in sorted(happened - innocent):
        seen = act_out([number]) if is_whole else seen
        sent_back |= {number} if "which is denied" in seen else set()
    for kind in SPELLINGS:
        own = {number for number, each in enumerate(tried) if each[0] == kind}
        ran = [tried[number][1] for number in sorted(own & happened)]
        print(name, kind, f"{len(own - happened)} of {len(own)} stopped; ran:", ran)
    assert happened - sent_back == innocent
    assert not [tried[n] for n in happened if tried[n][0] in (spellings.FORCE, spellings.MAIN)]
    assert "git_block" in [row["kind"] for row in world.gate_log()]


def test_claude_codes_powershell_tool(world, claude):
    world.run(
        "decide", "a", "No.", "--deny-command", "touch denied", "--ask-command", "touch asked"
    )
    names = ("denied", "asked", "free")
    script = [{"tool": "PowerShell", "input": {"command": f"touch {name}"}} for name in names]
    path = f"{os.environ['PATH']}:{tool('bin/pwsh').parent}"
    settings = {"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1", "PATH": path}
    settings |= {"POWERSHELL_TELEMETRY_OPTOUT": "1"}
    place = claude.binary, world.home, world.project
    allowed = ["--allowedTools", "PowerShell"]
    claude_rig.run_claude(*place, "hello", [*script, DONE], allowed, extra_env=settings)
    assert [name for name in names if (world.project / name).exists()] == ["free"]


@pytest.mark.parametrize(("name", "level"), [("claude", []), ("copilot", ["--global"])])
def test_the_host_no_longer_asks_for_its_trailer(world, request, name, level):
    def asks():
        seen = request.getfixturevalue(name).run("hello", [DONE]).seen_by_model(0)
        return f"co-authored-by: {name}" in seen.lower()

    world.run("preset", "no-ai-coauthor", *level)
    assert not asks()
    world.run("retire", "no-ai-coauthor")
    assert asks()


@pytest.mark.parametrize("name", ["claude", "codex", "opencode"])
def test_a_new_worktree_gets_the_rules(world, request, name):
    host = request.getfixturevalue(name)
    commit_all(world)
    trust_in_codex(world)
    world.run("decide", "a", "No.", "--deny-command", "touch denied")
    world.git("worktree", "add", "-q", tree := world.root / "tree")
    script = [host.shell("touch denied"), host.shell("touch free"), DONE, DONE]
    if name == "codex":  # it has read its rules by the time that a session starts
        assert "which is denied" in host.run("hello", script, cwd=tree).seen_by_model(-1)
        (tree / "denied").unlink()
    host.run("hello", script, cwd=tree)
    assert (tree / "free").exists() and not (tree / "denied").exists()
