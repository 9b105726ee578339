"""One spelling for comparing text: lower case, with Traditional Chinese as Simplified.

`script.txt` comes from OpenCC's TSCharacters.txt (Apache-2.0), by `exam/word_tables.py`.
"""

import os

from epitype.base.text import lower

_CHINESE_LEAD_BYTES = range(0xE4, 0xEA)  # in UTF-8
_simplified: dict[int, int] = {}


def fold(text: str) -> str:
    """`text` in that spelling, with every offset unchanged."""
    return lower(text) if text.isascii() else simplify(lower(text)).replace("’", "'")


def simplify(text: str) -> str:
    if not any(map(text.encode("utf-8", "ignore").__contains__, _CHINESE_LEAD_BYTES)):
        return text
    if not _simplified:
        with open(os.path.join(os.path.dirname(__file__), "script.txt"), "rb") as file:
            _simplified.update(str.maketrans(*file.read().decode().split()))
    return text.translate(_simplified)
