"""Porter's stemmer (1980) for lower-case ASCII words, with common irregular forms folded first."""

from __future__ import annotations

_IRREGULAR_GROUPS = """
be been|begin began begun|break broke broken|bring brought|build built|buy bought|catch caught|
child children|choose chose chosen|come came|draw drew drawn|drive drove driven|eat ate eaten|
fall fell fallen|feel felt|fight fought|find found|fly flew flown|foot feet|forget forgot forgotten|
freeze froze frozen|get got gotten|give gave given|go went gone goes|grow grew grown|hear heard|
hide hid hidden|hold held|index indices|keep kept|know knew known|lead led|learn learnt|life lives|
lose lost|make made|man men|mean meant|meet met|mouse mice|pay paid|person people|ride rode ridden|
run ran|say said|see saw seen|sell sold|send sent|show shown|sing sang sung|sit sat|sleep slept|
speak spoke spoken|spend spent|stand stood|steal stole stolen|swim swam|take took taken|
teach taught|tell told|think thought|throw threw thrown|understand understood|wear wore worn|
win won|woman women|write wrote written
"""
_IRREGULAR = {
    form: group[0] for group in map(str.split, _IRREGULAR_GROUPS.split("|")) for form in group[1:]
}
_DERIVATIONS = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize",
    "bli": "ble", "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize",
    "ation": "ate", "ator": "ate", "alism": "al", "iveness": "ive", "fulness": "ful",
    "ousness": "ous", "aliti": "al", "iviti": "ive", "biliti": "ble", "logi": "log",
}  # fmt: skip
_QUALITIES = {
    "icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": "",
}  # fmt: skip
_ENDINGS = dict.fromkeys(
    "al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize".split(), ""
)

_SHAPES = "".join("v" if chr(code) in "aeiou" else "c" for code in range(128))
_SUFFIXES = (*_DERIVATIONS, *_QUALITIES, *_ENDINGS)


def stem(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    if not 2 < len(word) < 40:
        return word
    word = _drop_inflection(_drop_plural(word))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    word = _replace(word, _DERIVATIONS, 1)
    word = _replace(word, _QUALITIES, 1)
    if not word.endswith("ion") or word.endswith(("sion", "tion")):
        word = _replace(word, _ENDINGS, 2)
    if word.endswith("e"):
        syllables = _measure(word[:-1])
        if syllables > 1 or (syllables == 1 and not _ends_short(word[:-1])):
            word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _drop_plural(word: str) -> str:
    if word.endswith(("sses", "ies")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith("ss") else word


def _drop_inflection(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    root = word[:-2] if word.endswith("ed") else word[:-3] if word.endswith("ing") else ""
    if "v" not in _shape(root):
        return word
    if root.endswith(("at", "bl", "iz")):
        return root + "e"
    if root[-1] == root[-2:-1] and root[-1] not in "aeioulsz":
        return root[:-1]
    return root + "e" if _measure(root) == 1 and _ends_short(root) else root


def _replace(word: str, table: dict[str, str], least_measure: int) -> str:
    if not word.endswith(_SUFFIXES):
        return word
    for length in range(min(7, len(word)), 1, -1):
        if (suffix := word[-length:]) in table:
            root = word[:-length]
            return root + table[suffix] if _measure(root) >= least_measure else word
    return word


def _shape(word: str) -> str:
    """`word` as consonants and vowels: "toy" is "cvc"."""
    if "y" not in word:
        return word.translate(_SHAPES)
    shape = ""
    for char in word:
        shape += "v" if char in "aeiou" or (char == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _ends_short(word: str) -> bool:
    return _shape(word).endswith("cvc") and word[-1] not in "wxy"
