import pytest

from support.world import decision_card, put


def current(world, key):
    return world.json("why", key)["versions"][-1]


def test_a_new_limit_replaces_the_old_one(inside):
    inside.run("decide", "short", "Keep files short.", "--max-lines", "5")
    assert "6 lines" in inside.write("a.py", "x\n" * 6).refusal
    inside.run("decide", "short", "--max-lines", "8")
    assert current(inside, "short")["max_lines"] == 8
    assert not inside.write("a.py", "x\n" * 8).refusal
    assert inside.write("a.py", "x\n" * 8 + "x").refusal


def test_a_file_that_is_too_long_already_may_be_edited(inside):
    inside.run("decide", "short", "Keep files short.", "--max-lines", "3")
    put(inside.project / "long.py", "a\nb\nc\nd\n")
    put(inside.project / "full.py", "a\nb\nc\n")
    assert not inside.edit("long.py", "b", "b\nmore").refusal
    assert not inside.edit("full.py", "b", "c").refusal
    assert inside.edit("full.py", "b", "b\nmore").refusal


def test_an_agent_lowers_a_limit_but_raises_none_unasked(inside):
    inside.said("keep files under 5 lines")
    asked = {"key": "short", "ruling": "Keep files under 5 lines."}
    inside.call("record_decision", **asked, max_lines=5, quote="keep files under 5 lines")
    inside.run("decide", "short", "--max-lines", "9", env={"CLAUDECODE": "1"}, code=1)
    card = inside.decision_file("short")
    assert inside.edit(card, "max_lines: 5", "max_lines: 9").refusal
    inside.run("decide", "short", "--max-lines", "4", env={"CLAUDECODE": "1"})
    assert current(inside, "short")["max_lines"] == 4


@pytest.mark.parametrize(("name", "value"), [("max_lines", "many"), ("requires_tests", "often")])
def test_a_bad_value_is_a_finding_and_the_rest_governs(inside, name, value):
    put(inside.vault / "a.md", decision_card(decision_key="a", forbidden="[yarn]", **{name: value}))
    assert f"`{value}` in `{name}`" in inside.run("cards", code=None)
    assert inside.write("yarn.lock", "").refusal


def test_a_limit_of_nothing_is_refused(inside):
    assert "above 0" in inside.run("decide", "short", "Short.", "--max-lines", "0", code=1)


@pytest.mark.parametrize(
    ("typed", "hit", "miss"),
    [
        ("[WIP]", "[wip] cache", "Please"),
        ("console.log(x)", "console.log(x);", "console.logx"),
        ("it.only(", "it.only('a')", "it.only"),
        ("${HOME}", "cd ${HOME}", "HOME"),
        ("C++", "in C++ now", "in C now"),
        ("items[0]", "items[0]", "items0"),
        ("[Tt]odo", "a todo", "a TODO"),
        ("colou?r", "color", "colo"),
        ("TODO|FIXME", "FIXME", "fix me"),
        (r"\d{4}", "2026", "26"),
        ("[—–]", "a — b", "a - b"),
    ],
)
def test_brackets_are_text_unless_only_a_regex_has_them(inside, typed, hit, miss):
    examples = ("--must-stop", hit, "--must-pass", miss)
    inside.run("decide", "text", "Not that.", "--forbid-text", typed, *examples)
    assert current(inside, "text")["forbidden_text"] == [typed]


def test_text_that_could_be_either_is_refused_with_both_spellings(inside):
    said = inside.run("decide", "text", "Not that.", "--forbid-text", "v[12]", code=1)
    assert r"'v\[12\]'" in said and "'(?:v[12])'" in said


def test_a_stored_regex_keeps_its_meaning_and_lint_warns(inside):
    fields = {"decision_key": "a", "forbidden": None, "forbidden_text": "['[WIP]']"}
    put(inside.vault / "a.md", decision_card(**fields))
    assert inside.write("a.txt", "Please").refusal
    assert "unescaped-literal" in inside.run("cards", code=None)
