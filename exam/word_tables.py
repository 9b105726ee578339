"""Makes the word lists that ship in the package.

    python exam/word_tables.py VOCAB CHARACTERS

VOCAB is vocab.txt of the model google-bert/bert-base-uncased.
CHARACTERS is TSCharacters.txt of OpenCC.
"""

import argparse
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1] / "src" / "epitype"
FIRST_WORD = 1996  # before it come markers and single characters; after it, words by frequency
LAST_EVERYDAY_WORD = 20_000
REGIONAL_FORMS = "著妳", "着你"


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


def script_pairs(characters: Path) -> list[str]:
    """The Traditional characters, and below them their Simplified forms."""
    rows = (line.split() for line in characters.read_text(encoding="utf-8").splitlines())
    pairs = {row[0]: row[1] for row in rows} | dict(zip(*REGIONAL_FORMS, strict=True))
    # A form may be Traditional itself, and folding twice must change nothing.
    pairs = {old: pairs.get(new, new) for old, new in pairs.items()}
    used = sorted(old for old, new in pairs.items() if old != new and "一" <= old <= "鿿")
    return ["".join(used), "".join(map(pairs.__getitem__, used))]


def write_lines(path: Path, lines: list[str]) -> None:
    """Every line has a newline on both sides, so that `bytes.find` can look it up."""
    path.write_bytes("\n".join(["", *lines, ""]).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the word lists that ship in the package.")
    parser.add_argument("vocab", type=Path)
    parser.add_argument("characters", type=Path)
    arguments = parser.parse_args()
    english = english_words(arguments.vocab)
    write_lines(PACKAGE / "language" / "script.txt", script_pairs(arguments.characters))
    write_lines(PACKAGE / "language" / "ordinary.txt", everyday_words(english))


if __name__ == "__main__":
    main()
