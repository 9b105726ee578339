"""Seeded, made-up text with a natural spread of word frequencies."""

import random
from itertools import accumulate, product

from benchmark.rig import Rig

_REAL_LENGTH_CARDS = 10_000
_SMALL_WORDS = "the a to and of in is it that for with this".split()
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class Filler:
    def __init__(self, seed: int = 7) -> None:
        self.random = random.Random(seed)
        words = ["".join(parts) for parts in product(_SYLLABLES, repeat=3)]
        self.words = self.random.sample(words, 30_000)
        self._weights = list(accumulate(1 / rank for rank in range(5, len(self.words) + 5)))

    def sentence(self, length: int = 12) -> str:
        return (
            " ".join(
                self.random.choices(self.words, cum_weights=self._weights, k=length)
            ).capitalize()
            + "."
        )

    def paragraph(self, characters: int) -> str:
        """As in prose, a third of the words are stop words."""
        text = ""
        while len(text) < characters:
            words = self.sentence().split()
            for place, word in enumerate(self.random.sample(_SMALL_WORDS, 6)):
                words.insert(3 * place + 1, word)
            text += " ".join(words) + " "
        return text[:characters]

    def fill(self, rig: Rig, cards: int, decisions: int) -> list[str]:
        """Write cards and active decisions. Returns some of the cards' descriptions.

        The first cards have the length of real ones, 4 KB on average. The rest have 1 KB, which
        keeps a huge vault quick to make.
        """
        descriptions = [self.sentence() for _ in range(cards)]
        for number, description in enumerate(descriptions):
            lines = self.random.randint(10, 85) if number < _REAL_LENGTH_CARDS else 10
            body = "\n".join(self.sentence() for _ in range(lines))
            rig.write_card(f"note-{number}", description, body, "metadata:\n  type: project\n")
        for number in range(decisions):
            ruling = f"Service {number} is built on Chosen{number}."
            fields = (
                f"decision_key: choice-{number}\nstatus: active\ncurrent_decision_at: 2026-01-05\n"
                f"decided_by: owner-explicit\nowner_quote: {ruling}\naliases: "
                f"[engine {number}x, platform {number}x]\n"
                f"forbidden: [Rejected{number}x, 'old{number}lib\\.connect\\(']\n"
            )
            rig.write_card(f"choice-{number}", ruling, ruling, fields)
        return descriptions[:500]
