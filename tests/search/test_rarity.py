import pytest

from epitype.search import rarity
from support.world import REPO


@pytest.mark.parametrize("name", ["english.txt", "other_languages.txt"])
def test_every_term_of_a_table_is_found_and_no_other(name):
    table = rarity._Table(name)
    lines = (REPO / "src/epitype/search" / name).read_text("utf-8").strip().split("\n")
    for term, level in map(str.split, lines):
        assert table[term] == 2 ** (-int(level) / 2), term
        assert table[term + "qqq"] == 0
