"""A project with a real remote, in which an agent and a person run real git."""

import os
import subprocess
from pathlib import Path

import pytest

from support.inside import Inside
from support.session import bash, commit_all
from support.world import REPO, symlink

# Conda-forge's git, Git LFS and PowerShell, and npm's husky. `.ci/run` installs them.
TOOLS = Path(os.environ.get("EPITYPE_TEST_TOOLS", REPO / ".conda/tools"))
AGENT = {"CLAUDECODE": "1", "CLAUDE_CODE_SESSION_ID": "s1", "GIT_EDITOR": "true"}
REFUSED = "Epitype refused this"


def tool(rel):
    if not (TOOLS / rel).exists():
        pytest.skip(f"{rel} is not installed in .conda/tools; .ci/run installs it")
    return TOOLS / rel


def put_on_path(world, name):
    symlink(world.root / "bin" / name, tool(f"bin/{name}"))


def add_remote(world):
    """On `main`, one commit ahead of the remote. `topic` is pushed, and has been rewritten."""
    commit_all(world, **{"a.txt": "a\n"})
    world.git("init", "-q", "--bare", "-b", "main", world.root / "remote.git")
    world.git("remote", "add", "origin", world.root / "remote.git")
    world.git("switch", "-qc", "topic")
    world.git("commit", "-q", "--allow-empty", "-m", "Topic")
    world.git("push", "-qu", "origin", "main", "topic")
    world.git("commit", "-q", "--allow-empty", "--amend", "-m", "Topic, rewritten")
    world.git("switch", "-q", "main")
    world.git("commit", "-q", "--allow-empty", "-m", "Ahead")


def refs(world):
    """Every branch and tag, here and at the remote."""
    places = (world.project, world.root / "remote.git")
    return [world.git("for-each-ref", "refs/heads", "refs/tags", cwd=each) for each in places]


class Repository(Inside):
    def __init__(self, root, has_new_git=False):
        super().__init__(root, home='it\'s "home" $HOME #1' if os.name == "posix" else "home")
        if has_new_git:
            put_on_path(self, "git")
        add_remote(self)
        self.install()

    def person(self, script, cwd=None, env=None):
        """The exit code, and all that it printed."""
        done = subprocess.run(
            [bash(), "-c", script],
            cwd=cwd or self.project,
            env={**self.env, "GIT_EDITOR": "true", **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        return done.returncode, done.stdout

    def does(self, script, cwd=None, env=None):
        code, output = self.person(script, cwd, env)
        assert code == 0, output
        return output

    def passes(self, script, cwd=None):
        output = self.does(script, cwd, AGENT)
        assert REFUSED not in output
        return output

    def refusal(self, script, cwd=None):
        """The one line, once it is certain that no ref has moved."""
        before = refs(self)
        code, output = self.person(script, cwd, AGENT)
        assert code and REFUSED in output and refs(self) == before, f"{script}: {output}"
        (line,) = (line for line in output.splitlines() if REFUSED in line)
        return line
