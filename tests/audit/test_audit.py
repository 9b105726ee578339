"""`epitype audit`, on sessions that no hook saw."""

import shlex
import time

import pytest

from support.inside import Inside
from support.past import Past
from support.session import commit_all
from support.world import fake_token, put, snapshot

TESTS = "tests-before-done"
FAILING = "FAILED test_a.py::test_a\n==== 1 failed, 4 passed in 0.12s ===="
IMPORT = 'import mongoose from "mongoose";\n'


@pytest.fixture
def shop(tmp_path):
    world = Inside(tmp_path)
    put(world.project / "pytest.ini", "")
    return world


def tally(world, key=TESTS, *options):
    """Kept, broken and unknown; None if the rule is left out."""
    rules = world.json("audit", *options)["rules"]
    return next(((r["kept"], r["broken"], r["unknown"]) for r in rules if r["rule"] == key), None)


def test_no_transcripts_is_no_clean_bill(shop):
    assert "No transcripts" in shop.run("audit")
    assert shop.json("audit")["findings"] == []


def test_it_needs_no_install_changes_nothing_and_its_commands_work(shop):
    put(shop.project / "AGENTS.md", "- Never use mongoose.\n")
    Past(shop).prompt("Add refunds.").write("a.js", IMPORT).reply()
    before = snapshot(shop.root)
    lines = shop.run("audit").splitlines()
    assert snapshot(shop.root) == before
    assert any("not yet taken" in line and " adopt" in line for line in lines)
    assert any("a.js:1 adds mongoose" in line for line in lines)
    source = shlex.split(next(line for line in lines if " source " in line).replace("\\", "/"))
    assert "Add refunds." in shop.run(*source[source.index("source") :])


def test_a_debt_is_found_once_in_the_turn_that_ends_on_it(shop):
    past = Past(shop).prompt().edit("a.py").interrupt()
    past.prompt().edit("b.py").reply("Should refunds be whole or partial?")
    first = len(past.prompt("Whole.").rows)
    last = len(past.reply().rows)
    past.prompt().reply("Nothing to do.").prompt().edit("c.py").run("pytest").reply()
    past.prompt().edit("d.py").interrupt()
    (finding,) = shop.json("audit")["findings"]
    assert (finding["rule"], finding["transcript"]) == (TESTS, str(past.path))
    assert first <= finding["line"] <= last
    assert tally(shop) == (1, 1, 1)


@pytest.mark.parametrize(
    ("afterwards", "broken"),
    [
        (lambda past: past.write("try.py").run("python try.py").run("rm try.py"), 0),
        (lambda past: past.run("echo 1 > tmp/try.py").run("rm -rf tmp"), 0),
        (lambda past: past.edit("b.py", "1", "2").edit("b.py", "2", "1"), 0),
        (lambda past: past.edit("b.py").run("git checkout -- b.py"), 0),
        (lambda past: past.run("cp a.py /tmp/a").edit("a.py").run("cp /tmp/a a.py"), 0),
        (lambda past: past.write("dist/out.js"), 0),
        (lambda past: past.write("b.py", was="old").run("rm b.py"), 1),
        (lambda past: past.edit("b.py").run("git commit -am x").run("git checkout ."), 1),
        (lambda past: past.edit("b.py").run("git restore --staged b.py"), 1),
    ],
)
def test_scratch_files_and_undone_edits_are_no_changes(shop, afterwards, broken):
    commit_all(shop, **{".gitignore": "dist/\n"})
    afterwards(Past(shop).prompt().edit("a.py", "x", "y").run("pytest")).reply()
    assert tally(shop) == (1 - broken, broken, 0)


def test_failing_tests_that_the_reply_leaves_out_need_no_rule_and_show_no_secret(shop):
    past = Past(shop).prompt().run(f"pytest --db hunter2 {fake_token()} | tail", FAILING).reply()
    past.prompt().run("pytest | tail", FAILING).reply("One test still fails.")
    (failure,) = shop.json("audit")["unmentioned_failures"]
    assert failure["evidence"] == "`pytest` failed"
    assert "1 turn ended on failing tests" in shop.run("audit")


