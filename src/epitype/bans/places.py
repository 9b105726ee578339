"""Whether a match is a use. Each kind of name counts in its own kinds of place."""

from __future__ import annotations

from epitype.bans import identifiers, mentions, messages, names, packages
from epitype.bans.names import Name
from epitype.bans.site import Site
from epitype.language import stance

_IN_STRING, _IN_NAME = "a word in a string or setting", "part of another name"
_FOR_PEOPLE = "text for people"
_CLIENT_SUFFIXES = ("-client", "-driver", "-js", "-sdk", "-adapter")
_SERVICES = ("cdn", "api.", "esm.", "unpkg.")
_DOWNLOADS = (".js", ".mjs", ".css", ".git", ".whl", ".tar.gz")
_ADDRESS_MARKS = "-_./@:"


def why_no_use(site: Site, name: Name) -> str:
    """The reason, as people are shown it; "" for a use."""
    return _BY_KIND[name.kind](site, name) or mentions.opposition(site)


def _word(site: Site, name: Name) -> str:
    if packages.names_package(site, name):
        return _FOR_PEOPLE if messages.is_sentence(site) and not site.in_manifest else ""
    if any(site.touching("_$")) or "-" in (site.head[-1:], site.tail[:1]):
        return _IN_NAME
    if site.is_data:
        return "" if _is_script_keyword(site, name) else _IN_STRING
    if messages.is_text(site):
        return _FOR_PEOPLE
    if identifiers.is_member(site):
        return "a member"
    is_keyword = identifiers.is_keyword(site, name)
    if name.is_keyword and name.word not in names.BUILT_INS:
        return "" if is_keyword else "not the keyword"
    if is_keyword and not identifiers.is_declared(site):
        return ""  # a call without brackets: Ruby's `puts x`
    is_use = identifiers.is_called(site, name) or identifiers.is_module(site, name)
    return "" if is_use else "a variable"


def _is_script_keyword(site: Site, name: Name) -> bool:
    """The shell's `eval`, or a column's type in a schema."""
    if name.is_keyword_in(site.syntax.name, site.matched):
        return packages.is_run(site)
    is_type = site.syntax.name == "yml" and site.head.strip(" -") in ("type:", "format:")
    return is_type and name.word in ("float", "double")


def _call(site: Site, name: Name) -> str:
    callee = name.spelling.partition("(")[0]
    if callee[0].isalnum() and site.head.endswith(("_", "$")):
        return _IN_NAME
    if _is_in_programs_string(site) and not callee.isupper():  # `NOW(` is meant for SQL
        return _IN_STRING
    if messages.is_sentence(site) or messages.is_text(site):
        return _FOR_PEOPLE
    is_bare = not identifiers.is_member(site) and identifiers.is_spelled_as(site, callee)
    if names.is_common(callee) and not is_bare:
        return "a member"
    is_declared = callee.isidentifier() and not site.is_data and identifiers.is_declared(site)
    return "a declaration" if is_declared else ""


def _distinctive(site: Site, name: Name) -> str:
    if name.word in names.REGISTRIES and _is_registry(site):
        return "the registry, not the tool"
    if site.is_data and packages.is_imported(site, name):
        return _IN_NAME if _is_in_other_package(site) else ""
    if messages.is_text(site) or messages.is_sentence(site):
        return _FOR_PEOPLE
    if _is_link(site):
        return "a link"
    if _is_in_programs_string(site) and site.matched.isalnum() and _is_in_slug(site):
        return _IN_STRING
    is_other = _is_in_other_package(site) if site.is_data else _is_other_method(site)
    return _IN_NAME if is_other else ""


def _is_registry(site: Site) -> bool:
    """`NPM_TOKEN`, `npm:left-pad`, `pip-audit`, a CDN's `/npm/`, and Dependabot's ecosystem."""
    is_joined = any(site.touching("-_")) and not site.tail[:1].isdigit()
    is_source = site.tail[:1] in (":", "/") and site.tail[1:2].strip() != ""
    return is_joined or is_source or "package-ecosystem" in site.head


def _is_in_programs_string(site: Site) -> bool:
    """A page's attributes and a manifest's strings are acted on; these need not be."""
    is_program = site.syntax.family == "code" and site.syntax.name not in ("html", "sql")
    return site.in_string and is_program and not site.in_manifest


def _is_in_slug(site: Site) -> bool:
    """`test-redis-cache`, a route such as `/admin/redis`, or a regex literal."""
    is_regex = site.syntax.name == "js" and site.within_string()[0].startswith("/")
    is_route = site.touching(_ADDRESS_MARKS)[0].startswith("/")
    return is_regex or is_route or "-" in (site.head[-1:], site.tail[:1])


def _is_link(site: Site) -> bool:
    """A web address for a person to follow, not for a program to load."""
    before, after = site.touching(_ADDRESS_MARKS)
    scheme, _, address = (before + site.matched + after).partition("://")
    is_loaded = address.startswith(_SERVICES) or address.endswith(_DOWNLOADS)
    is_loaded = is_loaded or "curl" in site.head or "repo:" in site.head
    return "://" in before and scheme in ("http", "https") and not is_loaded


def _is_in_other_package(site: Site) -> bool:
    """`@testing-library/jest-dom` and `[tool.ruff.isort]` belong to their first name."""
    before, after = site.touching(_ADDRESS_MARKS)
    if before.startswith("@") and before.endswith("/") and before not in ("@/", "@types/"):
        return after.startswith("-") and not after.startswith(_CLIENT_SUFFIXES)
    is_key = site.syntax.name == "toml" and not site.in_string
    return is_key and before.endswith(".") and before not in ("tool.", "dependencies.")


def _is_other_method(site: Site) -> bool:
    """`.unwrap_or(` is not `unwrap`."""
    rest = site.touching("_")[1]
    is_called = rest.startswith("_") and site.tail.startswith(rest + "(")
    return is_called and identifiers.is_member(site)


def _regex(site: Site, _name: Name) -> str:
    """It means what its author wrote, in strings too, unless the words turn the option down."""
    if messages.is_text(site):
        return _FOR_PEOPLE
    if not messages.is_sentence(site):
        return ""
    head, tail = site.within_string()
    span = len(head), len(head) + len(site.matched)
    return "a guard against it" if stance.rejects(head + site.matched + tail, [span]) else ""


_BY_KIND = {
    names.WORD: _word,
    names.CALL: _call,
    names.DISTINCTIVE: _distinctive,
    names.REGEX: _regex,
}
