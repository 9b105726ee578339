"""YAML scalars and flow collections: read tolerantly, written strictly. Every value is text."""

from __future__ import annotations

from epitype.base.text import well_formed

_ESCAPES = {"\\": "\\", '"': '"', "/": "/", " ": " ", "n": "\n", "t": "\t", "r": "\r", "_": "\xa0"}
_HEX_WIDTHS = {"x": 2, "u": 4, "U": 8}
_WRITTEN_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}
_NOT_TEXT = frozenset("true false yes no on off y n null".split())
_CURLY_QUOTES = ("“”", "‘’")


def read(raw: str, keep_hash: bool = False) -> str:
    """The value of a plain or quoted scalar. With `keep_hash`, " #" starts no comment."""
    raw = raw.strip()
    if raw.startswith(('"', "'")):
        end = _closing_quote(raw, 0)
        if end > 0 and raw[end + 1 :].strip()[:1] in ("", "#"):
            return _unquote(raw[: end + 1])
        if len(raw) > 1 and raw[-1] == raw[0]:
            return raw[1:-1]
    if keep_hash:
        return raw
    raw = strip_comment(raw)
    if raw[:1] + raw[-1:] in _CURLY_QUOTES:
        return raw[1:-1]
    return "" if raw in ("~", "null", "Null", "NULL") else raw


def strip_comment(raw: str) -> str:
    return "" if raw.startswith("#") else raw.split(" #")[0].split("\t#")[0].rstrip()


def split_flow(raw: str) -> list[str] | None:
    """The raw items of `[a, b]` or `{a: b}`; None if `raw` is not one whole collection."""
    items: list[str] = []
    depth, start, position = 0, 1, 0
    while position < len(raw):
        char = raw[position]
        if char in "\"'" and raw[start:position].rstrip()[-1:] in ("", ":", "[", ","):
            position = max(_closing_quote(raw, position), position)
        elif char == "\\":
            position += 1
        elif char in "[{":
            depth += 1
        elif char in "]}":
            depth -= 1
        if (depth == 1 and char in ",，、") or depth == 0:
            items.append(raw[start:position].strip())
            start = position + 1
        if depth == 0:
            return None if strip_comment(raw[start:].strip()) else [item for item in items if item]
        position += 1
    return None


def _closing_quote(raw: str, opening: int) -> int:
    mark, position = raw[opening], opening + 1
    while (end := raw.find(mark, position)) >= 0:
        before = raw[position:end]
        if mark == "'" and raw.startswith("''", end):
            position = end + 2
        elif mark == '"' and (len(before) - len(before.rstrip("\\"))) % 2:
            position = end + 1
        else:
            break
    return end


def _unquote(quoted: str) -> str:
    inner = quoted[1:-1]
    if quoted[0] == "'":
        return inner.replace("''", "'")
    try:
        return _unescape(inner)
    except (KeyError, ValueError, OverflowError):
        return inner  # a Windows path or a regex, meant literally; that includes \b


def _unescape(inner: str) -> str:
    parts, position = [], 0
    while (slash := inner.find("\\", position)) >= 0:
        code = inner[slash + 1 : slash + 2]
        end = slash + 2 + _HEX_WIDTHS.get(code, 0)
        char = chr(int(inner[slash + 2 : end], 16)) if code in _HEX_WIDTHS else _ESCAPES[code]
        parts += [inner[position:slash], char]
        position = end
    text = "".join(parts) + inner[position:]
    return well_formed(text) if "\\u" in inner else text  # JSON spells an emoji as two escapes


def write(text: str) -> str:
    """A scalar that any YAML parser reads back as `text`; a bare day is left as a date."""
    if _is_safe_plain(text):
        return text
    return '"' + "".join(map(_escape, well_formed(text))) + '"'


def _is_safe_plain(text: str) -> bool:
    if len(text) == 10 and text[4] == text[7] == "-" and text.replace("-", "").isdecimal():
        return _is_day(text)
    return (
        text[:1].isalpha()
        and text == text.strip()
        and text.lower() not in _NOT_TEXT
        and all(char.isalnum() or char in " -_./()。" for char in text)
    )


def _is_day(text: str) -> bool:
    from datetime import date

    try:
        return bool(date.fromisoformat(text))
    except ValueError:
        return False


def _escape(char: str) -> str:
    if char in _WRITTEN_ESCAPES:
        return _WRITTEN_ESCAPES[char]
    if char.isprintable():
        return char
    code = ord(char)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
