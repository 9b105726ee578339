import random
import sqlite3

from epitype.search import corpus, tokens
from epitype.search.corpus import Corpus
from epitype.search.rank import Ranking
from epitype.search.stem import _IRREGULAR, stem
from support.world import REPO


def test_the_stemmer_agrees_with_sqlites_porter():
    words = sorted(
        {word for word in (REPO / "LICENSE").read_text().lower().split() if word.isalpha()}
        - set(_IRREGULAR)
    )
    words += (
        "relational conditional hopping filing happiness agreed ponies adoption controlling".split()
    )
    connection = sqlite3.connect(":memory:")
    connection.executescript(
        "CREATE VIRTUAL TABLE t USING fts5(x, tokenize=porter); "
        "CREATE VIRTUAL TABLE v USING fts5vocab(t, instance)"
    )
    connection.execute("INSERT INTO t VALUES (?)", (" ".join(words),))
    assert [term for (term,) in connection.execute("SELECT term FROM v ORDER BY offset")] == list(
        map(stem, words)
    )
    connection.close()


def test_spellings_of_one_identifier_share_a_term():
    assert set(tokens.terms("parse_args")) == set(tokens.terms("parseArgs"))
    assert tokens.terms("Café ＡＢＣ") == ["cafe", "abc"]


def test_any_text_finds_itself_and_leaves_no_trace_when_removed():
    rng = random.Random(7)
    pieces = [
        *"\"'*^:(){}+-._\\ \n\0記憶한글éßİ🚧\ud800०ั",
        "NOT",
        "OR",
        "NEAR",
        "kiln",
        "parseArgs",
        "42",
    ]
    connection = sqlite3.connect(":memory:")
    connection.executescript(corpus.SCHEMA)
    documents = Corpus(connection)
    for number in range(500):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 10)))
        documents.add(number, text)
        documents.flush()
        assert [hit.document for hit in Ranking([documents], text).hits] == [number] * bool(
            tokens.terms(text)
        ), repr(text)
        documents.remove(number)
        documents.flush()
    assert connection.execute("SELECT count(*) FROM frequencies").fetchone() == (0,)
    connection.close()
