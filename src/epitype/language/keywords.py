"""The fast filter: for an entry, pieces of text of which every match holds at least one.

They are worked out when a card is read, so that a hook compiles a regex only where it may match.
"""

from __future__ import annotations

from epitype.base.startup import Any, Iterable
from epitype.language import patterns
from epitype.language.script import fold

ALWAYS = ""
_NOT_ASCII = "\uffff"
_LONG_TEXT = 64 * 1024
_PUNCTUATION_AS_SPACE = bytes.maketrans(b"\"'`()[]{}<>,.:;=/", b" " * 17)


def haystack(text: str) -> str:
    """`text` in the form in which keywords are sought."""
    return fold(text) if text.isascii() else fold(text) + _NOT_ASCII


def found_in(text: str, wanted: Iterable[str]) -> list[str]:
    """Those of `wanted` that `text` holds."""
    whole = haystack(text)
    if len(whole) > _LONG_TEXT:  # its distinct words are a far shorter place to look first
        vocabulary = b" ".join(set(_words(whole)))
        wanted = [each for each in wanted if all(map(vocabulary.__contains__, _words(each)))]
    return [each for each in wanted if each in whole]


def _words(text: str) -> list[bytes]:
    return text.encode("utf-8", "replace").translate(_PUNCTUATION_AS_SPACE).split()


def of_entry(entry: str) -> list[str]:
    literal = patterns.label(entry)
    if patterns.is_plain(entry) or literal != entry:
        return [max(_as_keyword(literal).split(), key=len)]
    return of_regex(entry)


def of_regex(pattern: str) -> list[str]:
    import warnings
    from re import _parser  # type: ignore[attr-defined]

    with warnings.catch_warnings(action="ignore"):
        return _of_sequence(_parser.parse(pattern))


def _as_keyword(literal: str) -> str:
    return haystack(literal).removesuffix(_NOT_ASCII)


def _of_sequence(items: Iterable[Any]) -> list[str]:
    """Each part of a sequence must match, so the most telling one will do."""
    runs, others = [""], []
    for operator, argument in items:
        if operator.name == "LITERAL":
            runs[-1] += chr(argument)
        else:
            runs.append("")
            others.append(_of_part(operator.name, argument))
    return max([[_as_keyword(run)] for run in runs] + others, key=lambda each: min(map(len, each)))


def _of_part(operator: str, argument: Any) -> list[str]:
    if operator == "BRANCH":
        return sorted({keyword for branch in argument[1] for keyword in _of_sequence(branch)})
    if operator == "SUBPATTERN" or (operator.endswith("_REPEAT") and argument[0] > 0):
        return _of_sequence(argument[-1])
    if operator == "IN" and all(_lowest(*member) > 127 for member in argument):
        return [_NOT_ASCII]
    return [ALWAYS]


def _lowest(operator: Any, argument: Any) -> int:
    """The first code point of a member of a character class."""
    return int({"LITERAL": [argument], "RANGE": argument}.get(operator.name, [0])[0])
