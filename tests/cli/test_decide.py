import pytest
import yaml

from support.world import IMPORT, ORDERS, VIOLATION, card, decision_card, fake_token, put


def current(world):
    return {each["key"]: each for each in world.json("decisions")["decisions"]}


def test_a_decision_is_valid_yaml_and_says_what_it_blocks(world):
    ruling = 'Say "no": use `x` # really\\n 記'
    output = world.run(
        "decide", "log", ruling, "--forbid", "console.log(", "--forbid-regex", r"print\s*\("
    )
    fields = yaml.safe_load(world.decision_file("log").read_text("utf-8").split("\n---\n")[0])
    assert (fields["description"], fields["owner_quote"], fields["decided_by"]) == (
        ruling,
        ruling,
        "owner-explicit",
    )
    assert "Now blocked: using or proposing console.log( or print" in output
    assert world.write("a.js", "console.log(1)\n").refusal
    assert "0 failures, 0 warnings" in world.run("cards", "--strict")
    assert "Nothing will be blocked" in world.run("decide", "style", "Keep it short.")


def test_replacing_keeps_history(orders):
    old = orders.decision_file()
    orders.run("decide", "Orders-DB", "Orders move to SQLite.")
    assert f"superseded_by: {orders.decision_file().name}" in old.read_text()
    versions = orders.json("why", "orders-db")["versions"]
    assert [(each["standing"], each["ruling"]) for each in versions] == [
        ("superseded", ORDERS[1]),
        ("current", "Orders move to SQLite."),
    ]


@pytest.mark.parametrize(
    ("ruling", "options", "still"),
    [
        ("Orders move to MongoDB.", [], ["DynamoDB"]),
        (
            "Use MongoDB instead of PostgreSQL",
            ["--forbid", "PostgreSQL"],
            ["PostgreSQL", "DynamoDB"],
        ),
        ("訂單不用 PostgreSQL，改用 MongoDB", [], ["DynamoDB"]),
        ("Use SQLite, not MongoDB or DynamoDB.", [], ["MongoDB", "mongoose", "DynamoDB"]),
        ("SQLite now. No mongoose, MongoDB, or DynamoDB.", [], ["MongoDB", "mongoose", "DynamoDB"]),
        ("Use Mongo.", [], ["DynamoDB"]),
        ("Use MongoDB, but never mongoose.", [], ["mongoose", "DynamoDB"]),
        ("Move from MongoDB to DynamoDB.", [], ["MongoDB", "mongoose"]),
        ("SQLite; MongoDB is still banned.", ["--allow", "dynamodb"], ["MongoDB", "mongoose"]),
    ],
)
def test_a_ban_carries_over_unless_the_ruling_chooses_it(world, ruling, options, still):
    world.run("decide", *ORDERS, "--forbid", "DynamoDB")
    world.run("decide", "orders-db", ruling, *options)
    assert current(world)["orders-db"]["forbidden"] == still


def test_a_conflict_governs_nothing_until_decide_settles_it(world):
    put(world.vault / "a.md", decision_card())
    put(world.vault / "b.md", decision_card(description="Orders use SQLite.").encode("utf-16"))
    assert "Conflict: orders-db" in world.start().context
    assert not world.write("a.js", IMPORT).refusal
    assert f"{world.vault / 'a.md'}:4: FAIL conflict" in world.run("decisions", code=1)
    world.run("decide", "orders-db", "Orders use MariaDB.")
    assert world.write("a.js", IMPORT).refusal
    assert "status: superseded" in (world.vault / "b.md").read_text("utf-16")
    world.run("cards", "--strict")


