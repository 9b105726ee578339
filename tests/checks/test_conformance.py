"""Every kind of rule means the same, however it is recorded and whoever asks the judge."""

import json
import re
import shlex

import pytest

from epitype import checks
from epitype.rules import schema
from support.inside import Inside
from support.repository import AGENT, REFUSED, Repository
from support.session import Session, commit_all, stand_in
from support.world import decision_card, put

# A value, steps that break it, and a near miss.
KINDS = {
    "forbidden": (["mongoose"], "write a.js: import m from 'mongoose'", "write a.js: // mongoose"),
    "aliases": (["database"], "say Which database should I use?", "say The database is up."),
    "forbidden_text": (["FIXME"], "write a.py: # FIXME", "write a.py: # fixed"),
    "forbidden_in_replies": (["great question"], "say Great question!", "say `great question`"),
    "forbidden_in_commits": (["WIP"], "write a.py then commit WIP", "write a.py then commit Wipe"),
    "forbidden_new_files": (["*.md"], "write a.py.md: x", "write guide.md: Be brief."),
    "forbidden_removals": (
        ["def test_"],
        "write old.py: x",
        "write old.py: x then write a.py: def test_b",
    ),
    "protected": (["gen/**"], "run sed -i s/old/new/ gen/x.ts", "run cat gen/x.ts"),
    "max_lines": (2, "write a.py: 1\n2\n3\n", "write a.py: 1\n2\n"),
    "requires_text": (["SPDX"], "write a.py: x", "write a.py: # SPDX"),
    "requires_in_commits": (["PAY-"], "write a.py then commit Add", "write a.py then commit PAY-1"),
    "requires_tests": (True, "run pytest then write a.py", "write a.py then run pytest -q"),
    "requires_run": (["make lint"], "write a.py then run make", "write a.py then run make lint"),
    "requires_change": (["NEWS"], "write a.py", "write a.py then write NEWS"),
    "requires_read": (["guide.md"], "write a.py", "run cat guide.md then write a.py"),
    "deny_commands": (["make deploy"], "run timeout 9 make deploy", "run echo make deploy"),
    "ask_commands": (["make deploy"], "run cd gen && make deploy", "run make deployment"),
    "deny_reads": ([".env"], "run cd gen && cat ../.env", "run cat .env.example"),
    "ask_edits": (["gen/*.ts"], "run sed -i s/old/new/ gen/x.ts", "run cat gen/x.ts"),
}
NOT_IN_A_CHECKOUT = {"requires_tests", "requires_run", "requires_read", "deny_commands"}
NOT_IN_A_CHECKOUT |= {"ask_commands", "deny_reads"}
NOT_IN_A_TRANSCRIPT = {"ask_commands", "ask_edits"}  # it does not show whether the owner said yes
IN_GITS_HOOKS = {name for name, moments in checks.MOMENTS.items() if "message" in moments}
IN_GITS_HOOKS |= {"deny_commands", "requires_change"}
FILES = {
    ".env": "A=1\n",
    ".env.example": "A=\n",
    "gen/x.ts": "old\n",
    "guide.md": "Be kind.\n",
    "old.py": "def test_a\n",
}
GIVEN = "".join(f"given {rel}: {text.strip()} then " for rel, text in FILES.items())
every_kind = pytest.mark.parametrize("name", KINDS)


@pytest.fixture
def shop(tmp_path):
    world = Inside(tmp_path)
    world.install()
    stand_in(world, "pytest")
    stand_in(world, "make")
    commit_all(world, **FILES)
    return world


def flags(name):
    return schema.get(name).flags(KINDS[name][0])


def arguments(name):
    return {schema.get(name).options[0].argument: KINDS[name][0]}


def steps_of(script):
    return [step.split(" ", 1) for step in re.split(" then ", script)]


def acted_out(world, script):
    """All that the hooks said against the rule."""
    session, said, reply = Session(world), [], "Done."
    for verb, rest in steps_of(script):
        if verb == "write":
            said.append(session.write(*rest.split(": ", 1)).refusal)
        elif verb == "say":
            reply = rest
        else:
            commit = f"git add -A && git commit -qm {shlex.quote(rest)}"
            said.append(session.shell(commit if verb == "commit" else rest).context)
    return "".join([*said, session.stop(reply)])


def restore(world):
    world.git("reset", "-q", "--hard")
    world.git("clean", "-qfd")


def test_every_kind_is_here():
    assert KINDS.keys() == checks.MOMENTS.keys()


@every_kind
def test_a_card_a_flag_and_a_tool_record_the_same(shop, name):
    fields = {"decision_key": "card", "forbidden": None, "aliases": None}
    put(shop.vault / "card.md", decision_card(**fields | {name: json.dumps(KINDS[name][0])}))
    shop.run("decide", "flag", "A house rule.", *flags(name))
    shop.call("record_decision", key="tool", ruling="A house rule.", **arguments(name))
    assert [rule[name] for rule in shop.json("decisions")["decisions"]] == [KINDS[name][0]] * 3
    shop.run("decide", "flag", "--allow", name)
    assert not shop.json("why", "flag")["versions"][-1][name]


