"""What git's own hooks refuse an agent, with real git and a real remote."""

import json
import sys

import pytest

from support.repository import AGENT, refs
from support.world import put

TRAILER = "Co-Authored-By: Claude <noreply@example.com>"
COMMIT = "git commit -q --allow-empty"


def test_a_push_to_main_however_it_is_spelled(repo):
    repo.run("preset", "no-push-to-main")
    repo.git("config", "alias.up", "push")
    for script in (
        "git push",
        "git push -u origin HEAD",
        "git push origin HEAD:refs/heads/main",
        "git push origin +topic:main",
        "git push --all origin",
        "git push --mirror",
        "git push origin :main",
        "cd .. && git -C shop -c a.b=c push origin main",
        "git push ../remote.git main",
        "git up",
        "echo 'git push' > ../s.sh && sh ../s.sh",
    ):
        assert 'the rule no-push-to-main: "Never push to main.' in repo.refusal(script)
    row = repo.gate_log()[0]
    assert (row["kind"], row["host"], row["session_id"]) == ("git_block", "claude", "s1")
    assert "11 blocks this week" in repo.run("status")
    repo.passes("git push origin main:docs/main main:maintenance && git push -f origin topic")
    repo.does("git push")


def test_a_forced_push_is_stopped_only_if_both_forces_are_denied(repo):
    repo.run("decide", "lease", "Force only with a lease.", "--deny-command", "git push --force")
    repo.run("preset", "no-push-to-main")
    repo.passes("git push --force-with-lease origin topic")
    repo.run("preset", "no-force-push")
    repo.does(f"git switch -q topic && {COMMIT} --amend -m Again")
    for script in (
        "git push -uf origin topic",
        "git push origin +topic",
        "git push --force-with-lease",
    ):
        assert "`git push --force origin topic`" in repo.refusal(script)
    assert "rejected" in repo.person("git push", env=AGENT)[1]
    repo.passes("git push origin topic:new && git push origin :new")


def test_a_remote_that_is_ahead_is_no_violation(repo):
    repo.run("preset", "no-force-push")
    repo.git("clone", "-q", "remote.git", other := repo.root / "other", cwd=repo.root)
    repo.git("commit", "--allow-empty", "-m", "Theirs", cwd=other)
    repo.git("push", cwd=other)
    for script in ("git push", "git push -f"):
        assert "fetch first" in repo.refusal(script)
    assert repo.gate_log() == []
    repo.passes("git pull -q --rebase && git push")


def test_a_message_is_refused_before_the_commit_is_made(repo):
    repo.run("preset", "no-ai-coauthor")
    put(repo.root / "editor", f"#!/bin/sh\nprintf 'Fix\\n\\n{TRAILER}\\n' >\"$1\"\n").chmod(0o755)
    for script in (
        f"{COMMIT} -m Fix -m '{TRAILER}'",
        f"{COMMIT} -nm Fix --trailer '{TRAILER}'",
        f"{COMMIT} --amend --no-edit --trailer '{TRAILER}'",
        f"printf 'Fix\\n\\n{TRAILER}' | {COMMIT} -F -",
        f"GIT_EDITOR=../editor {COMMIT}",
        f"git merge --no-verify topic -m Join -m '{TRAILER}'",
    ):
        assert "reword it" in repo.refusal(script)
    repo.passes(f"git merge --abort; {COMMIT} -m Fix")
    repo.does(f"{COMMIT} -m Fix -m '{TRAILER}'")
    assert repo.refusal(f"{COMMIT} -m Fix -m '{TRAILER}'")


def test_what_git_replays_or_words_itself_is_not_the_agents(repo):
    repo.does("git switch -qc side topic && echo b > a.txt && git commit -qam 'The owner: b'")
    repo.does("git switch -q main && echo c > a.txt && git commit -qam 'The owner: c'")
    repo.run("decide", "words", "Say fix.", "--forbid-in-commits", r"\A(?!fix).")
    repo.run("preset", "no-verify")
    resolve = "echo $RANDOM > a.txt; git add a.txt"
    repo.passes(f"git cherry-pick side; {resolve}; git cherry-pick --continue")
    repo.passes(f"git switch -q side; git rebase main; {resolve}; git rebase --continue")
    repo.passes("git rebase -f --root && git commit --amend --no-edit && git commit --amend")
    repo.passes("git revert --no-edit HEAD && git revert -e HEAD")
    repo.passes("git switch -q main && git merge --no-edit topic")
    assert repo.refusal("git revert -n HEAD^ && git commit -m Undo")


def test_skipped_hooks(repo):
    repo.run("preset", "no-verify")
    for flags in ("-nm x", "-m x -n", "-m x --no-veri", "--amend --no-edit --no-verify"):
        assert "`git commit --no-verify`" in repo.refusal(f"{COMMIT} {flags}")
    # A commit that fails after pre-commit does not vouch for the next.
    assert repo.refusal(f"git commit --amend -m ''; {COMMIT} --amend -nm x")
    repo.passes(f"{COMMIT} -m 'Never use --no-verify'")


