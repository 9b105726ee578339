import random
import re

import pytest

from epitype.language import keywords, patterns
from epitype.language.terms import Term


@pytest.mark.parametrize(
    ("literal", "text", "found"),
    [
        ("MongoDB", "改用mongodb吧", True),
        ("MongoDB", "MONGODB_URI", True),
        ("DynamoDB", "new DynamoDBClient()", True),
        ("Java", "JavaScript", False),
        ("Helm", "use helmet", False),
        ("merge commit", "two Merge\ncommits", True),
        ("console.log(", "console.log('x')", True),
        ("console.log(", "consoleXlog('x')", False),
        ("C++", "in c++ 20", True),
        ("C++", "in C, or ABC++", False),
    ],
)
def test_a_literal_matches_as_whole_words(literal, text, found):
    term = Term(patterns.from_literal(literal))
    assert bool(term.find(text)) == found
    assert term.label == literal


def test_a_regex_that_looks_plain_stays_a_regex():
    assert Term(patterns.from_regex("a.c")).find("xabcx") == [(1, 4)]


def test_the_fast_filter_never_hides_a_match():
    rng = random.Random(4)
    atoms = [
        "a",
        "b",
        "C",
        "ab",
        "\\.",
        ".",
        "[ab]",
        "[]a]",
        "(a|b)",
        "(?:bc)",
        "|",
        "?",
        "*",
        "+",
        "{2}",
        "{0,1}",
        "\\b",
        "\\x61",
        "(?!a)",
    ]
    for _ in range(3000):
        pattern = rng.choice(["", "(?i)"]) + "".join(rng.choices(atoms, k=rng.randint(1, 5)))
        text = "".join(rng.choices("abcC. ", k=8))
        if not patterns.regex_problem(pattern) and re.search(pattern, text):
            assert any(each in keywords.haystack(text) for each in keywords.of_regex(pattern)), (
                pattern,
                text,
            )
