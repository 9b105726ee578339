"""Globs for paths, read much as git reads an ignore file. A hook can afford them: no `re`."""

import os

from epitype.base import files
from epitype.base.startup import Iterable


class _Caseless(str):
    """A path on a file system that ignores letter case."""


def within(checkout: str, rel: str) -> str:
    """`rel`, to be matched as the file system of `checkout` compares names."""
    return _Caseless(rel) if files.ignores_case(checkout) else rel


def matches_any(globs: Iterable[str], rel: str) -> bool:
    if isinstance(rel, _Caseless):
        globs, rel = map(str.lower, globs), rel.lower()
    parts = rel.split("/")
    return any(_matches(_segments(each), parts) for glob in globs for each in alternatives(glob))


def alternatives(glob: str) -> list[str]:
    """`*.{js,ts}` as two globs. Braces may nest."""
    closing = glob.find("}")
    opening = glob.rfind("{", 0, max(closing, 0))
    if opening < 0:
        return [glob]
    options = glob[opening + 1 : closing].split(",")
    expanded = (glob[:opening] + option + glob[closing + 1 :] for option in options)
    return list(dict.fromkeys(each for inner in expanded for each in alternatives(inner)))


def problem(glob: str) -> str | None:
    """Why `glob` can match no file of a checkout, or not those that it seems to."""
    if glob.count("{") != glob.count("}") or glob.count("[") != glob.count("]"):
        return "a bracket is never closed"
    if glob.count("{") > 6:
        return "it has more than six pairs of braces"
    if glob.startswith("!"):
        return "a glob cannot be negated; put it in `except_paths`"
    if glob.startswith("~") or ".." in _segments(glob):
        return "it leads out of the checkout, where paths start"
    return None


def exists(glob: str, root: str) -> bool:
    """Whether something at `root` matches. This lists no folder for a plain path."""
    if os.path.exists(os.path.join(root, glob.lstrip("/"))):
        return True
    from glob import iglob

    return any(iglob(glob.lstrip("/"), root_dir=root, recursive=True, include_hidden=True))


def fits(pattern: str, text: str) -> bool:
    """Whether all of `text` fits `pattern`, in which `*` stands for anything."""
    first, *rest = pattern.split("*")
    if not rest:
        return text == first
    position, end = len(first), len(text) - len(rest[-1])
    for piece in rest[:-1]:
        found = text.find(piece, position, max(end, 0))
        if found < 0:
            return False
        position = found + len(piece)
    return position <= end and text.startswith(first) and text.endswith(rest[-1])


def _segments(glob: str) -> list[str]:
    glob = glob.strip().replace("\\", "/")
    segments = [segment for segment in glob.split("/") if segment not in ("", ".")]
    return segments if "/" in glob.rstrip("/") else ["**", *segments]


def _matches(segments: list[str], parts: list[str]) -> bool:
    """A glob that names a folder covers all that is in it."""
    if not segments:
        return True
    first, rest = segments[0], segments[1:]
    if first == "**":
        return any(_matches(rest, parts[skip:]) for skip in range(len(parts)))
    return bool(parts) and _name_fits(first, parts[0]) and _matches(rest, parts[1:])


def _name_fits(segment: str, name: str) -> bool:
    if fits(segment, name):  # this also takes a folder such as `[id]` literally
        return True
    if "?" not in segment and "[" not in segment:
        return False
    from fnmatch import fnmatchcase

    return fnmatchcase(name, segment)
