import sqlite3
from contextlib import closing

import pytest

from epitype.search.corpus import SCHEMA, Corpus, counts_in


@pytest.fixture
def corpus():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(SCHEMA)
        yield Corpus(connection)


@pytest.mark.parametrize("in_one_go", [True, False])
def test_a_first_build_and_later_changes_give_the_same_index(corpus, in_one_go):
    corpus.add(1, "kiln", "glaze clay")
    if not in_one_go:
        corpus.flush()
    corpus.add(2, "kiln", "Clay. wheel")
    corpus.add(3, "wheel")
    corpus.remove(1)
    corpus.flush()
    held = {"clai": 1, "kiln": 1, "wheel": 2}
    assert corpus.frequencies([*held, "glaze"]) == held
    assert dict(corpus.connection.execute("SELECT term, doc FROM vocabulary")) == held
    assert (corpus.size, corpus.postings) == (2, 4)


def test_a_count_stops_at_what_a_byte_holds(corpus):
    corpus.add(1, "kiln", "wheel " * 300 + "glaze")
    corpus.flush()
    (document,) = corpus.candidates({"wheel": 1})
    counts = {"kiln": 0, "wheel": 255, "glaze": 1}
    assert counts_in(document, counts) == counts
