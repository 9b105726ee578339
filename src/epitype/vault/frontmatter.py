"""The one frontmatter reader. It accepts what people and hosts save, valid YAML or not.

Keys are lower-cased. Those under `metadata:` are lifted to the top, where Claude Code took
them from; other nested keys are joined with a dot, as in `trigger.tool`.
"""

from __future__ import annotations

from epitype.vault import scalars

Value = str | list[str]

# Free text: " #" is part of it, and it is never a list or a mapping.
_PROSE_KEYS = frozenset(
    "name description owner_quote retired_quote incident advice text reason".split()
)
_MAX_DEPTH = 8


class WrittenField:
    """A value and its place: lines `start` to `end` (exclusive), counted from 0."""

    __slots__ = ("end", "inline", "nested", "start", "value")

    def __init__(self, value: Value, start: int, end: int, nested: bool, inline: bool) -> None:
        self.value = value
        self.start = start
        self.end = end
        self.nested = nested  # under `metadata:`
        self.inline = inline  # inside `{...}`


class Frontmatter:
    """`lines` keep their line ends. `closing` is the closing fence's line, or -1 if none."""

    def __init__(self, text: str) -> None:
        self.fields: dict[str, WrittenField] = {}
        self.problems: list[tuple[int, str, str]] = []  # line, code, subject
        self.lines: list[str] = []
        self.closing = -1
        self.body = text
        opening = self._find_fences(text)
        if self.closing < 0:
            return
        self._read_block(opening + 1, self.closing, "", nested=False)
        if not self.fields and self.problems:  # a banner between two dividers
            self.problems = [(opening, "not-frontmatter", "")]
            self.lines, self.closing, self.body = [], -1, text

    def _find_fences(self, text: str) -> int:
        newline = "\n" if "\n" in text or "\r" not in text else "\r"
        opening, position = -1, 0
        while position < len(text):
            end = text.find(newline, position) + 1 or len(text)
            line = text[position:end]
            position = end
            self.lines.append(line)
            if opening >= 0 and line.rstrip() in ("---", "..."):
                self.closing, self.body = len(self.lines) - 1, text[end:]
                return opening
            if opening < 0 and line.strip():
                if line.strip() != "---":
                    break
                opening = len(self.lines) - 1
        if opening >= 0:
            self.problems.append((opening, "unclosed-frontmatter", ""))
        self.lines = []
        return opening

    def _read_block(self, start: int, end: int, prefix: str, nested: bool) -> None:
        while start < end:
            line = self.lines[start].strip()
            key, raw = _split_key(line)
            if not key:
                if line and line[0] != "#":
                    self.problems.append((start, "unreadable-line", line))
                start += 1
                continue
            stop = self._end_of_entry(start, end, raw)
            self._read_entry(prefix + key, raw, start, stop, nested)
            start = stop

    def _end_of_entry(self, start: int, end: int, raw: str) -> int:
        depth, stop = _indent(self.lines[start]), start + 1
        takes_items = not scalars.strip_comment(raw)
        for number in range(start + 1, end):
            line = self.lines[number]
            bare = line.strip()
            deeper = _indent(line) > depth
            if not bare or (bare[0] == "#" and not (deeper and _is_block_scalar(raw))):
                continue
            if not (deeper or (takes_items and _is_item(bare)) or bare in ("]", "}")):
                break
            stop = number + 1
        return stop

    def _read_entry(self, key: str, raw: str, start: int, stop: int, nested: bool) -> None:
        prose = key in _PROSE_KEYS
        following = self.lines[start + 1 : stop]
        if _is_block_scalar(raw):
            self._add(key, WrittenField(_block_scalar(raw, following), start, stop, nested, False))
            return
        rest = [bare for line in following if (bare := line.strip()) and bare[0] != "#"]
        value: Value
        if prose:
            value = scalars.read(" ".join([raw, *rest]), keep_hash=True)
            if raw[:1] in ('"', "'") and value.count(raw[0]) and "\\" not in raw:
                self._note_loose_quotes(key, raw, start)
        elif scalars.strip_comment(raw) or not rest or rest[0][0] in "[{":
            parts = [scalars.strip_comment(part) for part in (raw, *rest)] if rest else [raw]
            self._read_flow(
                key, " ".join(parts).strip(), WrittenField("", start, stop, nested, False)
            )
            return
        elif _is_item(rest[0]):
            value = _block_list(rest)
        elif _split_key(rest[0])[0] and key.count(".") < _MAX_DEPTH:
            lifted = key == "metadata"
            self._read_block(start + 1, stop, "" if lifted else key + ".", nested or lifted)
            return
        else:
            value = scalars.read(" ".join(rest))
        self._add(key, WrittenField(value, start, stop, nested, False))

    def _note_loose_quotes(self, key: str, raw: str, line: int) -> None:
        if raw[0] == '"' or "''" not in raw:
            self.problems.append((line, "loose-quotes", key))

    def _read_flow(self, key: str, raw: str, field: WrittenField) -> None:
        items = scalars.split_flow(raw) if raw.startswith(("[", "{")) else None
        if items is None:
            if raw.startswith("[") and "]" not in raw:
                self.problems.append((field.start, "unclosed-list", key))
            field.value = scalars.read(raw, keep_hash=key in _PROSE_KEYS)
        elif raw[0] == "[":
            field.value = [scalars.read(item) for item in items]
        elif key.count(".") < _MAX_DEPTH:
            lifted = key == "metadata"
            for name, value in map(_split_key, items):
                inner = WrittenField("", field.start, field.end, field.nested or lifted, True)
                self._read_flow(
                    name if lifted and not field.inline else f"{key}.{name}", value, inner
                )
            return
        self._add(key, field)

    def _add(self, key: str, field: WrittenField) -> None:
        earlier = self.fields.get(key)
        if earlier and (earlier.nested == field.nested or earlier.value != field.value):
            self.problems.append((field.start, "repeated-key", key))
        # The first value wins, but a nested one beats a top-level one, as it does in the host.
        if earlier is None or (field.nested and not earlier.nested):
            self.fields[key] = field


def _split_key(line: str) -> tuple[str, str]:
    key, colon, raw = line.partition(":")
    if "：" in key:
        key, colon, raw = line.partition("：")
    key = key.strip().strip("\"'").lower()
    is_name = key.replace("_", "").replace("-", "").replace(".", "").replace(" ", "").isalnum()
    if not (colon and is_name) or key[0] == "-" or raw.startswith("//") or key.count(" ") > 2:
        return "", ""
    return key.replace("-", "_").replace(" ", "_"), raw.strip()


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _is_item(bare: str) -> bool:
    return bare == "-" or bare.startswith(("- ", "-\t", "-\xa0", "* "))


def _is_block_scalar(raw: str) -> bool:
    return raw.startswith(("|", ">")) and not scalars.strip_comment(raw)[1:].strip("+-123456789")


def _block_scalar(header: str, lines: list[str]) -> str:
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    text = "\n".join(line[margin:].rstrip() for line in lines).strip("\n")
    if header[0] == "|":
        return text
    return "\n".join(paragraph.replace("\n", " ") for paragraph in text.split("\n\n"))


def _block_list(lines: list[str]) -> list[str]:
    items: list[str] = []
    for line in lines:
        if _is_item(line):
            items.append(line[1:].strip())
        else:
            items[-1] += " " + line
    return [
        item[2:].strip() if item.startswith((">- ", "|- ")) else scalars.read(item)
        for item in items
    ]
