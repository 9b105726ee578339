"""Comparing entity names, by their letters alone."""

from __future__ import annotations

NEAR = 0.85

_NEGATIONS = frozenset("no not non without 不 非 無 无".split())
_GENERIC = frozenset(
    "the service app api db database server system project module library lib".split()
)


def fold(name: str) -> str:
    return " ".join(name.casefold().split())


def _words(name: str) -> list[str]:
    return "".join(
        char if char.isalnum() or char in "+#" else " " for char in name.casefold()
    ).split()


def _core(name: str) -> str:
    """The name without punctuation, generic words, negation, plural or a trailing version."""
    words = _words(name)
    telling = [word for word in words if word not in _GENERIC and word not in _NEGATIONS] or words
    while len(telling) > 1 and telling[-1].removeprefix("v").isdigit():
        telling.pop()
    squashed = "".join(telling)
    bare = squashed.rstrip("0123456789")
    return (bare if len(bare) > 2 else squashed).removesuffix("s") or name


def keys(name: str) -> set[str]:
    """Near names share one of these: the core, or else its start or its end."""
    core = _core(name)
    width = 4 if len(core) < 12 else 6
    return {"=" + core, "<" + core[:4], "<" + core[:width], ">" + core[-width:]}


def similarity(name: str, other: str) -> float:
    from difflib import SequenceMatcher

    first, second = sorted(("".join(_words(name)), "".join(_words(other))), key=len)
    if first == second:
        return 0.99
    cores = sorted((_core(name), _core(other)), key=len)
    shortened = len(cores[0]) >= max(4, 0.6 * len(cores[1])) and cores[1].startswith(cores[0])
    if cores[0] == cores[1] or shortened:
        return 0.9
    matcher = SequenceMatcher(None, cores[0][:200], cores[1][:200])
    return round(matcher.ratio(), 2) if len(cores[0]) > 4 and matcher.quick_ratio() >= NEAR else 0.0
