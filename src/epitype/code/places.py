"""Whether a match is a use. Each kind of name counts in its own kinds of place."""

from __future__ import annotations

from epitype.code import mentions, messages, names, packages
from epitype.code.names import Name
from epitype.code.site import Site

_GLOBALS = ("window.", "globalThis.", "global.", "builtins.", "Kernel.")
# A word that is followed by a call. After any other, `name(` declares a function.
_BEFORE_CALLS = frozenset(
    """return await yield new else in of and or not if elif while assert throw raise try do then
    defer go lambda with case default echo puts is void""".split()
)
_COLLECTION_METHODS = frozenset(
    "append extend add push pop map filter forEach find sort clear items values keys".split()
)
_CLIENT_SUFFIXES = ("-client", "-driver", "-js", "-sdk", "-adapter")
_DOWNLOADS = (".js", ".mjs", ".css", ".git", ".whl", ".tar.gz")
_ADDRESS_MARKS = "-_./@:"
_IMPORTED, _UNBOUND, _LOCAL = "imported", "unbound", "local"
_HEADER_CHARS = 50_000


def why_no_use(site: Site, name: Name) -> str:
    """The reason, as people are shown it; "" for a use."""
    return _BY_KIND[name.kind](site, name) or mentions.opposition(site)


def _word(site: Site, name: Name) -> str:
    if packages.names_package(site, name):
        return "text for people" if messages.is_sentence(site) and not site.in_manifest else ""
    if any(site.touching("_$")) or site.tail[:1] == "-" or site.head[-1:] == "-":
        return "part of another name"
    if site.is_data:
        return "" if _is_script_keyword(site, name) else "a word in a string or setting"
    if messages.is_text(site):
        return "text for people"
    if _is_member(site):
        return "a member"
    if name.is_keyword and name.word not in names.BUILT_INS:
        is_keyword = name.is_keyword_in(site.syntax.name, site.matched) and not _is_key(site)
        return "" if is_keyword else "not the keyword"
    if name.is_keyword_in(site.syntax.name, site.matched) and not _is_declared(site):
        return ""
    return "" if _is_called(site, name) or _is_module(site, name) else "a variable"


def _is_script_keyword(site: Site, name: Name) -> bool:
    """The shell's `eval`, or a column's type in a schema."""
    if name.is_keyword_in(site.syntax.name, site.matched):
        return packages.is_run(site)
    is_type = site.syntax.name == "yml" and site.head.strip(" -") in ("type:", "format:")
    return is_type and name.word in ("float", "double")


def _is_member(site: Site) -> bool:
    head = site.head.removesuffix("...")
    is_field = site.syntax.name == "rb" and head.endswith("@")
    return is_field or (head.endswith((".", "->", "::", "#")) and not head.endswith(_GLOBALS))


def _is_key(site: Site) -> bool:
    """`{ any: 1 }`, `any?: true`, `any=1`, or the symbol `:any`."""
    opens_item = site.head.rstrip()[-1:] in ("", "{", ",", "(")
    is_symbol = site.syntax.name == "rb" and site.head.endswith(":")
    is_css = site.tail.startswith("(--")  # `var(--gap)` in a page's styles
    return is_symbol or is_css or (opens_item and site.tail.startswith((":", "?:", "=")))


def _is_declared(site: Site) -> bool:
    """Whether `name(` starts a function of that name."""
    head = site.head.strip()
    last = head.rpartition(" ")[2]
    if not head:
        return site.tail.rstrip().endswith("{") and site.tail.count("(") == 1 == site.tail.count(
            ")"
        )
    if head.startswith("func (") and "{" not in head:
        return True
    return (
        site.head.endswith(" ") and last.isalpha() and last not in _BEFORE_CALLS
    ) or head == "void"


def _is_called(site: Site, name: Name) -> bool:
    if not site.tail.startswith(("(", "!(")) or _is_declared(site):
        return False
    if name.home:
        return _is_package_here(site, name)
    return site.matched in (name.spelling, name.word) or site.syntax.name == "sql"


def _is_module(site: Site, name: Name) -> bool:
    """`requests.get(url)`, or a type that was banned with its capital: `Date.now()`."""
    if site.matched == name.spelling != name.word and not name.home:
        return site.tail.startswith((".", "[", "<")) and site.tail[1:2].isalpha()
    member, bracket, _ = site.tail[1:].partition("(")
    if not (site.tail.startswith(".") and member[:1].isalpha()):
        return False
    is_call = bool(bracket) and member.isidentifier() and member not in _COLLECTION_METHODS
    return _binding(site, name) == _IMPORTED or (is_call and _is_package_here(site, name))


