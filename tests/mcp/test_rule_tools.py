import json

import pytest

from support.world import put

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
def adr(world):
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

    assert "(proposed by your agent): Money is never a float." in adr.run("adopt", "--yes")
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
        "`bans` is no argument": {"bans": ["x"]},
    }
    broken = [{**RULE, **fault, "key": f"k{at}"} for at, fault in enumerate(faults.values())]
    *results, good, twin = propose(adr, *broken, RULE, RULE)

    for message, result in zip(faults, results, strict=True):
        assert message in result["error"]
    assert (good["status"], twin["status"]) == ("proposed", "repair")
    assert adr.call("list_rules")["proposed"] == ["money"]


def test_one_that_would_hit_ordinary_work_is_doubtful_and_yes_leaves_it(adr):
    for number in range(6):
        put(adr.project / f"billing/{number}.js", "parseFloat(a);\n")
    (result,) = propose(adr, RULE)
    assert (result["status"], result["hits"]) == ("doubtful", 6)
    assert adr.json("adopt", "--yes")["adopted"] == []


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