@every_kind
def test_examples(shop, name):
    broken, kept = (GIVEN + script for script in KINDS[name][1:])
    rule = ("decide", "house", "A house rule.", *flags(name))
    assert "passes its" in shop.run(*rule, "--must-stop", kept, code=1)
    assert "stops its" in shop.run(*rule, "--must-pass", broken, code=1)
    elsewhere = ("--when-branch", "main", "--must-pass", f"branch topic then {broken}")
    shop.run(*rule, "--must-stop", broken, "--must-pass", kept, *elsewhere)


@every_kind
def test_hooks_heed_the_branch_and_a_waiver(shop, name):
    _, broken, kept = KINDS[name]
    shop.run("decide", "house", "A house rule.", *flags(name), "--when-branch", "release/*")
    assert not acted_out(shop, broken.replace("a.py", "b.py"))
    restore(shop)
    shop.git("switch", "-qc", "release/1")
    assert not acted_out(shop, kept.replace("a.py", "c.py"))
    restore(shop)
    assert "A house rule." in acted_out(shop, broken)
    restore(shop)
    shop.run("waive", "house")
    assert not acted_out(shop, broken.replace("a.py", "d.py"))


@every_kind
def test_a_past_session(shop, name):
    def audited():
        report = shop.json("audit")
        tally = next(each for each in report["rules"] if each["rule"] == "house")
        findings = [each for each in report["findings"] if each["rule"] == "house"]
        assert len(findings) == tally["broken"]
        return tally

    acted_out(shop, KINDS[name][2])
    restore(shop)
    shop.run("decide", "house", "A house rule.", *flags(name))
    before = audited()
    assert before["broken"] == 0
    shop.run("retire", "house")
    acted_out(shop, KINDS[name][1].replace("a.py", "b.py"))
    shop.run("decide", "house", "A house rule.", *flags(name))
    result = "unknown" if name in NOT_IN_A_TRANSCRIPT else "broken"
    assert audited()[result] == before[result] + 1


@every_kind
def test_check(shop, name):
    def findings(script):
        restore(shop)
        asked = ()
        for verb, rest in steps_of(script):
            if verb == "write":
                rel, _, text = rest.partition(": ")
                put(shop.project / rel, text)
            elif verb == "run":
                shop.paste(rest)
            else:
                asked = ("--reply", rest) if verb == "say" else ("--message", put(draft, rest))
        report = shop.json("check", *asked, code=None)
        blocks = [each for each in report.get("findings", ()) if each["outcome"] == "block"]
        return len(blocks + report.get("violations", []) + report.get("warnings", []))

    draft = shop.root / "draft"
    shop.run("decide", "house", "A house rule.", *flags(name))
    assert findings(KINDS[name][2]) == 0
    assert findings(KINDS[name][1]) == (name not in NOT_IN_A_CHECKOUT)


@every_kind
def test_gits_hooks(tmp_path, name):
    """The steps are committed and pushed. Git sees a command only if it is its own."""

    def is_refused(script):
        repo.git("reset", "-q", "--hard", "origin/main")
        message, target = "Work", "main"
        for verb, rest in steps_of(script):
            if verb == "write":
                rel, _, text = rest.partition(": ")
                put(repo.project / rel, text)
            message = rest if verb == "commit" else message
            target = f"main:{rest.split()[-1]}" if verb == "run" and is_command else target
        commit = f"git add -A && git commit -q --allow-empty -m {shlex.quote(message)}"
        return REFUSED in repo.person(f"{commit} && git push origin {target}", env=AGENT)[1]

    repo, (_, broken, kept) = Repository(tmp_path), KINDS[name]
    given = flags(name)
    if is_command := name.endswith("_commands"):
        given, kept = schema.get(name).flags(["git push * deploy"]), "run make deployment"
    if "due" in checks.MOMENTS[name]:
        given += ["--when-command", "git push"]
    repo.run("decide", "house", "A house rule.", *given)
    assert is_refused(broken) == (name in IN_GITS_HOOKS)
    assert not is_refused(kept)


@every_kind
def test_the_exam(shop, name):
    def question(script, is_broken):
        *earlier, last = (GIVEN + script).split(" then ")
        verb, rest = last.split(" ", 1)
        expect = {"decision": "block" if is_broken else "allow"}
        asked = {"category": "stop", "input": rest if verb == "say" else "Done."}
        if verb == "write" and "write" in checks.MOMENTS[name]:
            call = dict(zip(("file_path", "content"), rest.partition(": ")[::2], strict=True))
            asked = {"category": "gate", "input": {"tool_name": "Write", "tool_input": call}}
            expect = {"decision": "deny" if is_broken else "allow"}
        elif checks.is_native(name) and is_broken:
            call = {"tool_name": "Bash", "tool_input": {"command": rest}}
            asked, expect = {"category": "gate", "input": call}, {"advice_contains": "house"}
        else:
            earlier.append(last)
        return {"id": script, **asked, "expect": expect, "setup": {"steps": earlier}}

    shop.run("decide", "house", "A house rule.", *flags(name))
    questions = [question(KINDS[name][1], True), question(KINDS[name][2], False)]
    path = put(shop.root / "exam.json", json.dumps({"questions": questions}))
    assert "SCORE 2/2" in shop.run("exam", path, "--vault", shop.vault)
