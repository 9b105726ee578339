"""A byte that is not UTF-8 spoils only its own word, and no edit loses it."""

import json
import random
import sys

import pytest

from epitype.base import files
from epitype.vault import edit, scalars
from support.world import IMPORT, decision_card, put

STRAY = (
    decision_card(
        description="訂單 caf@ stays.",
        owner_quote="caf@",
        forbidden="[軟刪除, mongoose]",
        name="n@",
        recorded_at="2026-01-05",
    )
    .encode()
    .replace(b"@", b"\xe9")
    + b"Pasted: \x93kiln\x94\n"
)


def test_any_bytes_come_back():
    rng = random.Random(5)
    for _ in range(500):
        data = b"-" + rng.randbytes(rng.randrange(20))
        assert files.encode(*files.decode(data)) == data


def test_a_stray_byte_leaves_the_bans_in_force_and_is_named(world):
    put(world.vault / "orders.md", STRAY)
    assert "訂單" in world.write("a.js", IMPORT).refusal
    assert world.stop("我會改用軟刪除。").refusal
    assert "orders.md:2: WARN not-utf-8" in world.run("cards")


def test_retiring_keeps_every_stray_byte(world):
    path = put(world.vault / "orders.md", STRAY)
    world.run("retire", "orders-db")
    after = path.read_bytes()
    lost = [line for line in STRAY.splitlines() if line not in after.splitlines()]
    assert [line.partition(b":")[0] for line in lost] == [b"description", b"status"]
    assert "訂單 caf".encode() + b"\xe9 stays." in after


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has file names that are no text")
def test_no_lone_surrogate_reaches_an_output(world):
    put(world.vault / "orders-\udce9.md", STRAY)
    answers = [
        world.start().json,
        world.prompt("orders database kiln").json,
        world.write("a.js", IMPORT).json,
        world.call("search_memory", query="kiln"),
        *(
            world.json(*words.split())
            for words in ("decisions", "why orders-db", "search query kiln")
        ),
    ]
    assert json.dumps(answers, ensure_ascii=False).encode().count(b"orders-\xef\xbf\xbd.md") >= 4
    for command in ("dream", "report", "views", "gates", "doctor"):
        world.run(command)
    world.run("decide", "orders-db", "Orders use SQLite.")
    assert "軟刪除" in world.decision_file().read_text("utf-8")


@pytest.mark.parametrize(
    ("saved", "named"),
    [
        (decision_card(forbidden="[café]").encode("cp1252"), "FAIL not-utf-8"),
        (decision_card().encode("utf-16-le"), "FAIL binary-file"),
    ],
)
def test_a_ban_that_its_encoding_switches_off_fails_lint(world, saved, named):
    put(world.vault / "orders.md", saved)
    assert named in world.run("cards", "--strict", code=1)


def test_damaged_utf_16_governs_but_is_not_rewritten(world):
    saved = decision_card().encode("utf-16") + b"\n"
    path = put(world.vault / "orders.md", saved)
    assert world.write("a.js", IMPORT).refusal
    assert "Save it as UTF-8" in world.run("retire", "orders-db", code=1)
    assert path.read_bytes() == saved


def test_a_new_card_is_always_utf_8():
    assert edit.render({"name": "a\udce9"}, "\ud83d").encode().count("\ufffd".encode()) == 2


@pytest.mark.parametrize("text", ["2026-02-30", "2025-02-29", "0000-01-01", "2026-04-31"])
def test_only_a_real_day_is_written_bare(text):
    assert scalars.write(text) == f'"{text}"'
    assert scalars.write("2024-02-29") == "2024-02-29"
