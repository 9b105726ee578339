"""What a ruling, or the owner's one-line instruction, chooses and what it turns down."""

from __future__ import annotations

from epitype.cards import patterns
from epitype.gate.terms import find_words
from epitype.search import tokens
from epitype.text import Span, is_cjk, lower

_SHARED_PREFIX = 5
_CLAUSE_ENDS = ",;:.!?()\n，；：。！？（）—"
_TURNS_DOWN = (
    "not|no|never|nor|neither|don't|dont|doesn't|won't|can't|cannot|shouldn't|mustn't|without|"
    "instead of|rather than|in place of|over|from|off|avoid|avoids|stop|drop|drops|dropped|ditch|"
    "remove|removes|removed|uninstall|replace|replaces|replacing|ban|bans|forbid|reject|rid of|"
    "不|別|别|勿|禁|非|沒|没|避免|停用|棄用|弃用|移除|拿掉|取代|從|从"
).split("|")
_TURNS_BACK = (
    "to|with|for|but|use|uses|adopt|and use|in favour of|in favor of|改用|改成|換成|换成|而是|到"
).split("|")
_NEGATIONS = frozenset(_TURNS_DOWN[:13])
_RULED_OUT = (
    "banned|forbidden|prohibited|rejected|ruled out|is out|are out|stays out|off limits|"
    "off the table|not allowed|is not|isn't|are not|aren't|no longer|never|is gone|dropped|"
    "不要|不用|不准|不行|不能|禁止|禁用|換成|换成|改成"
).split("|")


def turns_down(text: str, span: Span) -> bool:
    """Whether the clause around `span` rejects what stands there."""
    before, after = _clause_around(lower(text).replace("’", "'"), span)
    cues = [(found, cue) for cue in _TURNS_DOWN for found in find_words(cue, before)]
    if not cues:
        return any(find_words(cue, after) for cue in _RULED_OUT)
    (_, end), cue = max(cues, key=lambda pair: pair[0][1])
    between = before[end:]
    if any(cue in _NEGATIONS for _, cue in cues):  # "never switch to X", but "not A but X"
        return not any(find_words(word, between) for word in ("but", "and use", "而是"))
    if cue in ("stop", "avoid", "avoids") or (is_cjk(cue[0]) and cue not in "從从"):
        return not any(word in between for word in ("而是", " and use")) and not _changes_after(
            between
        )
    return not any(find_words(word, between) for word in _TURNS_BACK)


def _changes_after(between: str) -> bool:
    """不用 A 改用 X chooses X; 不要改用 X does not."""
    return any(between.find(word) > 1 for word in ("改用", "改成", "換成", "换成"))


def _clause_around(text: str, span: Span) -> tuple[str, str]:
    start, end = _clause_start(text, span[0]), span[1]
    while end < len(text) and not _ends_clause(text, end):
        end += 1
    # In "not A, B or C" the refusal reaches over the commas of the list.
    others = (text[start : span[0]] + text[span[1] : end]).split()
    in_list = len(others) <= 2 and bool({"or", "nor"} & set(others))
    in_list = in_list or (not others and text[end : end + 1] == ",")
    while in_list and text[start - 1 : start] == ",":
        item_end, start = start, _clause_start(text, start - 1)
        in_list = len(text[start:item_end].split()) == 1
    return text[start : span[0]], text[span[1] : end]


def _clause_start(text: str, index: int) -> int:
    while index and not _ends_clause(text, index - 1):
        index -= 1
    return index


def _ends_clause(text: str, index: int) -> bool:
    in_a_name = text[index] in ".:" and text[index + 1 : index + 2].isalnum()
    return text[index] in _CLAUSE_ENDS and not in_a_name


def chooses(text: str, spans: list[Span]) -> bool:
    return any(not turns_down(text, span) for span in spans)


def is_same_option(entry: str, other: str) -> bool:
    """True for "MongoDB" and "mongoose", or "postgres" and "PostgreSQL"."""
    first, second = lower(patterns.label(entry)), lower(patterns.label(other))
    single_words = first.isalnum() and second.isalnum() and len(first) >= _SHARED_PREFIX
    return first == second or (single_words and first[:_SHARED_PREFIX] == second[:_SHARED_PREFIX])


def words_of(text: str) -> list[tuple[str, Span]]:
    """The telling words of `text` and where they stand; for CJK, each pair of characters."""
    found: list[tuple[str, Span]] = []
    start = 0
    for end, char in enumerate(text + " "):
        if char.isalnum() and not is_cjk(char):
            continue
        if end > start:
            found.append((text[start:end], (start, end)))
        start = end + 1
        if is_cjk(char) and is_cjk(text[end + 1 : end + 2]):
            found.append((text[end : end + 2], (end, end + 2)))
    return [(word, span) for word, span in found if lower(word) not in tokens.STOP_WORDS]


def is_same_word(word: str, other: str) -> bool:
    first, second = sorted((lower(word), lower(other)), key=len)
    shortened = len(first) >= _SHARED_PREFIX and second.startswith(first)
    return shortened or tokens.terms(first) == tokens.terms(second)


def looks_like_a_name(text: str, span: Span) -> bool:
    word = text[span[0] : span[1]]
    among_cjk = word.isascii() and any(map(is_cjk, text))
    capitalised = word[0].isupper() and span[0] > 0
    marked = text[span[0] - 1 : span[0]] == "`" or any(c.isupper() or c.isdigit() for c in word[1:])
    return among_cjk or capitalised or marked
