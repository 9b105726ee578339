"""Writing cards. New ones are strictly valid YAML; an edit changes only the lines concerned."""

from __future__ import annotations

import os

from epitype.base.startup import Mapping
from epitype.base.text import clip_bytes, storable, well_formed
from epitype.vault import scalars
from epitype.vault.frontmatter import Frontmatter

Values = Mapping[str, "str | bool | int | list[str] | dict[str, str] | None"]


def render(values: Values, body: str) -> str:
    """A new card. Empty values are left out."""
    lines = [
        line
        for key, value in values.items()
        if value or value is False
        for line in _lines(key, value, "")
    ]
    return "\n".join(["---", *lines, "---", "", storable(body).strip("\n"), ""])


def set_fields(text: str, values: Values) -> str:
    """`text` with these fields set where they sit, or added. None removes a field."""
    bom = "\ufeff" if text.startswith("\ufeff") else ""
    text = text.removeprefix(bom)
    newline = "\r\n" if "\r\n" in text else "\r" if "\r" in text and "\n" not in text else "\n"
    if Frontmatter(text).closing < 0:
        text = f"---{newline}---{newline}{text}"
    for key, value in values.items():
        text = _set_field(text, key, value, newline)
    return bom + text


def make_strict(text: str) -> str:
    """Requote the fields that our reader accepts but a YAML parser would reject or misread."""
    parsed = Frontmatter(text)
    loose: dict[str, str | list[str]] = {}
    for key, field in parsed.fields.items():
        raw = "".join(parsed.lines[field.start : field.end]).partition(":")[2].strip()
        is_plain = raw == field.value and raw[:1].isalnum() and ": " not in raw and " #" not in raw
        is_nested = isinstance(field.value, list) and "\n" in raw and ":" in raw
        if "." not in key and not (is_plain or is_nested):
            loose[key] = field.value
    return set_fields(text, loose)


def _set_field(text: str, key: str, value: object, newline: str) -> str:
    parsed = Frontmatter(text)
    lines, field = parsed.lines, parsed.fields.get(key)
    start, end = (field.start, field.end) if field else (parsed.closing, parsed.closing)
    indent = lines[start][: len(lines[start]) - len(lines[start].lstrip())] if field else ""
    new = [] if value is None else _lines(key, value, indent)
    if field and field.inline:  # `metadata: {...}` is unfolded, to give the field a line
        siblings = {
            name: other.value for name, other in parsed.fields.items() if other.start == start
        }
        new = [indent + "metadata:"]
        for name, kept in {**siblings, key: value}.items():
            new += [] if kept is None else _lines(name, kept, indent + "  ")
    written = "".join(line + newline for line in new)
    lines[start:end] = [_with_stray_bytes(written, "".join(lines[start:end]))]
    return "".join(lines) + parsed.body


def _with_stray_bytes(new: str, old: str) -> str:
    """A value that was read from a card and extended gets back the bytes that read as U+FFFD."""
    strays = (char for char in old if well_formed(char) == "\ufffd")
    return "".join(next(strays, char) if char == "\ufffd" else char for char in new)


def _lines(key: str, value: object, indent: str) -> list[str]:
    if isinstance(value, dict):
        inner = [line for name, item in value.items() for line in _lines(name, item, indent + "  ")]
        return [f"{indent}{key}:", *inner]
    if isinstance(value, list):
        return [f"{indent}{key}: [{', '.join(map(scalars.write, value))}]"]
    written = str(value).lower() if isinstance(value, int) else scalars.write(str(value))
    return [f"{indent}{key}: {written}"]


def slug(text: str) -> str:
    """A name that is safe as part of a file name on every system."""
    words = "".join(char if char.isalnum() else " " for char in text.lower()).split()
    return clip_bytes("-".join(words), 80).strip("-") or "card"


def unique_file_name(name: str) -> str:
    """The random suffix keeps two clones of a vault from choosing the same file."""
    return f"{slug(name)}-{os.urandom(4).hex()}.md"
