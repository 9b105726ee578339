"""Makes the word lists that ship in the package.

    python exam/word_tables.py VOCAB

VOCAB is vocab.txt of the model google-bert/bert-base-uncased.
"""

import argparse
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1] / "src" / "epitype"
FIRST_WORD = 1996  # before it come markers and single characters; after it, words by frequency
LAST_EVERYDAY_WORD = 20_000


def english_words(vocabulary: Path) -> dict[str, int]:
    """The whole words of the vocabulary, each with its position."""
    entries = vocabulary.read_text(encoding="utf-8").split("\n")
    return {
        word: position
        for position, word in enumerate(entries)
        if position >= FIRST_WORD and word.isascii() and word.isalpha()
    }


def everyday_words(english: dict[str, int]) -> list[str]:
    common = [word for word, position in english.items() if position < LAST_EVERYDAY_WORD]
    spoken = [word for word in common if set(word) & set("aeiouy")]  # not `http` or `pdf`
    return sorted(["a", "i", *spoken])


def write_lines(path: Path, lines: list[str]) -> None:
    """Every line has a newline on both sides, so that `bytes.find` can look it up."""
    path.write_bytes("\n".join(["", *lines, ""]).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the word lists that ship in the package.")
    parser.add_argument("vocab", type=Path)
    english = english_words(parser.parse_args().vocab)
    write_lines(PACKAGE / "language" / "ordinary.txt", everyday_words(english))


if __name__ == "__main__":
    main()
