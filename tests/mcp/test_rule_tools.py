import json

import pytest

from epitype.authority.record.request import values_from
from epitype.mcp import field_guide
from epitype.mcp.server import TOOLS
from epitype.rules import schema
from support.inside import Inside
from support.session import Session, commit_all
from support.world import REPO, put

RULE = {
    "key": "money",
    "ruling": "Money is never a float.",
    "source_file": "docs/adr/1.md",
    "source_text": "Amounts are whole cents, so floats have no place in billing.",
    "forbid": ["parseFloat"],
    "paths": ["billing/**"],
    "must_stop": ["write billing/a.js: parseFloat(x)"],
    "must_pass": ["write charts/a.js: parseFloat(x)"],
}
VIOLATION = "billing/a.js", "parseFloat(total);\n"


@pytest.fixture
def adr(tmp_path):
    world = Inside(tmp_path)
    world.install()
    text = "# Money\n\nAmounts are **whole cents**, so floats\nhave no place in billing.\n"
    put(world.project / "docs/adr/1.md", text)
    return world


def propose(world, *rules):
    return world.call("propose_rules", rules=list(rules))["results"]


def test_a_proposal_governs_only_once_the_owner_accepts_it(adr):
    put(adr.project / "billing/old.js", "parseFloat(a);\n")
    propose(adr, {**RULE, "ruling": "A first try."})
    (result,) = propose(adr, RULE)
    assert (result["status"], result["source"]) == ("proposed", "docs/adr/1.md:3")
    assert result["first_hits"] == ["billing/old.js:1"]
    assert not adr.write(*VIOLATION).refusal
    assert adr.call("list_rules")["proposed"] == ["money"]

    assert "(proposed by your agent): Amounts are whole cents, so" in adr.run("adopt", "--yes")
    assert adr.write(*VIOLATION).refusal
    assert adr.json("review") == []
    assert propose(adr, RULE)[0]["status"] == "known"


def test_each_fault_is_named_and_spoils_only_its_own_rule(adr):
    faults = {
        "The nearest line is: Amounts are": {"source_text": "Amounts are whole pennies, so floats"},
        "cannot be read": {"source_file": "docs/adr/2.md"},
        "outside the project": {"source_file": "../1.md"},
        "passes its `must_stop` example": {"must_stop": ["write billing/a.js: Number(x)"]},
        "stops its `must_pass` example": {"paths": []},
        "Give an example": {"must_pass": []},
        "stops nothing": {"forbid": []},
        "is unusable": {"forbid_regex": ["("]},
        "has no effect on `deny_commands`": {"forbid": [], "deny_commands": ["bc"]},
        "`bans` is no argument": {"bans": ["x"]},
    }
    broken = [{**RULE, **fault, "key": f"k{at}"} for at, fault in enumerate(faults.values())]
    *results, good, twin = propose(adr, *broken, RULE, RULE)

    for message, result in zip(faults, results, strict=True):
        assert message in result["error"]
    assert (good["status"], twin["status"]) == ("proposed", "repair")
    assert adr.call("list_rules")["proposed"] == ["money"]


def test_one_that_would_hit_ordinary_work_is_doubtful_and_yes_leaves_it(adr):
    for number in range(4):
        commit_all(adr, **{f"billing/{number}.js": "parseFloat(a);\n"})
    (result,) = propose(adr, RULE)
    assert (result["status"], result["hits"], len(result["broken_by"])) == ("doubtful", 4, 3)
    assert adr.json("adopt", "--yes")["adopted"] == []


def test_the_agent_replaces_or_withdraws_the_readers_and_one_yes_adopts_the_rest(adr):
    put(adr.project / "AGENTS.md", "Never use `logIt`. Never use `oldA`.\nNever use `oldB`.\n")
    session = Session(adr, "turn my AGENTS.md into Epitype rules")
    read = adr.call("list_rules")["reader_proposals"]
    assert [each["key"] for each in read] == ["no-logit", "no-olda", "no-oldb"]
    own = {"key": "log", "source_file": "AGENTS.md", "source_text": "Never use `logIt`."}
    own |= {"forbid": [], "forbid_regex": [r"\blogIt\("], "paths": ["src/", "billing/"]}
    own |= {"must_stop": ["write src/a.js: logIt(1)"], "must_pass": ["write a.js: logIt(1)"]}
    put(adr.project / "src/a.js", "")
    answer = adr.call("propose_rules", rules=[RULE | own], withdraw=["no-oldb", "nope"])

    assert [each["status"] for each in answer["results"]] == ["withdrawn", "repair", "proposed"]
    assert answer["results"][2]["remarks"] == [
        "`billing/` in `paths` matches no file of this checkout."
    ]
    assert answer["waiting"] == ["log", "no-olda"]
    shown = session.end("Two rules wait.").notice
    assert 'text like "logIt(1)"' in shown
    assert "Adopted 2 rules: log, no-olda" in session.prompt("yes").notice
    assert adr.write("src/a.js", "logIt(1);\n").refusal
    assert not adr.write("a.js", "logIt(1); oldB();\n").refusal
    assert adr.json("adopt")["proposals"] == []