def _is_package_here(site: Site, name: Name) -> bool:
    is_home = name.home == site.syntax.name.replace("html", "js") and site.matched == name.word
    return _binding(site, name) == _IMPORTED or (is_home and _binding(site, name) == _UNBOUND)


def _binding(site: Site, name: Name) -> str:
    """What the word stands for in this file. One that is only ever called comes from outside."""
    if site.text not in name.bindings:
        spans = name.term.find(site.text[:_HEADER_CHARS])
        sites = [Site(site.text, span, site.syntax, None) for span in spans]
        sites = [each for each in sites if not any(each.touching("-_"))]
        if any(_is_bound_by_import(each, name) for each in sites):
            name.bindings[site.text] = _IMPORTED
        else:
            is_local = any(each.tail[:1] not in (".", "(") or _is_declared(each) for each in sites)
            name.bindings[site.text] = _LOCAL if is_local else _UNBOUND
    return name.bindings[site.text]


def _is_bound_by_import(site: Site, name: Name) -> bool:
    if site.syntax.name in ("js", "html"):
        return site.head.endswith(("import ", "import * as ")) or site.tail.startswith(
            " = require("
        )
    is_last = site.tail[:1] not in (".", "/") and not site.head.lstrip().startswith("from ")
    return is_last and packages.is_imported(site, name)


def _call(site: Site, name: Name) -> str:
    callee = name.spelling.partition("(")[0]
    if callee[0].isalnum() and site.head.endswith(("_", "$")):
        return "part of another name"
    if site.in_string and site.syntax.family == "code" and site.syntax.name != "html":
        is_script = site.syntax.name != "sql" and not callee.isupper()  # `NOW(` is meant for SQL
        if is_script:
            return "a word in a string or setting"
    if messages.is_sentence(site) or messages.is_text(site):
        return "text for people"
    if names.is_common(callee):
        is_same = site.matched.startswith((callee, callee.lower())) or site.syntax.name == "sql"
        if _is_member(site) or not is_same:
            return "a member"
    is_declared = callee.isidentifier() and not site.is_data and _is_declared_call(site)
    return "a declaration" if is_declared else ""


def _is_declared_call(site: Site) -> bool:
    start = site.span[0]
    return _is_declared(
        Site(site.text, (start, start + site.matched.index("(")), site.syntax, None)
    )


def _distinctive(site: Site, name: Name) -> str:
    if site.is_data and packages.is_imported(site, name):
        return "part of another name" if _is_in_other_package(site) else ""
    if messages.is_text(site) or messages.is_sentence(site):
        return "text for people"
    before, after = site.touching(_ADDRESS_MARKS)
    if "http://" in before or "https://" in before:
        return (
            "" if _is_fetched(site, before.partition("://")[2] + site.matched + after) else "a link"
        )
    in_program = site.syntax.family == "code" and site.syntax.name != "html"
    if site.in_string and in_program and not site.in_manifest:
        is_regex = site.syntax.name == "js" and site.within_string()[0].startswith("/")
        is_slug = "-" in (before[-1:], after[:1])
        if site.matched.isalnum() and (is_regex or is_slug or before.startswith("/")):
            return "a word in a string or setting"
    is_other = _is_in_other_package(site) if site.is_data else _is_other_method(site)
    return "part of another name" if is_other else ""


def _is_fetched(site: Site, address: str) -> bool:
    """Whether a program loads the address, rather than a person."""
    is_service = address.startswith(("cdn", "api.", "esm.", "unpkg."))
    return is_service or address.endswith(_DOWNLOADS) or "curl" in site.head or "repo:" in site.head


def _is_in_other_package(site: Site) -> bool:
    """`@testing-library/jest-dom` and `[tool.ruff.isort]` belong to their first name."""
    before, after = site.touching(_ADDRESS_MARKS)
    if before.startswith("@") and before.endswith("/") and before not in ("@/", "@types/"):
        return after.startswith("-") and not after.startswith(_CLIENT_SUFFIXES)
    return before.startswith("tool.") and before != "tool."


def _is_other_method(site: Site) -> bool:
    """`.unwrap_or(` is not `unwrap`."""
    rest = site.touching("_")[1]
    return rest.startswith("_") and _is_member(site) and site.tail.startswith(rest + "(")


def _regex(site: Site, _name: Name) -> str:
    """It means what its author wrote, in strings too, unless the words turn the option down."""
    if messages.is_text(site):
        return "text for people"
    if not messages.is_sentence(site):
        return ""
    from epitype.language import choice

    head, tail = site.within_string()
    span = len(head), len(head) + len(site.matched)
    return "a guard against it" if choice.turns_down(head + site.matched + tail, span) else ""


_BY_KIND = {
    names.WORD: _word,
    names.CALL: _call,
    names.DISTINCTIVE: _distinctive,
    names.REGEX: _regex,
}
