"""One spelling for comparing text: lower case, with Traditional Chinese as Simplified.

`script.txt` comes from OpenCC's TSCharacters.txt (Apache-2.0), by `exam/word_tables.py`.
"""

import os

from epitype.base.text import lower

_CHINESE_LEAD_BYTES = range(0xE4, 0xEA)  # in UTF-8
_LONG = 10_000  # characters
_simplified: dict[int, int] = {}
_last_folded: dict[str, str] = {}  # every term of every rule is sought in the same long text


def fold(text: str) -> str:
    """`text` in that spelling, with every offset unchanged."""
    if text.isascii():
        return text.lower()
    folded = _last_folded.get(text) or simplify(lower(text)).replace("’", "'")
    if len(text) > _LONG:
        _last_folded.clear()
        _last_folded[text] = folded
    return folded


def simplify(text: str) -> str:
    if not any(map(text.encode("utf-8", "ignore").__contains__, _CHINESE_LEAD_BYTES)):
        return text
    if not _simplified:
        with open(os.path.join(os.path.dirname(__file__), "script.txt"), "rb") as file:
            _simplified.update(str.maketrans(*file.read().decode().split()))
    return text.translate(_simplified)
