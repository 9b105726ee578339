"""What a word in a program is: a member, a key, a declaration, a call or a module."""

from __future__ import annotations

from epitype.bans import packages
from epitype.bans.names import Name
from epitype.bans.site import Site

_GLOBALS = ("window.", "globalThis.", "global.", "builtins.", "Kernel.")
# The words that a call can follow. After any other, `name(` declares a function.
_BEFORE_CALLS = frozenset(
    """return await yield new else in of and or not if elif while assert throw raise try do then
    defer go lambda with case default echo puts is typeof""".split()
)
_COLLECTION_METHODS = frozenset(
    "append extend add push pop map filter forEach find sort clear items values keys".split()
)
# Outside a type, these are names like any other.
_TYPES = ("any", "unknown", "never", "object")
_BEFORE_TYPES = (*":<|&,=[?", "=>", *" as| extends| keyof| is| satisfies| readonly".split("|"))
_IMPORTED, _UNBOUND, _LOCAL = "imported", "unbound", "local"
_BINDING_REACH = 50_000  # from the top of a file


def is_member(site: Site) -> bool:
    head = site.head.removesuffix("...")
    is_field = site.syntax.name == "rb" and head.endswith("@")
    is_printer = head.endswith("window.") and site.matched.startswith("print")  # on paper
    is_global = head.endswith(_GLOBALS) and not is_printer
    return is_field or (head.endswith((".", "->", "::", "#")) and not is_global)


def is_keyword(site: Site, name: Name) -> bool:
    """Not so in `{ any: 1 }`, `any?: true`, `f(any=1)`, Ruby's `:class` or CSS's `var(--gap)`."""
    if site.syntax.name in ("js", "html"):
        if site.matched in _TYPES and not _stands_as_type(site):
            return False
        is_tag = site.head.endswith(("<", "</")) and site.matched not in _TYPES
        if is_tag or site.tail.startswith(('="', "='", "={")):
            return False
    opens_item = site.head.rstrip()[-1:] in ("", "{", ",", "(")
    is_key = opens_item and site.tail.startswith((":", "?:", "="))
    is_symbol = site.syntax.name == "rb" and site.head.endswith(":")
    is_other = is_key or is_symbol or site.tail.startswith("(--")
    return not is_other and name.is_keyword_in(site.syntax.name, site.matched)


def _stands_as_type(site: Site) -> bool:
    start = site.span[0]
    before, after = site.text[max(start - 200, 0) : start].rstrip(), site.tail.lstrip()
    if after.startswith(("[]", "| ")) or (not site.head.strip() and after in ("", ",")):
        return True  # whatever is before it, such as a bracket or a comment
    is_listed = before.endswith(",") and (after.startswith("}") or after[:1].isalpha())
    return before.endswith(_BEFORE_TYPES) and not (is_listed or after.startswith(("(", ".")))


def is_declared(site: Site) -> bool:
    """Whether the line declares a function of this name."""
    head, rest = site.head.strip(), site.matched + site.tail
    if not head:
        name, _, rest = rest.partition("(")
        after = rest.partition(")")[2].rstrip()
        is_signature = after.endswith("{") or after.startswith(": ")
        return is_signature and " " not in name.strip() and "(" not in rest
    if head.startswith("func (") and "{" not in head:
        return True
    last = site.head.removesuffix(" ").rpartition(" ")[2]
    is_type = last.endswith("[]") or (last.endswith(">") and last[-2:-1].isalpha() and "<" in head)
    follows_word = site.head.endswith(" ") and (last.strip().isalpha() or is_type)
    return follows_word and last.strip() not in _BEFORE_CALLS and site.syntax.name != "sql"


def is_spelled_as(site: Site, word: str) -> bool:
    """A program's names keep their letter case. SQL's do not."""
    return site.matched.startswith((word, word.lower())) or site.syntax.name == "sql"


def is_called(site: Site, name: Name) -> bool:
    if not site.tail.startswith(("(", "!(")) or is_declared(site):
        return False
    return _is_package_here(site, name) if name.home else is_spelled_as(site, name.spelling)


def is_module(site: Site, name: Name) -> bool:
    """`requests.get(url)`, or a type that was banned with its capital: `Date.now()`."""
    if site.matched == name.spelling != name.word and not name.home:
        return site.tail.startswith((".", "[", "<")) and site.tail[1:2].isalpha()
    member, bracket, _ = site.tail[1:].partition("(")
    if not (site.tail.startswith(".") and member[:1].isalpha()):
        return False
    is_call = bool(bracket) and member.isidentifier() and member not in _COLLECTION_METHODS
    return _binding(site, name) == _IMPORTED or (is_call and _is_package_here(site, name))


def _is_package_here(site: Site, name: Name) -> bool:
    language = "js" if site.syntax.name == "html" else site.syntax.name
    is_at_home = name.home == language and site.matched == name.word
    binding = _binding(site, name)
    return binding == _IMPORTED or (is_at_home and binding == _UNBOUND)


def _binding(site: Site, name: Name) -> str:
    """What the word stands for in this file. One that is only ever called comes from outside."""
    if site.text not in name.bindings:
        spans = name.term.find(site.text[:_BINDING_REACH])
        sites = [Site(site.text, span, site.syntax, None) for span in spans]
        sites = [each for each in sites if not any(each.touching("-_"))]
        if any(_is_bound_by_import(each, name) for each in sites):
            name.bindings[site.text] = _IMPORTED
        else:
            is_local = any(each.tail[:1] not in (".", "(") or is_declared(each) for each in sites)
            name.bindings[site.text] = _LOCAL if is_local else _UNBOUND
    return name.bindings[site.text]


def _is_bound_by_import(site: Site, name: Name) -> bool:
    if site.syntax.name in ("js", "html"):
        is_required = site.tail.startswith(" = require(")
        return is_required or site.head.endswith(("import ", "import * as "))
    is_last = site.tail[:1] not in (".", "/") and not site.head.lstrip().startswith("from ")
    return is_last and packages.is_imported(site, name)
