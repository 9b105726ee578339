"""Makes the word lists that ship in the package. NOTICE credits their sources.

    python exam/word_tables.py ENGLISH MULTILINGUAL CLONES CHARACTERS

ENGLISH and MULTILINGUAL are vocab.txt of the models google-bert/bert-base-uncased and
google-bert/bert-base-multilingual-cased. CLONES has a clone, named OWNER+NAME, of each
repository in word_sources.txt. CHARACTERS is TSCharacters.txt of OpenCC.
"""

import argparse
import re
import subprocess
import sys
import unicodedata
from collections import Counter
from math import log2
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1] / "src" / "epitype"
sys.path.insert(1, str(PACKAGE.parent))

from epitype.base.text import is_cjk  # noqa: E402
from epitype.search.rarity import SMALL_WORD  # noqa: E402
from epitype.search.tokens import terms  # noqa: E402

FIRST_WORD = 1996  # before it come markers and single characters; after it, words by frequency
FIRST_MULTILINGUAL_WORD = 10_104
LAST_EVERYDAY_WORD = 20_000
REGIONAL_FORMS = "著妳", "着你"
ENGLISH_TERMS = 5_000

# Frequent in prompts, but not in commits or books: steering a conversation, and pasted links.
CHATTER = """ok okay yes yeah yep nope sure thanks great good fine nice perfect don't continue go
ahead proceed stop wait try again still next now first last let look sounds make work keep done hmm
hi hello well want need think take show tell see get one two thing way use add new like know really
something anything instead every 1 2 3 http https www com github.com
好的 谢谢 继续 看看 辛苦 试试 停止 等等 没错"""

# Scripts whose grammar is written as part of a word, so that it is a piece in the vocabulary.
JOINED_SCRIPTS = ("HANGUL", "THAI", "MYANMAR")
GRAMMAR_PIECES = 150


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


def commit_terms(clones: Path) -> Counter[str]:
    """How many subjects hold each term, damped so that no one project's jargon looks common."""
    counts, projects = Counter[str](), Counter[str]()
    for line in Path(__file__).with_name("word_sources.txt").read_text().splitlines():
        repository, commit, _licence = line.split()
        log = subprocess.check_output(
            ["git", "log", "--no-merges", "-n1000", "--format=%s", commit],
            cwd=clones / repository.replace("/", "+"),
            encoding="utf-8",
            errors="replace",
        )
        subjects = {re.sub(r"^\w+(\(.*?\))?!?: ", "", subject) for subject in log.split("\n")}
        for term, count in Counter(t for each in subjects for t in set(terms(each))).items():
            counts[term] += count**0.7
            projects[term] += 1
    return Counter({term: count for term, count in counts.items() if projects[term] >= 3})


def english_frequencies(english: dict[str, int], commits: Counter[str]) -> dict[str, float]:
    books, mixed = Counter[str](), Counter[str]()
    for word, position in english.items():
        for term in terms(word):
            books[term] += 1 / (position - FIRST_WORD + 50)  # Zipf's law
    for counts, share in ((commits, 0.8), (books, 0.2)):
        total = counts.total()
        mixed.update({term: share * count / total for term, count in counts.items()})
    mixed |= Counter(dict.fromkeys(terms(CHATTER), 0.01))
    listed = [term for term in sorted(mixed) if term.lstrip("¤").isascii()]
    return {term: mixed[term] for term in sorted(listed, key=lambda t: -mixed[t])[:ENGLISH_TERMS]}


def other_frequencies(
    vocabulary: Path, english: dict[str, int], usual: dict[str, float]
) -> dict[str, float]:
    """The small words of about a hundred languages: those that are both frequent and short."""
    entries = vocabulary.read_text(encoding="utf-8").split("\n")[FIRST_MULTILINGUAL_WORD:]
    found = {term: 0.01 for term in terms(CHATTER) if len(term) > 1 and is_cjk(term[0])}
    pieces = Counter[str]()
    for rank, entry in enumerate(entries):
        word = entry.removeprefix("##")
        script = unicodedata.name(word[:1] or " ", "?").split()[0]
        is_english = english.get(word, sys.maxsize) - FIRST_WORD < 2 * rank
        if script in JOINED_SCRIPTS:
            pieces[script] += 1
            frequency = 2 * SMALL_WORD if pieces[script] <= GRAMMAR_PIECES else 0
        elif word == entry == word.lower() and not word[:1].isdigit() and not is_english:
            frequency = min(10 / (rank + 50) * 2 ** (5 - len(word)), 0.03)
        else:
            continue
        for term in terms(word) if frequency >= SMALL_WORD / 3 else ():
            found[term] = max(found.get(term, 0), frequency)
    return {term: found[term] for term in found if usual.get(term, 0) < found[term] / 20}


def levels(frequencies: dict[str, float]) -> list[str]:
    return sorted(f"{term} {round(-2 * log2(share)):02}" for term, share in frequencies.items())


def write_lines(path: Path, lines: list[str]) -> None:
    """Every line has a newline on both sides, so that `bytes.find` can look it up."""
    path.write_bytes("\n".join(["", *lines, ""]).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the word lists that ship in the package.")
    for name in ("english", "multilingual", "clones", "characters"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    english = english_words(args.english)
    write_lines(PACKAGE / "language" / "script.txt", script_pairs(args.characters))
    write_lines(PACKAGE / "language" / "ordinary.txt", everyday_words(english))
    usual = english_frequencies(english, commit_terms(args.clones))
    write_lines(PACKAGE / "search" / "english.txt", levels(usual))
    other = other_frequencies(args.multilingual, english, usual)
    write_lines(PACKAGE / "search" / "other_languages.txt", levels(other))


if __name__ == "__main__":
    main()
