import pytest

from support.session import Session, commit_all, stand_in
from support.world import put, snapshot

BAD = "Fix the cache\n\nCo-Authored-By: Claude <noreply@example.com>"
COMMIT = "git commit -q --allow-empty"


@pytest.fixture
def strict(world):
    commit_all(world)
    world.run("preset", "no-ai-coauthor")
    return world


@pytest.mark.parametrize(
    "command",
    [
        f"{COMMIT} -m '{BAD}'",
        f"{COMMIT} -m \"$(cat <<'EOF'\n{BAD}\nEOF\n)\"",
        f"{COMMIT} -F ../message.txt && {COMMIT} -m Fine",
    ],
)
def test_the_message_is_read_as_git_stored_it(strict, command):
    put(strict.root / "message.txt", BAD)
    session = Session(strict)
    session.shell(command)
    reason = session.stop()
    assert "Co-Authored-By: Claude" in reason
    assert ("git rebase" if "Fine" in command else "--amend") in reason


def test_an_amended_commit_and_other_peoples_are_not_owed(strict):
    session = Session(strict)
    strict.git("commit", "--allow-empty", "-m", BAD)
    session.shell(f"{COMMIT} -m '{BAD}'")
    session.shell(f"{COMMIT} --amend -m 'Fix the cache'")
    strict.git("commit", "--allow-empty", "-m", BAD)
    assert not session.stop()


def test_a_pushed_commit_is_never_to_be_rewritten(strict):
    strict.git("init", "-q", "--bare", strict.root / "remote")
    strict.git("remote", "add", "origin", strict.root / "remote")
    session = Session(strict)
    session.shell(f"{COMMIT} -m '{BAD}' && git push -q origin main")
    assert "pushed already" in (reason := session.stop())
    assert "amend" not in reason and "rebase" not in reason


def test_a_pull_request_counts_until_it_is_edited(strict):
    stand_in(strict, "gh")
    strict.run("preset", "conventional-commits")
    create = f"gh pr create --title 'fix: cache' --body \"$(cat <<'EOF'\n{BAD}\nEOF\n)\""
    session = Session(strict)
    session.shell(create)
    assert "gh pr edit" in session.stop()
    session.prompt("Again.")
    session.shell(create)
    session.shell("gh pr edit --body 'Expires old keys.'")
    assert not session.stop()
    session.prompt("Reword the body.")
    session.shell("gh pr edit --body 'Expires keys.'")
    assert not session.stop()


def test_check_judges_a_message_file_without_its_comments(strict):
    draft = put(strict.root / "draft", BAD.replace("\n", "\r\n"))
    assert "no-ai-coauthor" in strict.run("check", "--message", draft, code=1)
    strict.run("check", "--message", "--vault", strict.vault, draft, code=1)
    put(draft, "Fix the cache\n# " + BAD.replace("\n", "\n# "))
    strict.run("check", "--message", draft)
    assert "is not a file" in strict.run("check", "--message", "gone", code=2)


def test_a_failed_commit_is_not_mistaken_for_someone_elses(strict):
    session = Session(strict)
    session.shell("git commit -m Nothing")
    strict.git("commit", "--allow-empty", "-m", BAD)
    assert not session.stop()


@pytest.mark.parametrize(
    "start", ["cd lib && git", "git -c a.b=c -C lib", 'cd "$(git rev-parse --show-toplevel)"; git']
)
def test_a_commit_is_found_in_whichever_repository_of_the_project(strict, start):
    strict.new_project("shop/lib")
    session = Session(strict)
    session.shell(f"{start} -c user.name=T -c user.email=t commit --allow-empty -m '{BAD}'")
    assert "Co-Authored-By" in session.stop()


@pytest.mark.parametrize(
    "command",
    [
        f"{COMMIT} -m '{BAD}' && git pull -q --rebase . other",
        f"git merge -q --no-ff other -m '{BAD}'",
        f"git worktree add -q ../new && cd ../new && {COMMIT} -m '{BAD}'",
        f"rtk {COMMIT} -m '{BAD}'",
        "save",
        "git -c alias.ci=commit ci --allow-empty -F ../message.txt",
        f"echo '{BAD}' > ../body && gh pr create -t Cache --body-file ../body; rm ../body",
        "gh pr create -t Cache --body-file ../message.txt; rm ../message.txt",
        f"gh pr merge 1 --squash --body '{BAD}'",
    ],
)
def test_a_commit_is_found_however_it_was_made(strict, command):
    put(strict.root / "message.txt", BAD)
    stand_in(strict, "gh")
    stand_in(strict, "rtk", '"$@"')
    stand_in(strict, "save", f"{COMMIT} -F ../message.txt")
    strict.git("switch", "-qc", "other")
    commit_all(strict, **{"other.txt": "x"})
    strict.git("switch", "-q", "main")
    session = Session(strict)
    session.shell(command)
    assert "Co-Authored-By: Claude" in session.stop()


@pytest.mark.parametrize(
    "command",
    [
        "git switch -q other && git commit -q --allow-empty --amend --no-edit",
        "git pull -q --no-rebase . other",
        f"{COMMIT} -m Mine && git cherry-pick --allow-empty other",
        f"{COMMIT} -m Mine && git rebase -q main other",
    ],
)
def test_the_owners_wording_is_not_the_agents(strict, command):
    strict.git("switch", "-qc", "other")
    strict.git("commit", "--allow-empty", "-m", BAD)
    strict.git("switch", "-q", "main")
    session = Session(strict)
    session.shell(command)
    assert not session.stop()


@pytest.mark.parametrize("command", ["npm install", "npm run build", "npm run lint"])
def test_a_commit_during_a_build_is_the_owners(strict, command):
    stand_in(strict, "npm", f"{COMMIT} -m '{BAD}'")
    session = Session(strict)
    session.shell(command)
    assert not session.stop()


def test_the_text_of_a_pull_request_is_not_kept_past_its_turn(strict):
    stand_in(strict, "gh")
    put(strict.project / "body.md", "Something private")
    session = Session(strict)
    session.shell("gh pr create --title Fine --body-file body.md")
    assert not session.stop()
    assert not any(
        b"private" in kept for kept in snapshot(strict.home / ".epitype/sessions").values()
    )
