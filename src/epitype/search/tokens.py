"""The one tokenizer, for cards and prompts alike. A term is never FTS syntax.

Words are lower-cased and stemmed. CJK runs become bigrams and single characters, and
runs of Thai and its like become trigrams.
An identifier (`parse_args`, `parseArgs`, `app.yaml`) gives its parts and one joined term.
"""

from __future__ import annotations

from itertools import groupby

from epitype.base.startup import Callable
from epitype.base.text import is_cjk
from epitype.language.script import simplify
from epitype.search.stem import stem

IDENTIFIER_MARK = "¤"  # opens a joined term, and is a letter to FTS5's ascii tokenizer

STOP_WORDS = frozenset(
    """a about after all also am an and any are arent as at be because been before being both but
    by can could d did didnt do does doesnt doing down during each for from had has have having
    he her here hers him his how i if in into is isnt it its just ll m me more most my no nor not of
    off on once only or other our ours out over own re s same she should so some such t than that
    the their theirs them then there these they this those through to too under until up us ve
    very was wasnt we were what when where which while who whom why will with would you your yours
    please
    可以 这个 那个 什么 一下 帮我 我们 你们 一个 怎么 为什 是不 不是 没有 如果 因为 所以 但是 然后
    还是 就是 不要 要不 请问 一些 这些 现在 已经 的 了 是 吗 呢 吧 我 你 这 那 哪 请""".split()
)

_MAX_WORD = 64
_JOINERS = "_."
_MAX_CACHED_PIECES = 200_000


def is_unspaced(char: str) -> bool:
    """True for Thai, Lao, Burmese and Khmer: alphabets that put no space between words."""
    return "\u0e00" <= char < "\u0f00" or "\u1000" <= char < "\u10a0" or "\u1780" <= char < "\u17d4"


class _Separators(dict[int, int]):
    """A translation table that turns everything but letters, digits and joiners into spaces."""

    def __missing__(self, code: int) -> int:
        char = chr(code)
        keep = char.isalnum() or char in _JOINERS or 0x900 <= code < 0xE00  # Indic marks
        keep = keep or is_unspaced(char)
        self[code] = code if keep else 0x20
        return self[code]


class _Pieces(dict[str, str]):
    """The terms of each piece of text between separators, worked out once and joined by spaces."""

    def __missing__(self, piece: str) -> str:
        bare = piece.strip(_JOINERS)
        if bare.isascii() and bare.isalpha() and bare.istitle():
            bare = bare.lower()
        found = " ".join(_terms_of_piece(piece)) if bare == piece else self[bare]
        if len(piece) <= _MAX_WORD and len(self) < _MAX_CACHED_PIECES:
            self[piece] = found
        return found


_SEPARATORS = _Separators()
_ASCII_SEPARATORS = bytes(map(_SEPARATORS.__getitem__, range(128))).ljust(256)
_PIECES = _Pieces()


def terms(text: str) -> list[str]:
    if text.isascii():
        spaced = text.replace("n't", "nt").encode().translate(_ASCII_SEPARATORS).decode()
    else:
        import unicodedata

        text = unicodedata.normalize("NFKC", text).replace("n't", "nt").replace("n’t", "nt")
        spaced = simplify(text).translate(_SEPARATORS)
    pieces = spaced.replace(". ", " ").split()  # or each word would be cached with a full stop too
    return " ".join(map(_PIECES.__getitem__, pieces)).split()


def _terms_of_piece(piece: str) -> list[str]:
    if piece.isascii():
        return _stems([piece]) if piece.isalpha() and piece.islower() else _word_terms(piece)
    found: list[str] = []
    for cut, run in groupby(piece, _cutter):
        found += cut("".join(run))
    return found


def _cutter(char: str) -> Callable[[str], list[str]]:
    return _cjk_terms if is_cjk(char) else _trigrams if is_unspaced(char) else _spaced_terms


def _trigrams(run: str) -> list[str]:
    return [run[index : index + 3] for index in range(max(len(run) - 2, 1))]


def _cjk_terms(run: str) -> list[str]:
    grams = [run[index : index + 2] for index in range(len(run) - 1)] + list(run)
    return [gram for gram in grams if gram not in STOP_WORDS]


def _spaced_terms(word: str) -> list[str]:
    import unicodedata

    letters = unicodedata.normalize("NFD", word)
    return _word_terms("".join(char for char in letters if not "\u0300" <= char <= "\u036f"))


def _word_terms(word: str) -> list[str]:
    parts = word.replace("_", " ").replace(".", " ").split()
    humps = [hump for part in parts for hump in _humps(part)]
    found = _stems(parts)
    if len(humps) > len(parts) and word[0].islower():
        found = _stems(humps)  # `parseArgs`; but `PostgreSQL` stays one word
    joined = "".join(humps).casefold()
    is_code = len(parts) > 1 or (len(humps) > 1 and not humps[-1].isupper())
    if is_code and 4 < len(joined) <= _MAX_WORD and not joined.isdigit():
        found.append(IDENTIFIER_MARK + joined)
    return found


def _humps(part: str) -> list[str]:
    if part.islower() or part.isupper() or part.istitle():
        return [part]
    cuts = [i for i in range(1, len(part)) if part[i].isupper() and part[i - 1].islower()]
    return [part[start:end] for start, end in zip([0, *cuts], [*cuts, len(part)], strict=True)]


def _stems(words: list[str]) -> list[str]:
    folded = [word.casefold() for word in words if len(word) <= _MAX_WORD]
    return [
        stem(word) if word.isascii() and word.isalpha() else word
        for word in folded
        if word not in STOP_WORDS
    ]
