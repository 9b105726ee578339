"""Our entries among git's hooks, beside the real pre-commit, husky and Git LFS."""

import json
import shlex
import shutil
import sys

import pytest

from support.repository import Repository, put_on_path, tool
from support.world import posix_only, put, snapshot, symlink

pytestmark = posix_only("the other tools' hooks are run by sh")
either_order = pytest.mark.parametrize("is_first", [True, False], ids=["before us", "after us"])
RULES = ("no-push-to-main", "no-verify", "conventional-commits")
COMMIT = "git commit -q --allow-empty"


def gits_own(repo):
    found = snapshot(repo.project / ".git")
    return {rel: found[rel] for rel in found if rel.startswith(("hooks", "config", "info", "EPI"))}


def set_up(repo, is_first, script):
    """Returns what their hooks were, if they came first."""
    if is_first:
        repo.does(script)
    before = gits_own(repo)
    repo.run("preset", *RULES)
    if not is_first:
        repo.person(script)
    return before


def add_the_lines(repo):
    """As a person would, from what doctor says."""
    repo.start()
    for found in repo.json("doctor", "--dry-run", code=None)["checks"]:
        if found["code"] == "git-hook-taken":
            path = repo.project / found["message"].partition(": ")[0]
            first, _, rest = (path.read_text() if path.exists() else "#!/bin/sh").partition("\n")
            lines = [first, found["fix"].partition("with: ")[2]]
            put(path, "\n".join([*(lines if first[0] == "#" else lines[::-1]), rest])).chmod(0o755)


def assert_enforced(repo):
    assert repo.refusal("git push") and repo.refusal(f"{COMMIT} -m Bad")
    repo.passes(f"{COMMIT} -m 'fix: a'")
    assert repo.refusal(f"{COMMIT} -nm 'fix: b' --date=2020-01-01T00:00")


@pytest.mark.parametrize("way_out", [[("retire", key) for key in RULES], [["uninstall"]]])
def test_nothing_is_left_behind(repo, way_out):
    before = set_up(repo, True, "true")
    assert_enforced(repo)
    assert repo.does("git add -A && git status --porcelain") == ""
    for command in way_out:
        repo.run(*command)
    assert gits_own(repo) == before and not (repo.home / ".epitype/hooks/epitype-git").exists()
    assert sorted(path.name for path in repo.project.iterdir()) == [".git", "a.txt"]


def test_a_person_starts_nothing_of_ours(repo):
    repo.run("preset", *RULES)
    put(repo.home / ".epitype/hooks/epitype-git", "#!/bin/sh\nexit 1\n")
    assert repo.does(f"{COMMIT} -m Bad && git push -q") == ""


@either_order
def test_beside_pre_commit(repo, is_first):
    pytest.importorskip("pre_commit")
    hook = {"id": "a", "name": "theirs", "entry": "true", "language": "system", "always_run": True}
    config = {"repos": [{"repo": "local", "hooks": [hook]}]}
    put(repo.project / ".pre-commit-config.yaml", json.dumps(config))
    repo.git("add", "-A")
    install = f"{shlex.quote(sys.executable)} -m pre_commit install -t pre-commit -t pre-push"
    before = set_up(repo, is_first, install)
    if is_first:
        assert all(gits_own(repo)[rel] == before[rel] for rel in before if rel.startswith("hooks"))
    add_the_lines(repo)
    assert_enforced(repo)
    assert "theirs" in repo.passes("git push origin main:other")
    repo.run("uninstall")
    assert "theirs" in repo.passes(f"{COMMIT} -m Bad && git push")
    assert not [rel for rel in gits_own(repo) if rel.endswith(".legacy")]


