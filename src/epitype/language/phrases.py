"""A sentence as plain words, and lists of phrases to look for among them.

Each Chinese character is a word. `|` stands at both ends and between clauses, so the phrase
`| always` matches only where a clause opens, and `no |` only where one ends.
"""

from __future__ import annotations

from epitype.base.text import is_cjk
from epitype.language.script import fold

BREAK = "|"
WRONG_MARKS = "❌🚫⛔✗✘"

_SPELLINGS = {
    "cannot": "can not", "can't": "can not", "cant": "can not", "won't": "will not",
    "wont": "will not", "dont": "do not", "doesnt": "does not", "didnt": "did not",
    "isnt": "is not", "shouldnt": "should not", "thats": "that is", "im": "i am", "ive": "i have",
    "let's": "lets", "u": "you", "okay": "ok", "anymore": "any more", "authorise": "authorize",
    "everytime": "every time", "-": BREAK, "--": BREAK, "->": "→", "&": "and",
    **{f"{word}'s": f"{word} is" for word in "it that there here what".split()},
    # Emphasis and politeness change no meaning, and would multiply every list.
    **dict.fromkeys(
        """please pls plz kindly hereby explicitly formally officially really personally strongly
        absolutely definitely totally completely generally basically honestly simply""".split(),
        "",
    ),
}  # fmt: skip
_CONTRACTIONS = {
    "n't": "not",
    "'ll": "will",
    "'ve": "have",
    "'re": "are",
    "'m": "am",
    "'d": "would",
}


class _Spacing(dict[int, str]):
    """A translation table that sets words apart, and drops markup and emoji."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        if char in ",;:!?()—–…~，。；：！？、（）～\n|":
            self[code] = " | "
        elif char in WRONG_MARKS:
            self[code] = " no "
        elif is_cjk(char) or char in "→§":
            self[code] = f" {char} "
        else:
            self[code] = char if char.isalnum() or char in "'-_./@>&+\0" else " "
        return self[code]


_SPACING = _Spacing()


def words_of(sentence: str) -> list[str]:
    text = fold(sentence).replace("...", "…").replace("()", "")
    if not text.isascii():  # a space between two Chinese characters does the work of a comma
        pieces = text.split()
        text = "".join(
            piece + (BREAK if is_cjk(piece[-1]) and is_cjk(following[0]) else " ")
            for piece, following in zip(pieces, [*pieces[1:], " "], strict=False)
        )
    words = [BREAK]
    for token in [*text.translate(_SPACING).split(), BREAK]:
        word = token.strip(".'_")
        word = _SPELLINGS.get(word, word)
        if "'" in word:
            for short, long in _CONTRACTIONS.items():
                word = word.replace(short, " " + long)
        if word != BREAK or words[-1] != BREAK:
            words += word.split()
    return words


def form_of(sentence: str) -> str:
    """The words of `sentence` in one string, which is what `Phrases` reads."""
    return f" {' '.join(words_of(sentence))} "


class Phrases:
    """English phrases are set apart by commas, and (Simplified) Chinese ones by spaces."""

    def __init__(self, english: str, chinese: str = "") -> None:
        self._listings = english, chinese
        self._split: dict[bool, tuple[str, ...]] = {}

    def spelled(self, is_ascii: bool) -> tuple[str, ...]:
        """Each with a space on both sides. Split on first use: most prompts need few lists."""
        if is_ascii not in self._split:
            english, chinese = self._listings
            found = f" {' '.join(english.split())} ".replace(",", " ,").split(",")
            found += [] if is_ascii else [f" {' '.join(each)} " for each in chinese.split()]
            self._split[is_ascii] = tuple(found)
        return self._split[is_ascii]

    def occur_in(self, form: str) -> bool:
        return any(map(form.__contains__, self.spelled(form.isascii())))

    def open(self, form: str) -> bool:
        return form.startswith(self.spelled(form.isascii()), 2)

    def after(self, form: str) -> str:
        """What follows the longest phrase that opens `form`; "" if none does."""
        if not self.open(form):
            return ""
        longest = max(map(len, filter(form[2:].startswith, self.spelled(form.isascii()))))
        return " | " + form[2 + longest :].removeprefix("| ")

    def skip(self, form: str) -> str:
        """`form` without the phrases that open it."""
        for _ in range(6):
            form = self.after(form) or form
        return form

    def erase(self, form: str) -> str:
        for phrase in filter(form.__contains__, self.spelled(form.isascii())):
            form = form.replace(phrase, " _ | " if phrase.endswith("| ") else " _ ")
        return form