def test_retire(orders):
    path = orders.decision_file()
    assert "Did you mean `orders-db`" in orders.run("retire", "order-db", code=1)
    orders.run("retire", "orders-db")
    assert "status: retired" in path.read_text()
    assert (orders.stop(VIOLATION).raw, orders.prompt("the orders database?").raw) == ("", "")
    orders.run("cards", "--strict")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["", "Ruling."], "key"),
        (["../x", "Ruling."], "key"),
        (["k", " "], "ruling is empty"),
        (["k", "Ruling.", "--forbid", ""], "empty"),
        (["k", "Ruling.", "--forbid-regex", "("], "unusable"),
        (["k", "Ruling.", "--forbid-regex", "x*"], "matches empty text"),
        (["k", f"Use {fake_token()}"], "secret"),
        (["k", "Ruling.", "--vault", "nowhere"], "not a folder"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(bare, arguments, cause):
    assert cause in bare.run("decide", *arguments, code=1)
    assert not list(bare.home.rglob("*.md"))


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"status": None}, "missing-field"),
        ({"owner_quote": None}, "missing-field"),
        ({"status": "superseded"}, "missing-field"),
        ({"decided_by": "me"}, "bad-value"),
        ({"forbidden": "['(']"}, "bad-pattern"),
        ({"status": "superseded", "superseded_by": "gone.md"}, "broken-chain"),
        ({"status": "superseded", "superseded_by": "note"}, "chain-key-mismatch"),
        ({"status": "superseded", "superseded_by": "a.md"}, "chain-loop"),
    ],
)
def test_lint_gives_file_line_and_fix(bare, fields, code):
    put(bare.vault / "a.md", decision_card(**fields))
    put(bare.vault / "note.md", card(name="note", description="An ordinary card."))
    (found,) = [
        each
        for each in bare.json("cards", "--strict", code=1)["findings"]
        if each["level"] == "FAIL"
    ]
    assert (found["code"], found["path"]) == (code, str(bare.vault / "a.md"))
    assert found["line"] >= 1 and found["fix"]
    bare.run("cards")
    bare.run("decisions", code=1)


@pytest.mark.parametrize(("lines", "width", "first_lost"), [(205, 10, 201), (120, 250, 101)])
def test_lines_past_the_hosts_limit_are_named(world, lines, width, first_lost):
    put(
        world.vault / "MEMORY.md",
        "".join(f"- {number} ".ljust(width - 1, "x") + "\n" for number in range(1, lines + 1)),
    )
    put(world.vault / "late.md", card(description="The kiln cools overnight."))
    assert [each["line"] for each in world.json("cards")["findings"]] == list(
        range(first_lost, lines + 1)
    )
    assert "late.md" in world.prompt("when does the kiln cool?").context


def test_a_waiver_lifts_a_decision_for_its_paths_and_is_logged(orders):
    assert "against the rule orders-db" in orders.write("scripts/a.js", IMPORT).refusal
    orders.run(
        "waive", "orders-db", "--for", "1h30m", "--path", "scripts/**", "--reason", "one-off import"
    )
    assert not orders.write("scripts/a.js", IMPORT).refusal
    assert orders.write("src/a.js", IMPORT).refusal
    assert [row["kind"] for row in orders.gate_log()] == [
        "write_block",
        "waiver_use",
        "write_block",
    ]
    orders.run("cards", "--strict")
    (grant,) = (orders.vault / "grants").iterdir()
    grant.write_text(grant.read_text().replace('expires_at: "2', 'expires_at: "1'))
    assert orders.write("scripts/a.js", IMPORT).refusal
    assert "30m, 2h or 1d" in orders.run("waive", "orders-db", "--for", "forever", code=1)


def test_decide_says_where_it_does_less_than_it_seems(bare):
    assert "No host enforces this" in bare.run(
        "decide", "pm", "Use pnpm.", "--deny-command", "yarn"
    )
    bare.install()
    assert "No longer forbidden: yarn" in bare.run("decide", "pm", "Use yarn.")
    assert "vaults --add" in bare.run("decide", "k", "Ruling.", "--vault", bare.root / "tmp")
    assert "`lib/**` matches nothing yet" in bare.run(
        "decide", *ORDERS, "--path", bare.project / "lib/**"
    )


@pytest.mark.parametrize(
    ("flag", "field", "entries", "kept"),
    [
        ("--deny-command", "deny_commands", ["git branch -d", "git branch -D"], 2),
        ("--protect", "protected", ["Makefile", "makefile"], 2),
        ("--forbid-text", "forbidden_text", ["TODO|XXX", "todo|xxx"], 2),
        ("--forbid-text", "forbidden_text", ["TODO", "todo"], 1),
        ("--forbid", "forbidden", ["MongoDB", "mongodb"], 1),
    ],
)
def test_entries_that_differ_in_case_are_one_only_if_they_match_alike(
    world, flag, field, entries, kept
):
    world.run("decide", "twins", "Leave these alone.", *(f"{flag}={each}" for each in entries))
    fields = yaml.safe_load(world.decision_file("twins").read_text("utf-8").split("\n---\n")[0])
    assert fields[field] == entries[:kept]
