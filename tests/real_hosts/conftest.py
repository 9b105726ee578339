"""The real hosts, from `.hosts/` (see `.ci/run`), each against a scripted model."""

import json
import os
import tempfile
from pathlib import Path

import pytest

from epitype import hosts
from support import claude_rig, codex_rig, copilot_rig, opencode_rig, pi_rig
from support.world import REPO, World

HOSTS = Path(os.environ.get("EPITYPE_TEST_HOSTS", REPO / ".hosts"))
BIN = HOSTS / "node_modules/.bin"
PROGRAMS = {
    "claude": BIN / "claude",
    "codex": BIN / "codex",
    "old_pi": BIN / "pi",
    "pi": HOSTS / "pi-new/node_modules/.bin/pi",
    "opencode": HOSTS / "opencode/node_modules/.bin/opencode",
    "copilot": HOSTS / "copilot/node_modules/.bin/copilot",
}


def why_not():
    if not all(program.exists() for program in PROGRAMS.values()):
        return "the hosts are not installed in .hosts/; .ci/run installs them"
    routes = Path("/proc/self/net/route")
    if not routes.exists() or len(routes.read_text().splitlines()) > 1:
        return "not in a loopback-only network namespace; tests/run_all.py makes one on Linux"
    return None


class Claude:
    name = "claude"
    binary = BIN / "claude"

    def __init__(self, world):
        self.world = world

    def run(self, prompt, script, *arguments, cwd=None):
        arguments = ["--allowedTools", "Write,Edit,Bash", *arguments]
        return claude_rig.run_claude(
            self.binary, self.world.home, cwd or self.world.project, prompt, script, arguments
        )

    def write(self, name, content):
        return {
            "tool": "Write",
            "input": {"file_path": str(self.world.project / name), "content": content},
        }

    def shell(self, command):
        return {"tool": "Bash", "input": {"command": command}}

    def tool(self, name, **arguments):
        return {"tool": f"mcp__epitype__{name}", "input": arguments}


class Codex(Claude):
    name = "codex"
    binary = BIN / "codex"

    def run(self, prompt, script, *arguments, cwd=None, trust=True):
        place = self.binary, self.world.home, cwd or self.world.project
        if trust:
            codex_rig.trust_all(*place)
        return codex_rig.run_codex(*place, prompt, script, arguments)

    def write(self, name, content):
        added = "".join(f"+{line}\n" for line in content.splitlines())
        return {"patch": f"*** Begin Patch\n*** Add File: {name}\n{added}*** End Patch\n"}

    def shell(self, command):
        return {"shell": command}

    def tool(self, name, **arguments):
        call = {"type": "function_call", "namespace": "mcp__epitype", "name": name}
        return {"item": {**call, "arguments": json.dumps(arguments)}}


class Pi(Claude):
    name = "pi"
    binary = PROGRAMS["pi"]

    def run(self, prompt, script, cwd=None):
        return pi_rig.run_pi(
            self.binary, self.world.home, cwd or self.world.project, prompt, script
        )

    def write(self, name, content):
        return {"tool": "write", "input": {"path": name, "content": content}}

    def shell(self, command):
        return {"tool": "bash", "input": {"command": command}}

    def tool(self, name, **arguments):
        return {"tool": name, "input": arguments}


class OldPi(Pi):
    binary = PROGRAMS["old_pi"]


class OpenCode(Claude):
    name = "opencode"

    def run(self, prompt, script, *arguments, cwd=None, model="m"):
        place = PROGRAMS["opencode"], self.world.home, cwd or self.world.project
        return opencode_rig.run_opencode(*place, prompt, script, arguments, model)

    def write(self, name, content):
        return {"tool": "write", "input": {"filePath": name, "content": content}}

    def read(self, name):
        return {"tool": "read", "input": {"filePath": name}}

    def shell(self, command):
        return {"tool": "bash", "input": {"command": command, "description": "A step"}}

    def tool(self, name, **arguments):
        return {"tool": f"epitype_{name}", "input": arguments}

    def delegate(self, prompt):
        task = {"description": "A task", "prompt": prompt, "subagent_type": "general"}
        return {"tool": "task", "input": task}


class Copilot(OpenCode):
    name = "copilot"

    def __init__(self, world, cache):
        super().__init__(world)
        self.cache = cache

    def run(self, prompt, script, *arguments, cwd=None, model="m"):
        place = PROGRAMS["copilot"], self.world.home, cwd or self.world.project
        arguments = "--allow-all-tools", "--allow-all-paths", *arguments
        return copilot_rig.run_copilot(*place, prompt, script, arguments, self.cache, model)

    def write(self, name, content):
        arguments = {"path": str(self.world.project / name), "file_text": content}
        return {"tool": "create", "input": arguments}

    def read(self, name):
        return {"tool": "view", "input": {"path": str(self.world.project / name)}}

    def tool(self, name, **arguments):
        return {"tool": f"epitype-{name}", "input": arguments}

    def delegate(self, prompt):
        task = {"name": "task", "description": "A task", "prompt": prompt, "mode": "sync"}
        return {"tool": "task", "input": {**task, "agent_type": "general-purpose"}}


@pytest.fixture
def world():
    """Outside the temp folder, which Codex's sandbox would let the agent write to."""
    if reason := why_not():
        (pytest.fail if os.environ.get("EPITYPE_TEST_REQUIRE_HOSTS") else pytest.skip)(reason)
    with tempfile.TemporaryDirectory(dir="/var/tmp", ignore_cleanup_errors=True) as root:
        made = World(root, hosts=hosts.NAMES, home="Test User (工作)")
        made.install("--approve-tools")
        yield made


@pytest.fixture
def claude(world):
    return Claude(world)


@pytest.fixture
def codex(world):
    return Codex(world)


@pytest.fixture
def pi(world):
    return Pi(world)


@pytest.fixture
def old_pi(world):
    return OldPi(world)


@pytest.fixture
def opencode(world):
    return OpenCode(world)


@pytest.fixture
def copilot(world, tmp_path_factory):
    return Copilot(world, tmp_path_factory.getbasetemp() / "copilot")


@pytest.fixture(params=["claude", "codex", "pi"])
def host(request):
    """The others are slow to start, so a test that wants them parametrizes this by name."""
    return request.getfixturevalue(request.param)