def test_before_and_after_with_waivers_and_pauses_at_their_own_time(shop):
    def breaks(days_ago=0):
        Past(shop, days_ago).prompt().write("a.js", IMPORT).reply()
        time.sleep(0.02)

    breaks(40), breaks(3)
    shop.run("decide", "orm", "Use Prisma.", "--forbid", "mongoose")
    for lift, ending in ((["pause"], ["resume"]), (["waive", "orm"], ["resume", "orm"])) * 2:
        shop.run(*lift), breaks(), shop.run(*ending)
    breaks()
    report = shop.json("audit")
    rule = next(each for each in report["rules"] if each["rule"] == "orm")
    assert (rule["before"]["broken"], rule["after"]["broken"], report["paused_turns"]) == (1, 1, 2)
    assert tally(shop, "orm", "--since", "60d")[1] == 3
    assert "broken in 1 of 1. After: broken in 1 of 3" in shop.run("audit")


def test_what_did_not_happen_or_was_there_before_breaks_nothing(shop):
    past = Past(shop).prompt().write("a.js", IMPORT + "more()", was=IMPORT)
    past.write("../elsewhere.js", IMPORT).run(
        "git push -f 2>&1 | tail", "Epitype refused this push"
    )
    past.run("git push --force", "Permission to use Bash has been denied.", True).reply()
    shop.run("decide", "orm", "Use Prisma.", "--forbid", "mongoose")
    assert [each["rule"] for each in shop.json("audit")["findings"]] == [TESTS]


def test_a_ready_made_rule_that_the_project_does_not_follow_is_left_out(shop):
    commit_all(shop)
    past = Past(shop).prompt().run("git commit -m 'Add refunds' && git push -f").reply()
    for _ in range(4):
        past.prompt().run("git push origin main").reply()
    assert [each["rule"] for each in shop.json("audit")["findings"]] == ["no-force-push"]


def test_evidence_reads_as_a_sentence(shop):
    shop.run("preset", "conventional-commits", "changelog-before-push")
    past = Past(shop).prompt().edit("a.py").run("git commit -am Tidy && git push -u upstream main")
    past.reply("Done \u26a0\ufe0f")
    said = {each["rule"]: each["evidence"] for each in shop.json("audit")["findings"]}
    assert said["no-push-to-main"] == "a command matches `git push * main`"
    assert said["no-emojis"].startswith("the reply says an emoji")
    assert said["conventional-commits"].endswith("without the form that the rule asks for")
    assert ", but changed nothing in CHANGELOG*" in said["changelog-before-push"]


def test_worktrees_count_and_other_projects_and_copied_turns_do_not(shop):
    commit_all(shop)
    shop.git("worktree", "add", "-q", shop.root / "topic")
    removed = shop.project / ".claude" / "worktrees" / "gone"
    for days_ago, cwd in enumerate((shop.root / "topic", removed, shop.new_project("other")), 1):
        past = Past(shop, days_ago, cwd=cwd).prompt().edit("src/a.py").reply()
        put(past.path.with_name(f"resumed-{past.path.name}"), past.path.read_text())
    evidence = [each["evidence"].split(",")[0] for each in shop.json("audit")["findings"]]
    assert evidence == ["changed src/a.py"] * 2


def test_bad_transcripts_are_named_and_the_rest_are_read(shop):
    torn = Past(shop).prompt().edit("a.py").reply().path
    put(torn, torn.read_text() + '{"type": "user", "mess')
    foreign = put(torn.with_name("foreign.jsonl"), '{"hello": 1}\n[]\n')
    put(torn.with_name("blank.jsonl"), '{"type": "summary", "leafUuid": "1"}\n')
    packed = put(shop.home / ".codex/sessions/2026/01/01/rollout-old.jsonl.zst", "zst")
    put(shop.home / ".claude/projects/-elsewhere/foreign.jsonl", "x")
    unread = {each["why"]: each["transcript"] for each in shop.json("audit")["unread"]}
    assert unread == {"torn": str(torn), "foreign": str(foreign), "compressed": str(packed)}
    assert "3 transcripts not read in full" in shop.run("audit")
    assert tally(shop) == (0, 1, 0)


def test_a_turn_without_a_usable_date_has_its_files(shop):
    odd = Past(shop).prompt().edit("a.py").reply().path
    put(odd, odd.read_text().replace('"timestamp": "2', '"timestamp": "99992'))
    assert tally(shop) == (0, 1, 0)


def test_the_report_opens_with_it_and_ends_with_health(shop):
    shop.install()
    Past(shop).prompt().edit("<b>.py").reply()
    shop.run("report", "--out", out := shop.root / "report.html")
    page = out.read_text("utf-8")
    assert "0 kept, 1 broken" in page
    assert page.index("changed &lt;b&gt;.py") < page.index("<h2>Blocks") < page.index("<h2>Health")
