import pytest

from epitype.language.ordinary import is_ordinary

EVERYDAY = "any moment requests black print legacy express next a the yours Moment react float helm"
INFLECTED = "prints fetches fetched copies skipping denied caches merging"
NAMES = "npm redis mongoose lodash axios pnpm eval vite yarn flask jest http aws sass pandas"


@pytest.mark.parametrize("word", [*EVERYDAY.split(), *INFLECTED.split()])
def test_everyday_words_and_their_inflections_are_ordinary(word):
    assert is_ordinary(word)


@pytest.mark.parametrize("word", [*NAMES.split(), "", "any\nanybody", "next.js", "輪詢"])
def test_names_and_what_is_not_one_english_word_are_not(word):
    assert not is_ordinary(word)
