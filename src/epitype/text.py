"""Small text helpers that hooks can afford: nothing here imports `re`."""

Span = tuple[int, int]


def is_cjk(char: str) -> bool:
    """True for letters of the scripts that join words without spaces, and for Hangul."""
    return char >= "\u3005" and (
        "\u3400" <= char <= "\u9fff"
        or ("\u3041" <= char <= "\u30ff" and char != "\u30fb")
        or "\uac00" <= char <= "\ud7af"
        or "\uf900" <= char <= "\ufaff"
        or "\U00020000" <= char <= "\U0003134f"
        or char == "\u3005"
    )


def is_word_char(char: str) -> bool:
    """True if `char` continues a space-delimited word. `_` and CJK letters do not."""
    return char.isalnum() and not is_cjk(char)


def lower(text: str) -> str:
    """Lower-case `text` without moving any offset."""
    lowered = text.lower()
    return lowered if len(lowered) == len(text) else text.replace("\u0130", "I").lower()


def one_line(text: str) -> str:
    """Collapse whitespace and drop control characters."""
    line = " ".join(text.split())
    return line if line.isprintable() else "".join(filter(str.isprintable, line))


def clip(text: str, limit: int) -> str:
    """`text` as one line of at most `limit` characters."""
    line = one_line(text[: limit * 8])
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def clip_bytes(text: str, limit: int) -> str:
    """The longest prefix of `text` that fits in `limit` bytes of UTF-8."""
    return text.encode("utf-8", "replace")[:limit].decode("utf-8", "ignore")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def checksum(text: str) -> int:
    """Enough to notice that a text has changed, without keeping it."""
    import zlib

    return zlib.crc32(text.encode("utf-8", "replace"))


def storable(text: str) -> str:
    """`text` without what a UTF-8 text file cannot hold."""
    return text.encode("utf-8", "replace").decode().replace("\0", "")