@either_order
def test_beside_husky(repo, is_first):
    symlink(repo.root / "bin/node", shutil.which("node") or pytest.skip("node is not installed"))
    put(repo.project / ".husky/pre-push", "wc -l\n")
    set_up(repo, is_first, f"node {shlex.quote(str(tool('husky/node_modules/husky/bin.js')))}")
    notice, status = repo.start().notice, repo.run("status")
    if (repo.root / "bin/git").exists():
        assert "Not in force" not in status and "Now blocked by git's hooks" in status
    else:
        assert ".husky/pre-push" in status and "Now blocked by git's hooks" not in status
        assert "Not every rule" in notice and not repo.start().notice
    add_the_lines(repo)
    assert_enforced(repo)
    assert "1" in repo.passes("git push -q origin main:other").split()  # theirs still gets the refs
    repo.run("uninstall")
    assert repo.git("config", "core.hooksPath") == ".husky/_\n"
    repo.passes("git push")


@either_order
def test_beside_git_lfs(repo, is_first):
    def uploads(run, name):
        repo.does(f"echo {name} > {name}.bin && git add -A && git commit -qm 'fix: {name}'")
        run(f"git push -q origin main:{name}")
        return f"{name}\n".encode() in snapshot(repo.root / "remote.git/lfs").values()

    put_on_path(repo, "git-lfs")
    set_up(repo, is_first, "git lfs install; git lfs track '*.bin'")
    add_the_lines(repo)
    assert_enforced(repo)
    assert uploads(repo.passes, "agents") and uploads(repo.does, "persons")
    repo.does("echo late > late.bin && git add -A && git commit -qm 'fix: late'")
    repo.run("uninstall")
    repo.does("git push -q")
    assert b"late\n" in snapshot(repo.root / "remote.git/lfs").values()


def test_a_message_is_judged_after_someone_elses_hook_has_added_to_it(repo):
    script = '#!/bin/sh\nprintf "fix: %s" "$(cat "$1")" >"$1"\n'
    put(repo.project / ".git/hooks/prepare-commit-msg", script).chmod(0o755)
    repo.run("preset", "conventional-commits")
    repo.passes(f"{COMMIT} -m Good")


def test_a_linked_hooks_folder_is_someone_elses(shop):
    shutil.rmtree(shop.project / ".git/hooks")
    put(shop.project / "hooks/README", "Ours.")
    symlink(shop.project / ".git/hooks", shop.project / "hooks")
    shop.run("preset", *RULES)
    assert list(snapshot(shop.project / "hooks")) == ["README"]


def test_objects_that_git_lfs_left_stop_no_push_once_it_is_uninstalled(shop):
    if shutil.which("git-lfs", path=shop.env["PATH"]):
        pytest.skip("the system has Git LFS")
    shop.run("preset", *RULES)
    put(shop.project / ".git/lfs/objects/ab/cd/abcd", "")
    assert shop.person("git -c filter.lfs.clean=git-lfs push")[0]  # it is only off the PATH
    shop.does("git push")


def test_a_key_in_our_section_never_joins_someone_elses(tmp_path):
    repo = Repository(tmp_path, has_new_git=True)
    repo.does("git config hook.lint.event pre-push && git config hook.lint.command true")
    before = (config := repo.project / ".git/config").read_bytes()
    repo.run("preset", "no-force-push")
    repo.does("git config hook.epitype-pre-push.enabled false")
    repo.run("retire", "no-force-push")
    assert config.read_bytes() == before


@posix_only("file modes")
def test_our_line_counts_only_in_a_hook_that_git_runs(shop):
    hook = put(shop.project / ".git/hooks/pre-commit", "#!/bin/sh\nepitype-git pre-commit\n")
    assert "every host: running git commit --no-verify" not in shop.run("preset", "no-verify")
    shop.passes(f"{COMMIT} -m Fix")
    hook.chmod(0o755)
    assert "every host: running git commit --no-verify" in shop.run("status")


def test_nothing_stays_in_a_submodule_that_is_no_longer_checked_out(repo):
    repo.does("git -c protocol.file.allow=always submodule add -q ../remote.git sub")
    repo.run("preset", "no-force-push")
    repo.does("git submodule deinit -q -f sub")
    repo.run("retire", "no-force-push")
    assert b"epitype" not in b"".join(snapshot(repo.project / ".git/modules").values())
