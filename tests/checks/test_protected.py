import pytest

from support.world import decision_card, put

RULE = ("generated", "Never edit generated files.")
HOSTED = {"CLAUDECODE": "1"}


def by_decide(world):
    assert "changing gen/**" in world.run("decide", *RULE, "--protect", "gen/**")


def by_card(world):
    fields = {"decision_key": RULE[0], "description": RULE[1], "forbidden": None}
    put(world.vault / "generated.md", decision_card(**fields, protected="[gen/**]"))


def by_tool(world):
    world.said("never edit generated files")
    reply = world.call(
        "record_decision",
        key=RULE[0],
        ruling=RULE[1],
        quote="never edit generated files",
        protected=["gen/**"],
    )
    assert (reply["enforcement"], reply["protected"]) == ("block", ["gen/**"])


@pytest.mark.parametrize("record", [by_decide, by_card, by_tool])
def test_it_works_however_it_was_recorded(world, record):
    record(world)
    assert "gen/api.ts is protected" in world.write("gen/api.ts", "export {};\n").refusal
    assert world.write("src/gen.ts", "export {};\n").raw == ""


def test_editing_moving_and_deleting_are_refused(world):
    by_decide(world)
    put(world.project / "gen/api.ts", "old\n")
    put(world.project / "src/a.ts", "old\n")
    assert world.edit("gen/api.ts", "old", "new").refusal
    assert world.patch("*** Delete File: gen/api.ts").refusal
    assert world.patch("*** Update File: gen/api.ts\n*** Move to: src/api.ts\n@@\n old").refusal
    assert world.patch("*** Update File: src/a.ts\n*** Move to: gen/a.ts\n@@\n old").refusal


def test_exceptions_and_waivers_apply(world):
    world.run("decide", *RULE, "--protect", "*.test.ts", "--except-path", "tests/**")
    assert world.write("src/a.test.ts", "x").refusal
    assert not world.write("tests/a.test.ts", "x").refusal
    world.run("waive", RULE[0], "--path", "src/**")
    assert not world.write("src/a.test.ts", "x").refusal


def test_check_lists_a_change_without_failing(world):
    by_decide(world)
    put(world.project / "gen/api.ts", "new\n")
    found = world.json("check")
    assert (found["violations"], found["warnings"][0]["file"]) == ([], "gen/api.ts")


def test_a_bad_glob_is_refused_or_linted_and_the_rest_governs(world):
    assert "never closed" in world.run("decide", *RULE, "--protect", "gen/{a,b", code=1)
    put(world.vault / "a.md", decision_card(protected='["../out", "gen/**"]'))
    assert "bad-pattern" in world.run("cards", "--strict", code=1)
    assert world.write("gen/api.ts", "x").refusal


def test_it_carries_over_and_only_the_owner_drops_it(world):
    by_decide(world)
    world.run("decide", RULE[0], "Generated files come from the schema.")
    assert world.write("gen/api.ts", "x").refusal
    card = world.decision_file(RULE[0])
    assert "owner" in world.edit(card, 'protected: ["gen/**"]', "").refusal
    world.run("decide", RULE[0], "Edit what you like.", "--allow", "gen/**", env=HOSTED, code=1)
    world.run("decide", RULE[0], "Edit what you like.", "--allow", "gen/**")
    assert world.write("gen/api.ts", "x").raw == ""
