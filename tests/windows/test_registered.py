"""The main job through the registered commands. `.ci/wine` runs this folder on Windows' Python."""

import json
import subprocess

import pytest

from support.world import (
    IMPORT,
    ORDERS,
    REPO,
    VIOLATION,
    World,
    decision_card,
    put,
    snapshot,
    tool_call,
)

SERVE = ["mcp", "--host", "claude"]


def launcher_of(world):
    """How the host is told to start the memory tools, less their arguments."""
    server = json.loads((world.home / ".claude.json").read_bytes())["mcpServers"]["epitype"]
    assert server["args"][-3:] == SERVE
    return [server["command"], *server["args"][:-3]]


def test_from_install_to_uninstall(tmp_path):
    world = World(tmp_path, home="王小明")
    settings = put(world.home / ".claude/settings.json", '{"model": "opus"}\r\n')
    assert "王小明" in world.install()
    world.run("decide", *ORDERS)
    put(world.vault / "kiln.md", "---\ndescription: 陶窯要冷卻一整夜。\n---\n")

    assert ORDERS[1] in world.start().context
    assert "冷卻一整夜" in world.prompt("陶窯要冷卻多久？").context
    assert ORDERS[1] in world.write("src/資料.js", IMPORT).refusal
    assert ORDERS[1] in world.patch(f"*** Add File: db.js\n+{IMPORT.strip()}").refusal
    assert world.write("src/db.js", 'import pg from "pg";\n').raw == ""
    assert world.hook("PreCompact", trigger="manual").raw == ""
    assert ORDERS[1] in world.stop(VIOLATION, host="codex").refusal

    world.program, installer = launcher_of(world), world.program
    asked = {"jsonrpc": "2.0", **tool_call("search_memory", {"query": "陶窯"})}
    reply = json.loads(world.run(*SERVE, stdin=json.dumps(asked, ensure_ascii=False) + "\n"))
    assert "冷卻一整夜" in str(json.loads(reply["result"]["content"][0]["text"]))

    world.program = installer
    assert "0 problems" in world.run("doctor")
    cards = snapshot(world.vault)
    world.run("uninstall")
    assert settings.read_bytes() == b'{"model": "opus"}\r\n'
    assert not (world.home / ".epitype/hooks").exists()
    assert snapshot(world.vault) == cards


def test_a_checkout_may_have_any_name_and_its_loss_is_announced(orders):
    moved = orders.root / "工具 50% & co"
    package = moved / "src/epitype"  # it leads to the real one, which would be slow to copy
    put(package / "__init__.py", f"__path__ = [{str(REPO / 'src/epitype')!r}]")
    put(package / "hook.py", "")
    orders.run("relocate", "--to", moved)
    assert orders.write("a.js", IMPORT).refusal
    (package / "hook.py").unlink()
    assert "Epitype is off" in orders.start().notice
    assert orders.write("a.js", IMPORT).raw == ""
    orders.run("relocate", "--to", REPO)
    assert len(list((orders.home / ".epitype/hooks").iterdir())) == 2


# Wine's `%~dp0` drops a percent sign, so no name has both that and letters beyond ASCII.
@pytest.mark.parametrize("home", ["Zoë & 𠮷田 (it's me!)", "R&D 100%"], ids=["letters", "percent"])
def test_a_home_full_of_punctuation(tmp_path, home):
    world = World(tmp_path, home=home)
    world.install()
    put(world.vault / "orders.md", decision_card())
    assert world.write("a.js", IMPORT).refusal
    assert world.stop(VIOLATION, host="codex").refusal
    world.program = launcher_of(world)
    assert "orders-db" in world.run("why", "orders-db")
    failed = subprocess.run([*world.program, "no-such-command"], env=world.env, capture_output=True)
    assert failed.returncode and b"no-such-command" in failed.stderr  # Wine's `call` makes it 1
