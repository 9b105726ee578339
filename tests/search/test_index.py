"""A damaged or locked index costs no rule, and doctor names it."""

import sqlite3
from contextlib import closing

import pytest

from support.world import IMPORT, ORDERS, VIOLATION, card, put

KILN = card(description="The kiln cools overnight.")


def foreign(index):
    index.unlink()
    with closing(sqlite3.connect(index)) as connection:
        connection.execute("CREATE TABLE cards (other)")


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda index: index.write_bytes(b"garbage" * 999), "index-corrupt"),
        (lambda index: index.write_bytes(index.read_bytes()[:6000]), "index-corrupt"),
        (
            lambda index: index.write_bytes(
                index.read_bytes()[:4096].ljust(index.stat().st_size, b"\xff")
            ),
            "index-corrupt",
        ),
        (lambda index: index.write_bytes(b""), "index-corrupt"),
        (foreign, "index-foreign"),
    ],
)
def test_a_damaged_index_heals_by_itself(orders, damage, code):
    put(orders.vault / "kiln.md", KILN)
    damage(orders.vault / ".epitype/memory_fts.sqlite3")
    assert orders.write("a.js", IMPORT).refusal
    assert f"FAIL {code}" in orders.run("doctor", code=1)
    assert "kiln.md" in orders.prompt("kiln cools").context
    assert f"WARN {code}" in orders.run("doctor")


def test_a_locked_index(orders):
    with closing(
        sqlite3.connect(orders.vault / ".epitype/memory_fts.sqlite3", isolation_level=None)
    ) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert ORDERS[1] in orders.prompt("orders database?").context
        assert orders.stop(VIOLATION).refusal
    assert "lock-contention" in orders.run("doctor", code=1)
