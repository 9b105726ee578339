"""What a ruling, or the owner's one-line instruction, chooses and what it turns down."""

from __future__ import annotations

from epitype.base.text import Span, is_cjk, lower
from epitype.language import patterns
from epitype.language.terms import find_words, has_any
from epitype.search import tokens

CHOSEN, TURNED_DOWN, MENTIONED = "chosen", "turned down", "mentioned"

_SHORTEST_PREFIX = 5
_PRODUCT_SUFFIXES = ("db", "sql", ".js", "js")
_CLAUSE_ENDS = ",;:.!?()\n，；：。！？（）—"

# Phrases that only look like a refusal.
_IDIOMS = (
    "from now on|from today|from here on|never mind|no wait|no problem|no worries|why not|"
    "從現在|从现在|從今|从今|不過|不过|不如|不然|不對|不对|不錯|不错|非常|特別|特别|分別|分别|"
    "沒關係|没关系|沒問題|没问题"
).split("|")
_CUES = {
    "negates": (
        "not|no|never|nor|neither|don't|dont|doesn't|won't|can't|cannot|shouldn't|mustn't|stop|"
        "avoid|avoids|不|別|别|勿|禁|非|沒|没|避免|停用|棄用|弃用"
    ),
    "leaves": (
        "without|instead of|rather than|in place "
        "of|drop|drops|dropped|ditch|remove|removes|removed|"
        "uninstall|ban|bans|forbid|reject|rid of|移除|拿掉|取代|從|从"
    ),
    "swaps": "replace|replaces|replacing|swap|swaps",
    "leaves if moving": "from|off|over",
    "takes": (
        "use|uses|using|adopt|adopts|choose|chose|pick|prefer|try|go|back to|want|allow|unban|"
        "in favour of|in favor of|用|改成|改為|改为|換成|换成|換回|换回|改回|存|到|走|選|选"
    ),
    "places": (
        "stay|stays|store|stores|stored|live|lives|goes|going|move|moves|moved|moving|switch|"
        "switches|switched|switching|run|runs|keep|kept|deploy|deployed|build|built|put|change|"
        "migrate|migrates|host|hosted|written|managed|serve|served|stick|standardize|standardise"
    ),
    "explains": "because|since|although|though|while|whereas|因為|因为",
    "points": "to|into|onto|in|on|with|for|by|as|via",
    "joins": "and|so|but|just|then|而是|就",
}
_RULED_OUT = (
    "banned|forbidden|prohibited|rejected|ruled out|is out|are out|stays out|off limits|"
    "off the table|not|isn't|aren't|won't|doesn't|can't|no longer|never|is gone|dropped|too|"
    "不|禁|太|換成|换成|改成"
).split("|")
_LET_IN = (
    "no longer banned|no longer forbidden|not banned|isn't banned|it is|instead|is now|is fine|"
    "is ok|is okay|are fine|is allowed|are allowed|is back|wins|也可以|可以用|就好"
).split("|")
_MEANS_NOTHING = frozenset("now please then only always 吧 了".split())


def polarity(text: str, span: Span) -> str:
    """Whether the clause around `span` chooses what stands there, turns it down, or neither."""
    lowered = lower(text).replace("’", "'")
    for idiom in _IDIOMS:
        lowered = lowered.replace(idiom, " " * len(idiom))
    before, after = _clause_around(lowered, span)
    found = _led_by(before)
    if found != MENTIONED:
        return found
    verdict = after.lstrip()
    if not verdict.startswith("instead of") and has_any(" ".join(verdict.split()[:4]), _LET_IN):
        return CHOSEN
    if verdict.startswith(("instead of", "rather than", "over ", "not ")):
        return CHOSEN
    if has_any(" ".join(verdict.split()[:4])[:30], _RULED_OUT):
        return TURNED_DOWN
    return CHOSEN if set((before + after).split()) <= _MEANS_NOTHING else MENTIONED


