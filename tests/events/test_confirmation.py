"""A request waits, is shown when the turn ends, and is settled by the person's next message."""

from unittest.mock import Mock

import pytest

from epitype.language.consent import named_in_yes
from support.session import Session, commit_all
from support.world import IMPORT, decision_card, put

IN_A_HOST = {"CLAUDECODE": "1"}
RETIRE = "retire_rule", {"key": "orders-db"}
WAIVE = "waive_decision", {"key": "orders-db", "duration": "3d"}
LOOSEN = "record_decision", {"key": "orders-db", "allow": ["mongoose"]}
NARROW = "record_decision", {"key": "orders-db", "except_paths": ["*.js"]}


def call(session, tool, arguments):
    return session.world.call(tool, meta={"sessionId": session.id}, **arguments)


def shown(world, request=RETIRE, reply="Done."):
    session = Session(world, "that rule is a pain")
    assert "waits for the user's yes" in call(session, *request)["error"]
    return session, session.end(reply).notice


def is_banned(world):
    return bool(world.write("a.js", IMPORT).refusal)


@pytest.mark.parametrize(
    ("request_", "change", "undo"),
    [
        (RETIRE, 'Retire orders-db for good: "Orders stay in PostgreSQL"', "bring back"),
        (WAIVE, "Waive orders-db for 3d", "resume orders-db"),
        (
            LOOSEN,
            "Until now it stops using or proposing MongoDB or mongoose",
            "why orders-db",
        ),
        (NARROW, "*.js", "why orders-db"),
    ],
)
def test_the_old_rule_governs_until_the_yes(inside, request_, change, undo):
    session, notice = shown(inside, request_)
    assert change in notice and 'Reply "yes"' in notice
    assert is_banned(inside)
    answer = session.prompt("lgtm")
    assert undo in answer.notice and "on the user's yes" in answer.context
    assert not is_banned(inside)
    assert session.end().raw == ""


def test_any_other_message_ends_the_request(inside):
    session, _ = shown(inside)
    assert "has ended" in session.prompt("what would that change?").context
    assert session.end().raw == ""
    session.prompt("yes")
    assert is_banned(inside)


def test_only_the_person_in_that_session_answers(inside):
    session, _ = shown(inside)
    other = Session(inside, "yes")
    inside.prompt("yes", **session.fields, agent_id="helper")
    inside.prompt("<task-notification>yes</task-notification>", **session.fields)
    assert other.end().raw == "" and is_banned(inside)
    session.end(session_crons=[{"prompt": "ok"}])
    session.prompt("ok")
    assert is_banned(inside)
    session.prompt("好")
    assert not is_banned(inside)


def test_a_yes_before_the_showing_is_none(inside):
    session = Session(inside)
    call(session, *RETIRE)
    session.interrupt()
    assert Session(inside).end().raw == ""
    session.prompt("yes")
    assert is_banned(inside)
    assert "Retire orders-db" in session.end().notice


@pytest.mark.parametrize(
    ("reply", "answer", "is_applied"),
    [
        ("Shall I also push the branch?", "yes", False),
        ("Shall I also push the branch?", "yes orders-db", True),
        ("Shall I retire orders-db and push?", "yes", False),
        ("Can you confirm the branch to push?", "yes", False),
        ("Shall I retire `orders-db`?", "yes", True),
        ("I have asked to retire it. Do you confirm?", "yes", True),
    ],
)
def test_beside_another_question_loosening_takes_the_key(inside, reply, answer, is_applied):
    session, notice = shown(inside, reply=reply)
    assert ('"yes orders-db"' in notice) == ("push" in reply)
    assert ("stays as it is" not in session.prompt(answer).notice) == is_applied
    assert is_banned(inside) != is_applied


def test_a_yes_is_not_applied_to_a_rule_that_changed_meanwhile(inside):
    session, _ = shown(inside)
    inside.run("decide", "orders-db", "--forbid", "Redis")
    assert "out of date" in session.prompt("yes").notice
    assert is_banned(inside)


@pytest.mark.parametrize(("answer", "by"), [("ok", "owner-explicit"), ("no", "ai-autonomous")])
def test_a_new_rule_is_the_agents_own_until_it_is_confirmed(inside, answer, by):
    session = Session(inside, "keep the files short")
    rule = {"key": "short", "ruling": "Files stay under 3 lines.", "max_lines": 3}
    assert call(session, "record_decision", {**rule, "quote": "made up"})["enforcement"] == "warn"
    assert "Make short your rule" in session.end("Anything else?").notice
    session.prompt(answer)
    assert bool(inside.write("a.py", "x = 1\n" * 9).refusal) == (by == "owner-explicit")
    assert f"decided_by: {by}" in inside.decision_file("short").read_text()


