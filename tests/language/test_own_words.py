import random

import pytest

from epitype.language.own_words import mask_borrowed, own_words
from epitype.language.prose import BORROWED


@pytest.mark.parametrize(
    ("prompt", "kept"),
    [
        ("a\n```py\nx\n```\nb", "a b"),
        ("a\n````\n```\nx\n```\n````\nb", "a b"),
        ("a\n~~~\nx\n~~~\nb", "a b"),
        ("a\n```\nnever closed", "a"),
        ("> theirs\n  > too\nmine -> yes", "mine -> yes"),
        ('he said "always use tabs in every file" today', "he said today"),
        ("他說「以後所有請求一律須附上簽章」喔", "他說 喔"),
        ('use "date-fns" and `git push -f`', 'use "date-fns" and `git push -f`'),
        ("用「訂單」這個詞", "用「訂單」這個詞"),
        ('a 13" screen is what we all have here', 'a 13" screen is what we all have here'),
        ("thanks~~~ bye", "thanks~~~ bye"),
    ],
)
def test_own_words(prompt, kept):
    assert " ".join(own_words(prompt).split()) == kept


def test_masking_moves_nothing():
    pieces = [*'"「」>\n ', "```", "~~~", "a b c "]
    chance = random.Random(0)
    for _ in range(1000):
        prompt = "".join(chance.choices(pieces, k=12))
        pairs = zip(prompt, mask_borrowed(prompt), strict=True)
        assert all(masked in (char, BORROWED, "\n") for char, masked in pairs)
