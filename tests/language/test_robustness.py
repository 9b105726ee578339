import random
import subprocess
import sys
from pathlib import Path

import epitype
from epitype.bans import replies
from epitype.language import lexicon, stance
from epitype.language.owner import asks_for
from epitype.language.phrases import words_of
from epitype.language.reask import reopening_question
from epitype.language.terms import Term

ENTRIES = [entry.replace("_", " ") for each in lexicon._ENTRIES.values() for entry in each.split()]
MARKS = ["\n", "\n\n", "\n- ", "\n> ", "\n```", "\n| ", "\n# ", "n't", "İ", "\ud800", "\x00"]
MARKS += list("\"`'「」.?,:|。，§")
GLUE = "yarn yarn yarn bundler bundler I we it to or not the is which 把 用 的".split()


def random_text(rng):
    pools = rng.choices((ENTRIES, MARKS, GLUE), (4, 2, 4), k=rng.randrange(14))
    return "".join(rng.choice(pool) + rng.choice(("", " ", " ")) for pool in pools)


def test_any_text_can_be_read():
    rng = random.Random(3)
    for _ in range(3000):
        text = random_text(rng)
        anywhere = tuple(sorted(rng.randrange(len(text) + 1) for _ in range(2)))
        assert stance.read(text, anywhere).direction
        for term in (Term("yarn"), Term(r"\s\S+\s")):
            mentions = list(replies.read(text, [term], lambda rel: False))
            assert bool(mentions) == bool(term.find(text))
            assert all(mention.why for mention in mentions)
            assert asks_for(text, term) in (True, False)
        assert (reopening_question(text, ["bundler", "用"]) or "") in text


def test_every_entry_of_the_lexicon_is_spelled_as_it_will_be_met():
    spelled = ["".join(words_of(entry)).strip("|") for entry in ENTRIES]
    assert spelled == [entry.replace(" ", "").strip("|") for entry in ENTRIES]
    assert [entry for entry in set(ENTRIES) if ENTRIES.count(entry) > 1] == []


def test_nothing_slow_is_imported():
    source = str(Path(epitype.__file__).parent.parent)
    script = (
        f"import sys; sys.path.insert(0, {source!r});"
        "from epitype.language import owner, reask, stance; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-I", "-S", "-c", script], text=True)
    slow = {"re", "typing", "dataclasses", "enum", "functools", "collections", "pathlib"}
    assert not slow & set(loaded.split())


def test_the_end_of_a_crowded_reply_is_still_read():
    reply = "".join(f"Step {number} has no yarn. " for number in range(2000)) + "I added yarn."
    assert replies.USE in [each.verdict for each in replies.read(reply, [Term("yarn")], None)]