def _led_by(before: str) -> str:
    """Follow the cues that lead up to an option; the last one that still holds decides."""
    cues = sorted(
        (span, kind)
        for kind, phrases in _CUES.items()
        for phrase in phrases.split("|")
        if phrase.partition(" ")[0] in before
        for span in find_words(phrase, before)
    )
    found, negated, moving, joined, negation_end = MENTIONED, False, False, False, 0
    for (start, end), kind in cues:
        # In 不用 A 改用 B the second verb starts a clause of its own.
        restarts = joined or (is_cjk(before[start]) and start - negation_end > 3)
        if negated and restarts and kind in ("takes", "places"):
            found, negated = MENTIONED, False
        joined = kind == "joins"
        if kind == "explains":
            found, negated, moving = MENTIONED, False, False
        elif kind == "negates":
            found, negated, negation_end = TURNED_DOWN, True, end
        elif negated:
            if before[start:end] in ("but", "而是"):
                found, negated = CHOSEN, False
        elif kind in ("leaves", "swaps") or (
            kind == "leaves if moving" and _is_source(before[start:end], moving, found)
        ):
            found, moving = TURNED_DOWN, moving or kind == "swaps"
        elif kind == "takes" or (kind == "points" and moving):
            found = CHOSEN
        elif kind == "places":
            moving = True
    return found


def _is_source(word: str, moving: bool, found: str) -> bool:
    """True for "move from X" and "prefer Y over X", but not for "serve it over X"."""
    return found == CHOSEN if word == "over" else moving


def _clause_around(text: str, span: Span) -> tuple[str, str]:
    start, end = _clause_start(text, span[0]), span[1]
    while end < len(text) and not _ends_clause(text, end):
        end += 1
    # In "not A, B or C" and "never these: A, B" the refusal reaches over the list.
    others = (text[start : span[0]] + text[span[1] : end]).split()
    in_list = len(others) <= 2 and bool({"or", "nor"} & set(others))
    in_list = in_list or (not others and text[end : end + 1] == ",")
    while in_list and text[start - 1 : start] in (",", ":"):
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


def turns_down(text: str, span: Span) -> bool:
    return polarity(text, span) == TURNED_DOWN


def chooses(text: str, spans: list[Span]) -> bool:
    return any(polarity(text, span) == CHOSEN for span in spans)


def is_ruling_for(ruling: str, spans: list[Span]) -> bool:
    """Whether a ruling chooses an option: outright, or by naming it and choosing no other."""
    stances = {polarity(ruling, span) for span in spans}
    if CHOSEN in stances or MENTIONED not in stances:
        return CHOSEN in stances
    return not chooses(ruling, [span for _, span in words_of(ruling)])


def is_same_option(entry: str, other: str) -> bool:
    """True for "MongoDB" and "mongoose", or "PostgreSQL" and "postgres": a shared root."""
    names = lower(patterns.label(entry)), lower(patterns.label(other))
    roots = [
        name.removesuffix(suffix)
        for name in names
        for suffix in _PRODUCT_SUFFIXES
        if name.endswith(suffix) and len(name) - len(suffix) >= _SHORTEST_PREFIX
    ]
    return names[0] == names[1] or any(
        all(name.startswith(root) for name in names) for root in roots
    )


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
    shortened = len(first) >= _SHORTEST_PREFIX and second.startswith(first)
    return shortened or tokens.terms(first) == tokens.terms(second)


def looks_like_a_name(text: str, span: Span) -> bool:
    word = text[span[0] : span[1]]
    among_cjk = word.isascii() and any(map(is_cjk, text))
    capitalised = word[0].isupper() and span[0] > 0 and text[: span[0]].rstrip()[-1:] not in ".!?"
    marked = text[span[0] - 1 : span[0]] == "`" or any(c.isupper() or c.isdigit() for c in word[1:])
    return among_cjk or capitalised or marked