def test_nothing_waits_once_all_is_withdrawn(adr):
    session = Session(adr)
    propose(adr, RULE)
    assert adr.call("propose_rules", rules=[], withdraw=["money"])["waiting"] == []
    assert not session.end().notice


def test_a_yes_after_an_interrupt_adopts_nothing_unseen(adr):
    session = Session(adr)
    propose(adr, RULE)
    session.interrupt()
    session.prompt("yes")
    assert not adr.write(*VIOLATION).refusal
    assert "Adopt money" in session.end().notice
    assert "Adopted 1 rule" in session.prompt("yes").notice


def test_a_yes_does_not_replace_a_rule_that_took_the_key_meanwhile(adr):
    session = Session(adr)
    propose(adr, RULE)
    session.end()
    adr.run("decide", "money", "No Dinero.", "--forbid", "dinero")
    assert "Adopted 1 rule: money-2" in session.prompt("yes").notice


def test_a_number_and_a_switch_can_be_proposed(adr):
    tests = {"forbid": [], "requires_tests": True, "max_lines": 400}
    tests |= {"must_stop": ["write billing/a.js"], "must_pass": ["write notes.md"]}
    (result,) = propose(adr, RULE | tests)
    assert (result["status"], result["max_lines"]) == ("proposed", 400)


def test_the_skill_and_the_tool_teach_every_field_with_a_working_example():
    arguments = {option.argument for field in schema.every() for option in field.options}
    assert field_guide.EXAMPLES.keys() == arguments, "add it to mcp/field_guide.py"
    assert values_from(field_guide.EXAMPLES).keys() == set(schema.NAMES)
    skill = (REPO / "shims/SKILL.md").read_text("utf-8")
    assert [name for name in arguments if f"`{name}: " not in skill] == []
    assert len(TOOLS["propose_rules"].description) <= 2048  # where Claude Code cuts it off


def test_review_accepts_or_drops_a_proposal(adr):
    other = {**RULE, "key": "other", "forbid": ["parseFloat", "toFixed"]}
    propose(adr, RULE, other)
    ids = {each["suggestion"]["key"]: each["id"] for each in adr.json("review")}
    adr.run("review", "--accept", ids["money"], "--decision")
    adr.run("review", "--drop", ids["other"])

    assert adr.write(*VIOLATION).refusal
    assert adr.json("review") == []
    assert propose(adr, other)[0]["status"] == "known"


def test_words_from_before_a_proposal_cannot_accept_it(adr):
    def adopt(words, seconds_ago):
        adr.said(words, seconds_ago)
        return adr.json("adopt", "--yes", "--quote", words, env={"CLAUDECODE": "1"})["adopted"]

    propose(adr, RULE)
    assert adopt("turn my ADRs into Epitype rules", 60) == []
    assert [each["key"] for each in adopt("yes, accept them all", -5)] == ["money"]


def test_retiring_takes_the_owners_words_and_lifts_the_native_rule(world):
    world.run("decide", "no-yarn", "Never use yarn.", "--forbid=yarn", "--deny-command=yarn")
    world.run("native-rules", "--apply")
    settings = world.project / ".claude/settings.local.json"
    assert "Bash(yarn:*)" in json.loads(settings.read_text())["permissions"]["deny"]
    (listed,) = world.call("list_rules")["rules"]
    assert (listed["enforcement"], listed["deny_commands"]) == ("block", ["yarn"])
    assert "Only the owner can retire" in world.call("retire_rule", key="no-yarn")["error"]

    world.said("drop the yarn rule", -5)
    assert world.call("retire_rule", key="no-yarn", quote="drop the yarn rule")["retired"]
    assert world.call("list_rules")["rules"] == []
    assert not settings.exists() or "yarn" not in settings.read_text()
