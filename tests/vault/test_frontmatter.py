import json
import random

import pytest
import yaml

from epitype.base import dates, files
from epitype.language import links
from epitype.lint import card_lint
from epitype.rules.from_card import row_of
from epitype.vault import edit
from epitype.vault.card import Card
from epitype.vault.lint import WARN
from support.world import DATA, decision_card

SHAPES = DATA / "card-shapes"
EXPECTED = json.loads((SHAPES / "expected.json").read_text("utf-8"))
PIECES = [
    *"ab Z09:#-'\"\\[]{},|>*&!%@`?\n\t記憶，、é🚧\x85\u2028\x00\x1b“”",
    "---",
    ": ",
    " #",
    "no",
    "null",
    "1.10",
    "\\b",
]


def random_text(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(1, 12))).strip() or "x"


def parsed(text):
    return Card("", "card.md", text)


@pytest.mark.parametrize("name", EXPECTED)
def test_every_shape_is_read_and_passes_lint(name):
    card, want = Card.read(str(SHAPES), name), EXPECTED[name]
    assert (card.name, card.description or None, card.word("type") or None, card.aliases) == (
        want["name"],
        want["description"],
        want["type"],
        want["aliases"],
    )
    assert {key: card.get(key) for key in want.get("fields", {})} == want.get("fields", {})
    assert want.get("body_contains", "") in card.body
    assert not any(map(card.has, want.get("absent", [])))
    assert links.to_names(card.body) == want.get("wikilinks", [])
    assert card.kind == "decision" or all(found.level == WARN for found in card_lint.check(card))


@pytest.mark.parametrize("name", ["06_blank_name_stub.md", "11_invalid_inner_quotes.md"])
def test_damaged_frontmatter_gets_a_lint_note(name):
    assert [found.level for found in card_lint.check(Card.read(str(SHAPES), name))] == [WARN]


CLEAN = decision_card(description="訂單 stay in PostgreSQL — 🚧")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-le"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("active", "active\0").encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "  \n").encode(),
        CLEAN.replace("\n", "\n\n").encode(),
        CLEAN.replace(": ", "：").encode(),
        CLEAN.replace("status: active", "Status: ACTIVE")
        .replace("owner-explicit", "Owner_Explicit")
        .encode(),
        CLEAN.replace("decision_key: orders-db", "Decision-Key: 'Orders-DB'  # the key").encode(),
        CLEAN.replace(
            "[MongoDB, mongoose]", "[\n  MongoDB,  # the server\n  mongoose,\n]"
        ).encode(),
        CLEAN.replace("[MongoDB, mongoose]", "\n- MongoDB\n\n- 'mongoose'").encode(),
        CLEAN.replace("status: active", "metadata: {status: active}").encode(),
    ],
)
def test_a_card_reads_the_same_however_it_was_saved(saved):
    read, clean = row_of(Card("", "card.md", files.decode(saved)[0])), row_of(parsed(CLEAN))
    assert read | {"digest": 0} == clean | {"digest": 0}


@pytest.mark.parametrize(
    "text",
    [
        "2026-02-13",
        "2026/2/13",
        "2026年2月13日",
        "13.02.2026",
        "2/13/2026",
        "Feb 13, 2026",
        "13th February 2026",
        "20260213",
        "２０２６-02-13",
    ],
)
def test_date_spellings(text):
    assert dates.day_of(dates.parse(text)) == "2026-02-13"


@pytest.mark.parametrize(
    "text", ["2026-02-03T12:05:06+08:00", "2026-02-03 04:05:06Z", "2026-02-02 11:05:06 PM -0500"]
)
def test_times_keep_their_zone(text):
    assert dates.utc_stamp(dates.parse(text)) == "2026-02-03T04:05:06Z"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("01/02/2026", "either way round"), ("soon", "four-digit year"), ("2026-13-01", "month")],
)
def test_an_unreadable_date_is_named(text, cause):
    (found,) = card_lint.check(parsed(decision_card(current_decision_at=text)))
    assert (found.code, found.line) == ("bad-date", 6)
    assert cause in found.message


def test_a_regex_in_double_quotes_keeps_its_word_boundary():
    assert parsed(decision_card(forbidden='["\\bfoo\\b"]')).items("forbidden") == ["\\bfoo\\b"]


def test_a_nested_key_is_updated_where_it_sits():
    before = (SHAPES / "05_governance_keys_nested.md").read_text("utf-8")
    assert edit.set_fields(before, {"status": "retired"}) == before.replace(
        "  status: superseded", "  status: retired"
    )


def test_what_we_write_reads_back_the_same_here_and_in_pyyaml():
    rng = random.Random(1)
    for _ in range(500):
        values = {
            "description": random_text(rng),
            "origin": random_text(rng),
            "aliases": [random_text(rng) for _ in range(3)],
        }
        text = edit.render(values, "Body\n---\nmore")
        assert yaml.safe_load(text.split("\n---\n")[0]) == values
        assert {
            key: field.value for key, field in parsed(text).frontmatter.fields.items()
        } == values


def test_an_edit_changes_one_field_and_nothing_else():
    rng = random.Random(2)
    for name in EXPECTED:
        before = Card.read(str(SHAPES), name)
        fields = {key: field.value for key, field in before.frontmatter.fields.items()}
        for key in [*fields, "added"]:
            value = random_text(rng)
            after = parsed(edit.set_fields(before.text, {key: value}))
            assert {key: field.value for key, field in after.frontmatter.fields.items()} == {
                **fields,
                key: value,
            }
            assert after.body == before.body


def test_the_reader_and_lint_survive_any_frontmatter():
    rng = random.Random(3)
    keys = [
        "decision_key: ",
        "metadata:",
        "  forbidden: ",
        "- ",
        "trigger: {",
        "advice: |",
        "\tincident: ",
        "valid_until: ",
        "",
    ]
    for _ in range(2000):
        lines = [
            rng.choice(keys) + random_text(rng).replace("\x00", "") * rng.randint(0, 1)
            for _ in range(rng.randint(0, 8))
        ]
        card = parsed("\n".join(["---", *lines, "---", "the end"]))
        assert card.body.endswith("the end")
        assert all(found.line >= 1 for found in card_lint.check(card))
        assert (row_of(card) is not None) == (card.kind in ("decision", "scar"))
