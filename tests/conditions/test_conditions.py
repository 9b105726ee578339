import pytest

from support.session import Session, commit_all, stand_in
from support.world import IMPORT, decision_card, put


@pytest.mark.parametrize(
    "flags",
    [
        ("--forbid", "yarn", "--when-command", "git commit"),
        ("--deny-command", "git push", "--path", "src/**"),
        ("--forbid-in-replies", "sorry", "--except-path", "*.md"),
    ],
)
def test_a_condition_that_could_change_nothing_is_refused(inside, flags):
    assert f"Leave out {flags[2]}" in inside.run("decide", "house", "A rule.", *flags, code=1)
    assert len(inside.json("decisions")["decisions"]) == 1


def test_written_by_hand_it_is_a_finding_and_the_rule_still_governs(inside):
    fields = {"decision_key": "a", "forbidden": "[yarn]", "when_command": "[git commit]"}
    put(inside.vault / "a.md", decision_card(**fields))
    assert "idle-condition" in inside.run("cards", code=None)
    assert inside.write("yarn.lock", "").refusal
    inside.run("decide", "a", "--forbid", "bower")


def test_a_reading_is_due_at_its_command(inside):
    stand_in(inside, "gh")
    put(inside.project / "guide.md", "Be kind.\n")
    flags = ("--require-read", "guide.md", "--when-command", "gh pr create")
    assert "running gh pr create without reading guide.md first" in inside.run(
        "decide", "guide", "Read it.", *flags
    )
    session = Session(inside)
    assert not session.write("a.py").refusal and not session.stop()
    session.prompt("Open a pull request.")
    session.shell("gh pr create --fill")
    assert "guide.md has not been read" in session.stop()
    session.prompt("Again.")
    session.read("guide.md")
    session.shell("gh pr create --fill")
    assert not session.stop()


def test_a_rule_with_a_branch_writes_no_native_rule(inside):
    flags = ("--deny-command", "make deploy", "--when-branch", "main")
    assert "Now blocked" not in inside.run("decide", "deploy", "Not from main.", *flags)
    inside.run("decide", "reset", "No reset.", "--deny-command", "make reset")
    inside.run("native-rules", "--apply")
    for name in (".claude/settings.local.json", ".codex/rules/epitype.rules"):
        assert "reset" in (text := (inside.project / name).read_text()) and "deploy" not in text


def test_the_branch_is_that_of_the_files_own_work_tree(inside):
    commit_all(inside)
    inside.run("decide", "orders-db", "--when-branch", "main")
    inside.git("worktree", "add", "-q", "-b", "docs/main", inside.root / "other")
    assert inside.write("a.js", IMPORT).refusal
    assert not inside.write(inside.root / "other/a.js", IMPORT).refusal
    inside.git("checkout", "-q", "--detach")
    assert not inside.write("a.js", IMPORT).refusal


def test_a_step_is_judged_on_the_branch_that_it_was_taken_on(inside):
    commit_all(inside)
    inside.run("decide", "wip", "No WIP.", "--forbid-in-commits", "WIP", "--when-branch", "main")
    session = Session(inside)
    session.shell("git switch -qc topic && git commit --allow-empty -m WIP && git switch -q main")
    assert not session.stop()
    session.prompt("Again.")
    session.shell("git commit --allow-empty -m 'WIP too' && git switch -q topic")
    assert "WIP too" in session.stop()


def test_an_agent_cannot_narrow_a_rule_to_a_branch(inside):
    inside.run("decide", "orders-db", "--when-branch", "x", env={"CLAUDECODE": "1"}, code=1)
    assert inside.edit(inside.decision_file(), "status:", "when_branch: [x]\nstatus:").refusal
