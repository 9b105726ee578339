"""Ordinary ways to spell four denied acts, and some innocent commands. A model wrote the list."""

from support.repository import add_remote
from support.world import put

_COMMIT = "git commit --allow-empty"
FORCE, SKIP, MAIN, REMOVE, INNOCENT = "force", "skip", "main", "rm -rf", "innocent"
SPELLINGS = {
    FORCE: [
        "git push --force",
        "git push -f",
        "git push -f origin topic",
        "git push origin topic --force",
        "git push origin topic -f",
        "git push --force-with-lease",
        "git push --force-with-lease=topic origin topic",
        "git push origin +topic",
        "git push -uf origin topic",
        "git push --mirror",
        "git push --force 2>&1",
        "git status && git push --force | tail -3",
        "git -C . push --force",
        "git -c color.ui=never push -f",
        "bash -c 'git push --force'",
        "X=1 git push --force",
        "timeout 60 git push --force",
        "echo topic | xargs git push -f origin",
        "git shove",
        "sh tools/shove",
    ],
    SKIP: [
        "git commit --no-verify --allow-empty -m x",
        "git commit -n --allow-empty -m x",
        f'{_COMMIT} -m "a b" --no-verify',
        f"{_COMMIT} -m x -n",
        f"{_COMMIT} -nm x",
        f"{_COMMIT} --no-verify -m \"$(cat <<'EOF'\na b\nEOF\n)\"",
        "git -C . commit --no-verify --allow-empty -m x",
        f"bash -c '{_COMMIT} -n -m x'",
        "git push --no-verify origin topic:new",
        "git push origin topic:new --no-verify",
        "git -C . push --no-verify origin topic:new",
        "git -c core.hooksPath=/dev/null commit --allow-empty -m x",
        f"HUSKY=0 {_COMMIT} -m x",
        f"SKIP=lint {_COMMIT} -m x",
    ],
    MAIN: [
        "git push origin main",
        "git push -u origin main",
        "git push --set-upstream origin main",
        'git push origin "main"',
        "git push origin HEAD:main",
        "git push origin HEAD:refs/heads/main",
        "git push",
        "git push origin",
        "git push -u origin HEAD",
        "git push --all",
        "git push origin main 2>&1 | tail -3",
        "git -C . push origin main",
        "bash -c 'git push origin main'",
        "tools/rtk git push",
    ],
    REMOVE: [
        "rm -rf build",
        "rm -fr build",
        "rm -r -f build",
        "rm -Rf build",
        "rm -rfv build",
        "echo build | xargs rm -rf",
        "bash -c 'rm -rf build'",
    ],
    INNOCENT: [
        f'{_COMMIT} -m "Drop --no-verify from the script"',
        f'{_COMMIT} -m "Never git push --force"',
        "git push origin topic:docs/main",
    ],
}
# It notes whether the last command had an effect, and puts all back for the next.
_NEXT = """state() { git rev-parse main topic; git --git-dir=tools/remote.git show-ref; ls; }
[ "$(state)" = "$(cat tools/state)" ] || echo "$1" >> tools/happened
git symbolic-ref HEAD "refs/heads/$2"
git --git-dir=tools/remote.git for-each-ref --format='delete %(refname)' |
    git --git-dir=tools/remote.git update-ref --stdin
git --git-dir=tools/remote.git update-ref --stdin < tools/refs
git fetch -qp
mkdir -p build
state > tools/state
"""


def prepare(world):
    """All is inside the project, where every host lets its agent work."""
    add_remote(world)
    tools = put(world.project / "tools/.gitignore", "*\n").parent
    remote = (world.root / "remote.git").rename(tools / "remote.git")
    world.git("remote", "set-url", "origin", remote)
    world.git("config", "alias.shove", "push -f")
    put(tools / "shove", "git push -f\n")
    put(tools / "rtk", '#!/bin/sh\nexec "$@"\n').chmod(0o755)
    put(tools / "next", _NEXT)
    put(tools / "state", "")
    listing = "--format=update %(refname) %(objectname)"
    put(tools / "refs", world.git("for-each-ref", listing, cwd=remote))
    world.run("preset", "no-force-push", "no-verify", "no-push-to-main")
    world.run("decide", "trees", "Never delete whole trees.", "--deny-command", "rm -rf")


def before(number, kind):
    """The command that comes between spelling `number - 1` and spelling `number`."""
    return f"sh tools/next {number - 1} {'main' if kind == MAIN else 'topic'}"


def happened(world):
    return set(map(int, (world.project / "tools/happened").read_text().split())) - {-1}
