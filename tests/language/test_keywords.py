import random

from epitype.language import keywords


def test_a_choice_of_words_is_filtered_like_plain_terms():
    assert keywords.of_entry(r"\b(moment|dayjs)\b") == ["dayjs", "moment"]
    assert keywords.of_entry(r"(?i)\b(?:left-pad|leftpad)\b") == ["left"]


def test_a_long_text_holds_exactly_the_keywords_that_a_plain_search_finds():
    chance, alphabet = random.Random(1), 'abcdefg.(" \n-库\ud800'
    text = "".join(chance.choices(alphabet, k=70_000))
    wanted = ["".join(chance.choices(alphabet, k=chance.randrange(7))) for _ in range(500)]
    expected = [each for each in wanted if each in text]
    assert keywords.found_in(text, wanted) == expected
    assert 100 < len(expected) < 450
