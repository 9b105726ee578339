import random
import subprocess
import sys
from pathlib import Path

import epitype
from epitype.language.owner import asks_for
from epitype.language.reask import reopening_question
from epitype.language.script import fold
from epitype.language.stance import CLEAR, UNCLEAR, USE, read_mentions
from epitype.language.terms import Term
from epitype.language.vocabulary import actions, grammar, opinions, questions, topics
from epitype.language.words import scan

PHRASES = [
    phrase
    for module in (actions, grammar, opinions, questions, topics)
    for phrases in module.PHRASES.values()
    for phrase in phrases.split()
]
MARKS = ["\n", "\n\n", "\n- ", "\n> ", "\n```", "\n| ", "\n# ", "n't", "İ", "\ud800", "\x00"]
MARKS += list("\"`'「」.?,:|。，")
GLUE = "yarn yarn yarn bundler bundler I we it to or not the is which 把 用 的".split()


def random_text(rng):
    pools = rng.choices((PHRASES, MARKS, GLUE), (4, 2, 4), k=rng.randrange(14))
    return "".join(
        rng.choice(pool).replace("_", " ") + rng.choice(("", " ", " ")) for pool in pools
    )


def test_any_text_gets_one_reading_per_span():
    rng = random.Random(3)
    for _ in range(3000):
        text = random_text(rng)
        anywhere = sorted(rng.randrange(len(text) + 1) for _ in range(2))
        for spans in (Term("yarn").find(text), [tuple(anywhere)]):
            readings = read_mentions(text, spans)
            assert len(readings) == len(spans), text
            assert all(reading.verdict in (USE, CLEAR, UNCLEAR) for reading in readings)
            assert all(reading.clause in text for reading in readings)
            assert asks_for(text, spans) in (True, False)
        assert (reopening_question(text, ["bundler", "用"], "Use Vite.") or "") in text


def test_a_giant_line_is_read_in_short_passages():
    reply = "word " * 20_000 + "so I added yarn"
    (reading,) = read_mentions(reply, Term("yarn").find(reply))
    assert len(reading.clause) <= 1000


def test_every_phrase_of_the_vocabulary_can_be_matched():
    spelled = {phrase: phrase.replace("_", " ") for phrase in PHRASES}
    assert [phrase for phrase, text in spelled.items() if len(scan(text)) != 1] == []
    assert [phrase for phrase in PHRASES if fold(phrase) != phrase] == []


def test_nothing_slow_is_imported():
    source = str(Path(epitype.__file__).parent.parent)
    script = (
        f"import sys; sys.path.insert(0, {source!r});"
        "from epitype.language import owner, question, reask, stance; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-I", "-S", "-c", script], text=True)
    slow = {"re", "typing", "dataclasses", "enum", "functools", "collections", "pathlib"}
    assert not slow & set(loaded.split())


def test_a_sentence_crowded_with_mentions_is_read_in_part():
    reply = "I added " + "yarn, " * 40
    verdicts = [reading.verdict for reading in read_mentions(reply, Term("yarn").find(reply))]
    assert (len(verdicts), verdicts[0], verdicts[-1]) == (40, USE, UNCLEAR)
