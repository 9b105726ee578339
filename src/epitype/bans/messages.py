"""Words for people inside a program: messages, labels, descriptions and the text of a page."""

from __future__ import annotations

from epitype.bans import packages
from epitype.bans.site import Site

_EDGES = "\"'`()[]{}.,:;!?*…“”"
_LINKING_WORDS = frozenset(
    """the an we our you your is are was were be been has have that this which because of to by
    not should must please""".split()
)
_CODE_WORDS = frozenset(
    """as const let var new return await async export default import from type class extends
    implements interface function typeof keyof instanceof in of is satisfies declare enum readonly
    public private protected static abstract throw else case yield void if for and or not""".split()
)
_SQL = ("select ", "create ", "alter ", "insert into", "with ")
_SHELL_MARKS = (" -", "&&", "|", "$(", "=")
_REACH = 200


def is_sentence(site: Site) -> bool:
    """Whether the match is in a string or a setting's value that is written to be read."""
    if not site.is_data or site.tail.startswith("://"):
        return False
    head, tail = site.within_string()
    if not site.in_string:
        if site.command_words()[:1] in (["echo"], ["printf"]):
            return ">" not in tail
        head = head.rpartition(": ")[2].rpartition(">")[2].rpartition(" = ")[2].lstrip(" \t-")
        tail = tail.partition("<")[0].partition(" #")[0]
    text = (head + site.matched + tail).strip(_EDGES + " \t")
    words = [word.strip(_EDGES) for word in (head + " " + tail).split()]
    words = [word for word in words if word]
    in_program = site.syntax.family == "code" and not site.in_manifest
    if text == site.matched:
        return in_program and text.isalpha() and text[0].isupper() and not text.isupper()  # a label
    if not text.isascii():
        return site.matched.isascii()
    if " " not in text or (
        packages.is_launcher(text.split()[0]) and _LINKING_WORDS.isdisjoint(words)
    ):
        return False
    first = text.split()[0].strip(_EDGES)
    if first.isalpha() and first.istitle() and not (site.in_manifest and len(words) < 3):
        return True
    if text.lower().startswith(_SQL) or any(m in text.replace(" - ", " ") for m in _SHELL_MARKS):
        return False
    if not _LINKING_WORDS.isdisjoint(words):
        return True
    plain = [word for word in words if word.isalpha() and not word.isupper()]
    return in_program and 2 * len(plain) > len(words) and not packages.is_run(site)


def is_text(site: Site) -> bool:
    """Text between tags, or the middle of a comment whose opening an edit does not show."""
    if site.is_data:
        return False
    if site.head.lstrip().startswith("* ") and "/*" in site.syntax.blocks:
        return site.syntax.name != "sql"  # its lines do open with a star
    if site.syntax.name not in ("js", "html", "php"):
        line = site.line.partition(site.syntax.line_comments[0])[0]
        words = line.split()
        is_plain = len(words) >= 5 and not any(char in line for char in "={}[]()_&|\"'")
        return is_plain and not (_LINKING_WORDS - _CODE_WORDS).isdisjoint(words)
    return _is_between_tags(site) or _is_among_words(site)


def _is_between_tags(site: Site) -> bool:
    start, end = site.span
    tag, opened, before = site.text[max(start - _REACH, 0) : start].rpartition(">")
    after, closed, rest = site.text[end : end + _REACH].partition("<")
    is_element = bool(opened and closed) and rest.startswith("/") and not tag.endswith(("=", "-"))
    is_program = rest.startswith(("/script", "/style")) or "<" in before
    return is_element and not is_program and not any(char in before + after for char in "{}=")


def _is_among_words(site: Site) -> bool:
    """No program has three bare words in a row, unless one is a keyword."""
    before = site.head.rpartition(">")[2].rpartition("}")[2]
    after = site.tail.partition("<")[0].partition("{")[0].partition(" /")[0]
    text = before + site.matched + after
    if any(mark in text for mark in ("{", "<", "=", '"', "`", " '", "('")):
        return False
    words = [word.removesuffix(".") for word in text.split()]
    bare = "".join("w" if word.isalpha() and word not in _CODE_WORDS else " " for word in words)
    return "www" in bare or bare.count("w") >= 4