def test_proposals_are_accepted_with_one_word(inside):
    put(inside.project / "AGENTS.md", "Money has no floats.\n\n- Never use `yarn`.\n")
    rule = {"key": "money", "ruling": "No floats.", "forbid": ["parseFloat"]}
    rule |= {"source_file": "AGENTS.md", "source_text": "Money has no floats."}
    rule |= {"must_stop": ["parseFloat(x)"], "must_pass": ["parseInt(x)"]}
    session = Session(inside)
    call(session, "propose_rules", {"rules": [rule]})
    assert "Adopt money, which stops" in session.end().notice
    assert "Adopted" in session.prompt("go ahead").notice
    assert inside.write("a.js", "parseFloat(x);\n").refusal
    assert inside.json("review") == []


def test_the_command_line_inside_a_host_asks_too(inside):
    session = Session(inside)
    inside.run("pause", "--for", "1h", env={"CLAUDE_CODE_SESSION_ID": session.id}, code=1)
    assert "Pause every rule in this project for 1h" in session.end().notice
    assert "resume" in session.prompt("yes").notice
    assert not is_banned(inside)


def test_where_no_notice_is_shown_the_agent_asks(inside):
    meta = {"sessionId": "s", "x-codex-turn-metadata": {"turn_trigger": "exec"}}
    fields = {"host": "codex", "session_id": "s"}
    for reply, stays in (("Done.", True), (None, False)):
        error = inside.call("retire_rule", "codex", meta, key="orders-db")["error"]
        question = error.partition('only this: "')[2].rpartition('"')[0]
        inside.stop(reply or question, **fields)
        inside.prompt("yes", **fields)
        assert is_banned(inside) == stays


def test_after_a_clear_the_session_that_called_is_asked(inside):
    session = Session(inside)
    inside.tool("mcp__epitype__retire_rule", {"key": "orders-db"}, **session.fields)
    inside.call("retire_rule", meta={"sessionId": "cleared"}, key="orders-db")
    assert "Retire orders-db" in session.end().notice


def test_a_change_on_a_plain_quote_is_told_once(inside):
    session = Session(inside)
    inside.said("drop the orders-db rule", -5)
    call(session, "retire_rule", {"key": "orders-db", "quote": "drop the orders-db rule"})
    assert "orders-db is retired" in session.end().notice
    assert session.end().raw == ""


@pytest.mark.parametrize(
    "message",
    [
        "Yes.",
        "y",
        "OK!",
        "lgtm, thanks",
        "yes please",
        "Sure, go ahead",
        "👍",
        "好的，謝謝",
        "確認",
        *("sure thing", "Absolutely!", "please do", "yes to all", "yes, retire it", "👍🏽"),
    ],
)
def test_a_plain_yes(message):
    assert named_in_yes(message, ["orders-db"]) == []


@pytest.mark.parametrize(
    "message",
    [
        *("no", "yes?", "ok wait", "yes, but only in tests", "not ok", "thanks", "> yes", "ok 👎"),
        *(
            "ok, now fix the cart",
            "yes other-key",
            "orders-db",
            *("yeah, right", "sure...", "go on", "ok :(", "對了", "drop it", "absolutely not"),
            "不好",
            "好嗎",
            "",
            "```\nyes\n```",
        ),
    ],
)
def test_no_plain_yes(message):
    assert named_in_yes(message, ["orders-db"]) is None


def test_a_capture_is_verified_with_one_word(inside):
    session = Session(inside, "No, invoices are numbered per merchant.")
    (capture,) = inside.json("review")
    inside.run("review", "--accept", capture["id"], env={"CLAUDECODE": "1"}, code=1)
    assert "Keep as a note of yours" in session.end().notice
    assert "The note is kept" in session.prompt("yes").notice
    assert inside.json("review") == []


def test_a_card_that_the_agent_writes_is_told(inside):
    session = Session(inside)
    text = decision_card(decision_key="cache", decided_by="ai-autonomous", aliases=None)
    assert not inside.write(inside.vault / "cache.md", text, **session.fields).refusal
    assert session.end().raw == ""  # the host did not write it after all
    assert not session.write(inside.vault / "cache.md", text).refusal
    assert "cache is recorded as the agent's own" in session.end().notice


