"""Small text helpers that hooks can afford: nothing here imports `re`."""

Span = tuple[int, int]

_JOINERS = "\u200c\u200d"  # invisible, but part of Persian spelling and of emoji
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)])
_PRIME = 4_294_967_291  # the largest below 2**32
_SPREAD = 2_654_435_761  # scatters the checksums of short, similar texts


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
    if line.isprintable():
        return line
    return "".join(char for char in line if char.isprintable() or char in _JOINERS)


def inert(text: str) -> str:
    """`text` without what a terminal would act on. Tabs and newlines stay."""
    return text.translate(_CONTROLS)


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
    return int.from_bytes(text.encode("utf-8", "replace")) * _SPREAD % _PRIME


def well_formed(text: str) -> str:
    """`text` with U+FFFD for each lone surrogate: a stray byte, or half of a JSON escape."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def without_colours(text: str) -> str:
    """`text` without a terminal's escape codes."""
    if "\x1b" not in text:
        return text
    import re

    return re.sub(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\([A-Z]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))", "", text)


def storable(text: str) -> str:
    """`text` without what a UTF-8 text file cannot hold."""
    return well_formed(text).replace("\0", "")


def end_of_line(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end