def test_a_variable_that_skips_hooks_unless_the_host_had_it_already(shop):
    shop.run("preset", "no-verify")
    assert "`HUSKY=0 git commit`" in shop.refusal(f"export HUSKY=0; {COMMIT} -m x")
    assert "`SKIP=a,b git push origin main`" in shop.refusal("SKIP=a,b git push")
    shop.passes(f"HUSKY=1 {COMMIT} -m x")
    shop.env["HUSKY"] = "0"
    shop.start()
    shop.passes(f"{COMMIT} -m x && git push")


def test_the_branch_a_warning_a_waiver_and_a_pause(repo):
    rule = ("decide", "branches", "Never commit on main.", "--deny-command", "git commit")
    told = repo.run(*rule, "--when-branch", "main")
    assert "Now blocked by git's hooks, in every host: running git commit, on the branch" in told
    assert "or waive the rule" in repo.refusal(f"{COMMIT} -m x")
    repo.passes(f"git switch -q topic && {COMMIT} -m x && git switch -q main")
    for lift, restore in ((("waive", "branches"), ("resume", "branches")), (["pause"], ["resume"])):
        repo.run(*lift)
        assert repo.passes(f"{COMMIT} -m x") == ""
        repo.run(*restore)
        assert repo.refusal(f"{COMMIT} -m x")
    repo.run("decide", "branches", "--warn")
    assert repo.passes(f"{COMMIT} -m x").count("Never commit on main.") == 1
    kinds = [row["kind"] for row in repo.gate_log()]
    assert kinds == ["git_block", "waiver_use", "git_block", "git_block", "git_note"]


def test_a_command_to_ask_about_is_left_to_the_host(shop):
    shop.run("preset", "ask-before-commit", "conventional-commits")
    shop.passes(f"{COMMIT} -m 'fix: x'")


def test_a_push_that_lacks_a_required_change(repo):
    rule = ("--require-change", "NEWS", "--path", "src/**", "--require-run", "make")
    repo.run("decide", "news", "Note it before you push.", *rule, "--when-command", "git push")
    repo.passes("git push")
    repo.does("mkdir src && touch src/a.py NEWS && git add src && git commit -qm A")
    assert "no change to NEWS" in repo.refusal("git push origin main:new")
    repo.passes("git add NEWS && git commit -qm News && git push && git tag v1 && git push --tags")


def test_worktrees_and_submodules(repo):
    repo.does("git -c protocol.file.allow=always submodule -q add ../remote.git lib")
    repo.does(
        "git commit -qm Lib && git -C lib config user.name T && git -C lib config user.email t"
    )
    repo.run("preset", "no-ai-coauthor", "no-verify")
    repo.does("git worktree add -q ../tree topic")
    for place in (repo.root / "tree", repo.project / "lib"):
        assert repo.refusal(f"{COMMIT} -m x -m '{TRAILER}'", place)
        assert repo.refusal(f"{COMMIT} -nm x", place)
        repo.passes(f"{COMMIT} -m x", place)
    repo.run("retire", "no-ai-coauthor")
    repo.run("retire", "no-verify", cwd=repo.root / "tree")
    assert (
        repo.person("grep -rli epitype .git --exclude=epitype-id; find .git -name 'EPITYPE*'")[1]
        == ""
    )


def test_git_goes_on_if_epitype_is_off_broken_or_gone(repo):
    repo.run("preset", "no-push-to-main")
    script, config = repo.home / ".epitype/hooks/epitype-git", repo.home / ".epitype/config.json"
    whole, settings = script.read_text(), config.read_text()
    for damage in (
        lambda: put(config, json.dumps(json.loads(settings) | {"git_hooks": False})),
        lambda: put(script, whole.replace("\npython=", "\npython=/gone")),
        lambda: put(script, whole.replace("epitype.hook", "epitype.missing")),
        script.unlink,
    ):
        before = refs(repo)
        damage()
        repo.passes(f"{COMMIT} -m x && git push")
        assert refs(repo)[1] != before[1]
        put(config, settings)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows how git was called")
def test_a_dry_run_is_no_push(repo):
    repo.run("preset", "no-push-to-main")
    repo.git("config", "alias.try", "push -n")
    repo.passes("git push --dry-run && git -C . push -qn origin main && git try")
    assert repo.gate_log() == []
    for script in ("git push -n --no-dry-run", "git push --repo -n origin main"):
        assert repo.refusal(script)


def test_a_push_from_outside_the_work_tree(repo):
    repo.run("preset", "no-push-to-main")
    assert repo.refusal("git --git-dir=shop/.git push", cwd=repo.root)
