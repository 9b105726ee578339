import pytest

from support.inside import Inside
from support.session import Session, commit_all, stand_in

RULE = "decide", "ticket", "Name the ticket.", "--require-in-commits"


@pytest.fixture
def shop(tmp_path):
    world = Inside(tmp_path)
    world.install()
    stand_in(world, "gh")
    commit_all(world, **{"a.py": "1\n"})
    return world


def said_after(shop, script):
    session = Session(shop)
    return session.shell(script).context + session.stop()


def test_each_text_is_needed_and_gits_own_subjects_are_exempt(shop):
    stops = "Add it", "PAY-1 Add it", "Merge the two lists", "Revert the cache"
    passes = (
        "PAY-1 Add it\n\nSigned-off-by: A <a@example.com>",
        "run git commit -sm 'PAY-1 Add it'",
        "Merge branch 'topic' into main",
        "Merge pull request #1 from a/topic",
        'Revert "Add it"\n\nThis reverts commit 1234.',
        "fixup! Add it",
    )
    examples = [f"--must-stop={each}" for each in stops] + [f"--must-pass={e}" for e in passes]
    shop.run(*RULE, r"PAY-\d+", "--require-in-commits", "Signed-off-by:", *examples)


def test_a_real_merge_and_revert_pass(shop):
    shop.run(*RULE, r"PAY-\d+")
    work = "git switch -qc b && echo 2 > a.py && git commit -qam PAY-1 && git switch -q main"
    assert not said_after(
        shop, f"{work} && git merge --no-ff --no-edit b && git revert --no-edit b"
    )
    assert shop.git("log", "-1", "--format=%s").startswith("Revert")


@pytest.mark.parametrize(
    ("entry", "command", "is_sent_back"),
    [
        (r"PAY-\d+", "gh pr create --title Add --body Why", True),
        (r"PAY-\d+", "gh pr create --title Add --body 'For PAY-1'", False),
        (r"PAY-\d+", "gh pr edit --title Add", False),
        (r"PAY-\d+", 'gh pr create --title Add --body "$BODY"', False),
        (r"PAY-\d+", "gh pr create --fill", False),
        (r"^fix: ", "gh pr edit --title Add", True),
        (r"^fix: ", "gh pr edit --body Why", False),
        ("Signed-off-by:", "gh pr create --title Add --body Why", False),
    ],
)
def test_a_pull_request_as_far_as_it_is_known(shop, entry, command, is_sent_back):
    shop.run(*RULE, entry)
    assert ("the pull request without" in said_after(shop, command)) == is_sent_back
