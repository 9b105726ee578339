"""A denied command that ran after all."""

import pytest

from support.repository import AGENT, Repository
from support.session import Session, stand_in


@pytest.fixture
def shop(tmp_path):
    world = Repository(tmp_path)
    world.run("preset", "no-push-to-main", "no-verify", "ask-before-commit")
    world.run("decide", "rm", "Never delete whole trees.", "--deny-command", "rm -rf")
    world.env |= AGENT
    return world


def sent_back(world, command):
    session = Session(world)
    session.shell(command)
    return session.stop()


def test_it_is_sent_back_once_and_the_owner_hears_of_it(shop):
    session = Session(shop)
    session.shell("git push --no-verify -q")
    reason = session.stop()
    assert "ran `git push origin main`" in reason and "Never skip git's hooks" in reason
    assert "do not try to undo it" in reason and "--force" not in reason
    last = session.end("I pushed to main.", stop_hook_active=True)
    assert not last.refusal and "no-push-to-main" in last.notice
    session.prompt("Thanks.")
    assert not session.stop()


def test_each_spelling_that_ran(shop):
    for command in (
        "rm -r -f build",
        "cd .. && rm -Rfv build | tail -1",
        "echo build | xargs rm -fr",
        "bash -c 'rm --recursive --force build'",
        "rm -rf build && false",
        "for d in a b; do rm -rf $d; done",
        "git push --no-verify origin topic:new",
    ):
        assert "which is denied" in sent_back(shop, command), command


def test_a_hidden_refusal_does_not_excuse_the_push_that_follows_it(shop):
    command = "git push origin main 2>/dev/null; git push -q --no-verify origin main; echo pushed"
    assert "ran `git push -q --no-verify origin main`" in sent_back(shop, command)


def test_what_did_not_run_or_is_allowed(shop):
    stand_in(shop, "make", "exit 1")
    for command in (
        "echo rm -rf build; rm -r build",
        "make && rm -rf build",
        "set -e; make; rm -rf build",
        "true || rm -rf build",
        "if false; then rm -rf build; fi",
        "git commit --allow-empty -m 'No --no-verify'",
        "git push origin main",
        "git push origin main 2>&1 | tail -1",
        "git push origin main 2>/dev/null; echo pushed",
        "git commit --allow-empty -nm x >/dev/null 2>&1 || true",
        "git commit --allow-empty -nm x; git status",
        "git push -f origin topic && git switch -q main",
    ):
        assert not sent_back(shop, command), command
    session = Session(shop)
    session.denied("rm -rf build")
    assert not session.stop()


def test_a_waiver_or_a_warning_sends_nothing_back(shop):
    del shop.env["CLAUDECODE"], shop.env["CLAUDE_CODE_SESSION_ID"]
    shop.run("waive", "rm")
    shop.run("decide", "no-push-to-main", "--warn")
    assert not sent_back(shop, "rm -rf build; git push origin main")


@pytest.mark.parametrize("is_lost", [True, False])
def test_a_refusal_that_the_hook_could_not_log_is_logged_once(shop, is_lost):
    session = Session(shop)
    session.shell("git push")
    if is_lost:
        (shop.vault / "_GATE_LOG.jsonl").unlink()
    session.stop()
    rows = [row for row in shop.gate_log() if row["kind"] == "git_block"]
    assert [row["decision"] for row in rows] == ["no-push-to-main"]
