"""Globs for paths, read as git reads an ignore file. A hook can afford them: no `re`.

Unlike in git, braces list alternatives, a name such as `[id]` also matches itself, and a
backslash separates folders.
"""

import os

from epitype.base import files
from epitype.base.startup import Iterable

_NAMED_SETS = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": " \t",
    "cntrl": "\0-\x1f\x7f",
    "digit": "0-9",
    "graph": '"-~!',
    "lower": "a-z",
    "print": " -~",
    "punct": ":-@!-/[-`{-~",
    "space": " \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}

_READ: dict[str, list[tuple[str, list[str]]]] = {}
_ANSWERS: dict[tuple[tuple[str, ...], str], bool] = {}  # each check asks about the same files
_MOST_ANSWERS = 10_000


class _Caseless(str):
    """A path on a file system that ignores letter case."""


def within(checkout: str, rel: str) -> str:
    """`rel`, to be matched as the file system of `checkout` compares names."""
    return _Caseless(rel) if files.ignores_case(checkout) else rel


def matches_any(globs: Iterable[str], rel: str) -> bool:
    """`rel` is a file, or a folder if it ends with a slash."""
    if isinstance(rel, _Caseless):
        globs, rel = (glob.lower().replace(":upper:", ":lower:") for glob in globs), rel.lower()
    if (asked := (tuple(globs), rel)) not in _ANSWERS:
        if len(_ANSWERS) >= _MOST_ANSWERS:
            _ANSWERS.clear()
        parts = rel.split("/")
        _ANSWERS[asked] = any(
            piece in rel and _matches(segments, parts)
            for glob in asked[0]
            for piece, segments in _read(glob)
        )
    return _ANSWERS[asked]


def pieces_of(glob: str) -> list[str]:
    """Any path that `glob` matches holds one of these."""
    return [piece for piece, _ in _read(glob)]


def _read(glob: str) -> list[tuple[str, list[str]]]:
    """Each alternative's segments, and a piece of text that any path which it matches holds."""
    if glob not in _READ:
        _READ[glob] = [(_piece_of(each), each) for each in map(segments_of, alternatives(glob))]
    return _READ[glob]


def _piece_of(segments: list[str]) -> str:
    plain = (each for each in segments if each.isascii() and set(each).isdisjoint("?[\\"))
    return max((piece for each in plain for piece in each.split("*")), key=len, default="")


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
    if glob.startswith("~") or ".." in segments_of(glob):
        return "it leads out of the checkout, where paths start"
    return None


def exists(glob: str, root: str) -> bool:
    """Whether something at `root` matches. This lists no folder for a plain path."""
    return any(_is_on_disk(segments_of("/" + each), root) for each in alternatives(glob))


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


def segments_of(glob: str) -> list[str]:
    """What each name in a path must fit. `**` stands for any number of folders."""
    glob = glob.strip().replace("\\", "/")
    while "***" in glob:
        glob = glob.replace("***", "**")
    segments = [segment for segment in glob.split("/") if segment not in ("", ".")]
    if segments[-1:] == ["**"]:  # what is in a folder, but not a file of that name
        segments[-1] = "*"
    if glob.endswith("/"):
        segments.append("*")
    return segments if "/" in glob.rstrip("/") else ["**", *segments]


def _matches(segments: list[str], parts: list[str]) -> bool:
    """A glob that names a folder covers all that is in it."""
    if not segments:
        return True
    first, rest = segments[0], segments[1:]
    if first == "**":
        return any(_matches(rest, parts[skip:]) for skip in range(len(parts)))
    return bool(parts) and _name_fits(first, parts[0]) and _matches(rest, parts[1:])


def _is_on_disk(segments: list[str], path: str) -> bool:
    if not segments:
        return os.path.exists(path)
    first, rest = segments[0], segments[1:]
    if first == "**":
        return any(_is_on_disk(rest, folder) for folder, _, _ in os.walk(path))
    try:
        names = os.listdir(path) if any(char in first for char in "*?[") else [first]
    except OSError:
        return False
    return any(_is_on_disk(rest, os.path.join(path, n)) for n in names if _name_fits(first, n))


def _name_fits(segment: str, name: str) -> bool:
    if fits(segment, name):  # this also takes a folder such as `[id]` literally
        return True
    if "?" not in segment and "[" not in segment:
        return False
    if segment.rpartition("]")[2].rpartition("?")[2].strip("*").partition("*")[0] not in name:
        return False  # it lacks the plain text that follows the last set
    for set_name, members in _NAMED_SETS.items() if "[:" in segment else ():
        segment = segment.replace(f"[:{set_name}:]", members)
    ends = [0]  # where in `name` the part of `segment` that has been read can end
    while segment and ends:
        piece = _first_piece(segment)
        segment = segment[len(piece) :]
        if piece == "*":
            ends = list(range(ends[0], len(name) + 1))
        else:
            ends = [end + 1 for end in ends if end < len(name) and _char_fits(piece, name[end])]
    return len(name) in ends


def _first_piece(segment: str) -> str:
    """One character, or a set in brackets. A `]` that comes first in a set is a member."""
    if not segment.startswith("["):
        return segment[0]
    closing = segment.find("]", 3 if segment.startswith(("[!", "[^")) else 2)
    return segment[: closing + 1] or "["


def _char_fits(piece: str, char: str) -> bool:
    if len(piece) == 1:
        return piece in ("?", char)
    is_negated = piece[1] in "!^"
    members = piece[2:-1] if is_negated else piece[1:-1]
    while members:
        is_range = len(members) > 2 and members[1] == "-"
        if char == members[0] or (is_range and members[0] <= char <= members[2]):
            return not is_negated
        members = members[3:] if is_range else members[1:]
    return is_negated