def test_a_hook_that_is_killed_over_the_yes_has_it_asked_again(inside, monkeypatch):
    session, _ = shown(inside)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("epitype.events.confirmed.carry_out", Mock(side_effect=KeyboardInterrupt))
        session.prompt("yes")
    assert "Retire orders-db" in session.end().notice
    session.prompt("yes")
    assert not is_banned(inside)


def test_many_long_requests_are_all_shown_within_the_hosts_limit(inside):
    session, keys = Session(inside), [f"rule-{number}" for number in range(8)]
    for key in keys:
        call(session, "record_decision", {"key": key, "ruling": "規" * 400, "max_lines": 9})
    notice = session.end().notice
    assert all(f"Make {key} your rule" in notice for key in keys)
    assert "rule-0 stays as it is" in session.prompt("yes rule-7").notice
    assert "owner-explicit" in inside.decision_file("rule-7").read_text("utf-8")


def test_sharing_waits_for_a_yes(inside):
    session = Session(inside, "the others should have that too")
    assert "waits for the user's yes" in inside.run("share", "--all", env=IN_A_HOST, code=1)
    assert "Share orders-db with the team" in session.end().notice
    assert not (inside.project / ".epitype-vault").exists()
    assert "Shared orders-db" in session.prompt("yes").notice
    assert list(inside.project.glob(".epitype-vault/orders-db-*.md")) and is_banned(inside)


def test_a_capture_becomes_a_rule_with_one_word(inside):
    session = Session(inside, "From now on never use `lodash`")
    (waiting,) = inside.json("review")
    inside.run("review", "--accept", waiting["id"], "--decision", env=IN_A_HOST, code=1)
    assert "It will stop using or proposing lodash" in session.end().notice
    assert not inside.write("b.js", 'import _ from "lodash";').refusal
    session.prompt("ok")
    assert inside.write("b.js", 'import _ from "lodash";').refusal
    assert inside.json("review") == []


def test_the_advertised_undoing_brings_the_bans_back(inside):
    session, _ = shown(inside)
    session.prompt("yes")
    words = "bring back orders-db"
    assert "record_decision" in inside.prompt(words).context
    inside.said(words, seconds_ago=-5)
    call(session, "record_decision", {"key": "orders-db", "quote": words})
    assert is_banned(inside)
    assert [each["ruling"] for each in inside.call("list_rules")["rules"]] == [
        "Orders stay in PostgreSQL."
    ]


def test_a_yes_says_which_rule_of_that_key_is_left(inside):
    put(inside.project / ".epitype-vault/theirs.md", decision_card(description="No Mongo."))
    inside.run("adopt", "--yes")
    session, _ = shown(inside)
    assert "theirs.md" in session.prompt("yes").notice


def test_a_yes_says_that_team_rules_which_changed_still_wait(inside):
    put(inside.project / ".epitype-vault/a.md", decision_card(decision_key="a"))
    session = Session(inside)
    inside.run("adopt", "--yes", env=IN_A_HOST, code=1)
    session.end()
    put(inside.project / ".epitype-vault/b.md", decision_card(decision_key="b"))
    assert "still wait" in session.prompt("yes").notice


def test_a_change_to_a_half_shared_rule_outlives_git_clean(inside):
    inside.run("share", "orders-db")
    session, _ = shown(inside, ("record_decision", {"key": "orders-db", "forbid": ["lodash"]}))
    session.prompt("yes")
    inside.git("clean", "-fdq")
    assert is_banned(inside) and inside.write("b.js", 'import _ from "lodash";').refusal


def test_a_yes_applies_in_the_worktree_where_it_was_asked(inside):
    inside.run("share", "orders-db")
    commit_all(inside)
    inside.git("worktree", "add", "-q", "-b", "side", side := inside.root / "side")
    inside.run("decide", "orders-db", "--forbid", "Redis", cwd=side)
    session = Session(inside)
    inside.run("retire", "orders-db", env=IN_A_HOST, cwd=side, code=1)
    assert "Retire orders-db" in session.end().notice
    assert "orders-db is retired" in session.prompt("yes").notice
    assert is_banned(inside) and inside.json("decisions", cwd=side)["decisions"] == []


def test_a_yes_takes_back_a_moved_projects_rules(inside):
    inside.start()
    inside.project = inside.project.rename(inside.root / "renamed")
    session = Session(inside)
    inside.run("adopt", "--yes", env=IN_A_HOST, code=1)
    session.end()
    assert session.prompt("yes").notice.startswith("Epitype: Took back the memory folder")
    assert is_banned(inside)
