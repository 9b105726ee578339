"""The calls that a script of Codex's code mode spells out. It is read, never run."""

from __future__ import annotations

from epitype.base import jsonio
from epitype.base.jsonio import Json
from epitype.base.startup import Iterator


def calls_of(script: str, tool: str) -> Iterator[Json]:
    """The arguments of each call, up to the first that is computed."""
    for rest in script.split(f"tools.{tool}(")[1:]:
        arguments: Json = {}
        rest = rest.lstrip()
        while rest.startswith(("{", ",")):
            key, _, rest = rest[1:].partition(":")
            value, rest = _literal(rest.lstrip())
            if value is None or not (rest := rest.lstrip()).startswith((",", "}")):
                break
            arguments[key.strip().strip("\"'")] = value
        yield arguments


def _literal(text: str) -> tuple[str | None, str]:
    """The string, number or switch that `text` starts with, and what follows it."""
    if not text.startswith(('"', "'", "`")):
        word = text[:20].partition(",")[0].partition("}")[0].strip()
        return word if word.isdigit() or word in ("true", "false") else None, text[len(word) :]
    # Of the same length, but with no escaped quote left in it.
    masked = text.replace("\\\\", "__").replace(f"\\{text[0]}", "__")
    end = masked.find(text[0], 1)
    if end < 0 or (text[0] == "`" and "${" in text[:end]):
        return None, ""
    pieces = text[1:end].split("\\\\")
    for old, new in ('\\"', '"'), ('"', '\\"'), ("\\'", "'"), ("\\`", "`"), ("\n", "\\n"):
        pieces = [piece.replace(old, new) for piece in pieces]
    parsed = jsonio.load_object('{"text":"' + "\\\\".join(pieces) + '"}') or {}
    return parsed.get("text"), text[end + 1 :]
