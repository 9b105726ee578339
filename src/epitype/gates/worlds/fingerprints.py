"""Remembering what a file held without keeping it: digests of the whole, and of its lines."""

from __future__ import annotations

import os
import stat
from zlib import crc32

from epitype.base import files
from epitype.base.jsonio import Json
from epitype.base.startup import Iterable
from epitype.hosts.steps import MAX_FILE_BYTES
from epitype.language import keywords
from epitype.turns.change import text_of

_MOST_TEXT_BYTES = 1024 * 1024  # of a file whose lines are remembered


def status_of(path: str) -> os.stat_result | None:
    """None unless `path` leads to a regular file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def changed_at(status: os.stat_result) -> float:
    """No program can set `st_ctime`, but on Windows it is when the file was made."""
    return max(status.st_mtime, status.st_ctime) if os.name == "nt" else status.st_ctime


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def content_of(path: str) -> bytes | None:
    try:
        return files.read_bytes(path, MAX_FILE_BYTES) if status_of(path) else None
    except OSError:
        return b""


def digest_of(data: bytes | None) -> str:
    """Empty for no file. Line ends do not count, as git may change them."""
    plain = (data or b"").replace(b"\r\n", b"\n")
    return "" if data is None else f"{crc32(plain):x}-{len(plain):x}"


def of(data: bytes | None, wanted: Iterable[str] | None, is_hurried: bool = False) -> Json:
    """`wanted` are the keywords of the rules about text; None if there is no such rule.

    In a hurry, the lines of a file that holds none of them are left out.
    """
    if wanted is None or len(data or b"") > _MOST_TEXT_BYTES:
        return {"digest": digest_of(data)}
    text = text_of(data) or ""
    found, whole = keywords.found_in(text, filter(None, wanted)), keywords.haystack(text)
    known = {"digest": digest_of(data), "keywords": {word: whole.count(word) for word in found}}
    if is_hurried and not found:
        return known
    return known | {"lines": "".join(map(_line_digest, _lines_of(text)))}


def _lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _line_digest(line: str) -> str:
    return f"{crc32(''.join(line.split()).encode('utf-8', 'replace')):08x}"


def _counted(digests: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    for at in range(0, len(digests), 8):
        counts[digests[at : at + 8]] = counts.get(digests[at : at + 8], 0) + 1
    return counts


def _take(counts: dict[str, int], digest: str) -> bool:
    """Use up one such line, if one is left."""
    counts[digest] = counts.get(digest, 0) - 1
    return counts[digest] >= 0


def without(text: str, added: str, length: int) -> str:
    """A stand-in for the file before it gained the `added` lines, when it had `length`."""
    left, kept = _counted(added), _lines_of(text)
    if added:
        kept = [line for line in reversed(kept) if not _take(left, _line_digest(line))][::-1]
    return "".join(f"{line}\n" for line in kept) + "\n" * (length - len(kept))


class TextChanges:
    """The lines that one command added, from each file's fingerprints before it and after."""

    def __init__(self, pairs: Iterable[tuple[Json, Json]]) -> None:
        self._gone: dict[str, int] = {}
        self._growth: dict[str, int] = {}
        for was, now in pairs:
            stayed = _counted(now.get("lines", ""))
            for digest, count in _counted(was.get("lines", "")).items():
                left = max(count - stayed.get(digest, 0), 0)
                self._gone[digest] = self._gone.get(digest, 0) + left
            for sign, side in ((-1, was), (1, now)):
                for word, count in side.get("keywords", {}).items():
                    self._growth[word] = self._growth.get(word, 0) + sign * count

    def added_to(self, path: str, was: Json, now: Json) -> Json:
        """Not one that came from another file, nor one whose keyword was only reworded."""
        counts, old = was.get("keywords", {}), _counted(was.get("lines", ""))
        grown = {word for word, count in now["keywords"].items() if count > counts.get(word, 0)}
        added, moved, is_whole = "", 0, "lines" in was or not was["digest"]
        for line in _lines_of(text_of(content_of(path)) or ""):
            if _take(old, digest := _line_digest(line)):
                continue
            held = keywords.found_in(line, now["keywords"])
            if not (held or is_whole):
                continue
            if _take(self._gone, digest):
                moved += bool(line.strip())
            elif not held or any(self._growth[word] > 0 for word in grown.intersection(held)):
                added += digest
            elif grown.intersection(held):
                moved += 1
        length = {"length": len(was.get("lines", "")) // 8} if is_whole else {}
        return {"added": added, "moved": moved, **length}
