"""`paths` and `except_paths`, read much as git reads an ignore file."""

from __future__ import annotations

from fnmatch import fnmatchcase

from epitype.base.startup import Iterable


def matches_any(globs: Iterable[str], rel: str) -> bool:
    parts = rel.split("/")
    return any(_matches(_segments(each), parts) for glob in globs for each in _alternatives(glob))


def _alternatives(glob: str) -> list[str]:
    """`*.{js,ts}` as two globs."""
    before, _, rest = glob.partition("{")
    options, closed, after = rest.partition("}")
    if not closed:
        return [glob]
    return [
        before + option + tail for option in options.split(",") for tail in _alternatives(after)
    ]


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
    # The literal comparison is for folders such as `[id]`.
    return (
        bool(parts)
        and (first == parts[0] or fnmatchcase(parts[0], first))
        and _matches(rest, parts[1:])
    )
