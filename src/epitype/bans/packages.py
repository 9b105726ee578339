"""The places where a word names a package: an import, a manifest, a command, a URL scheme."""

from __future__ import annotations

from epitype.bans.names import Name
from epitype.bans.site import Site
from epitype.bans.wording import words_of
from epitype.shell import invocation, programs

# After these, a package is named. Elsewhere the word is a task or a value: `npm run print`.
_INSTALLS = frozenset("install i add require get pull dlx npx pnpx bunx uvx".split())
_RUNNERS = frozenset("exec execa system spawn popen subprocess sh shell".split())
_COMMAND_KEYS = frozenset(
    "run script scripts command commands cmd cmds entrypoint entry web".split()
)
_SHELLS = ("sh", "ps1", "bat", "unknown")
_INSTRUCTIONS = ("RUN", "CMD", "ENTRYPOINT", "$", "{")
_IMPORTS = ("import ", "from ", "use ", "pub use ", "using ", "extern crate ", "#include <")
_LOADERS = tuple(
    """from import import( import__( require require( require_relative include @use mock(
    module(""".split()
)
_CDNS = ("/npm/", "//unpkg.com/", "//esm.sh/")
_PACKAGE_KEYS = ("id", "repo", "include", "manager", "url", "package", "deps", "module")
_VERSIONS = (*"0123456789^~*<>={", "latest", "workspace", "catalog", "npm:", "file:", "git")
_PACKAGE_MARKS = "-_./@"


def is_launcher(program: str) -> bool:
    return programs.has_trait(program, programs.PACKAGES)


def names_package(site: Site, name: Name) -> bool:
    before, after = site.touching("-_")
    if before.lstrip("-") or after:
        return False  # part of another name
    scheme, is_url, _ = site.tail.partition("://")
    if is_url and (not scheme or (scheme[0] == "+" and scheme[1:].isalnum())):
        return True
    if name.is_keyword:
        return False
    if is_imported(site, name) or site.tail.startswith((".min.js", ".min.css")):
        return True
    path, rest = site.touching(_PACKAGE_MARKS)
    return site.is_data and (
        (_is_whole(path, rest) and (_is_required(site) or _is_image(site))) or is_run(site)
    )


def is_imported(site: Site, name: Name) -> bool:
    """Whether the match is a segment of an imported module's path.

    A well-known package is only ever the first: `starlette.requests` is not `requests`.
    """
    path, _ = site.touching(_PACKAGE_MARKS + ":\\~$" + ("()[]#" if site.in_string else ""))
    if name.home and path not in ("", "@", "@types/", "npm:") and not path.endswith(_CDNS):
        return False
    lead = site.head.removesuffix(path).rpartition("; ")[2].lstrip().removeprefix("try: ")
    if lead.endswith(("'", '"')):
        lead = lead[:-1].rstrip()
        is_loaded = lead.endswith(_LOADERS) or (path.endswith(_CDNS) and lead.endswith("src="))
        return is_loaded or (site.syntax.name == "go" and _is_in_go_imports(site))
    if site.in_string or site.syntax.name in ("js", "html", "sql", "yml"):
        return False
    if site.tail.startswith("::") and site.matched.islower():
        return True
    is_listed = lead.startswith("import ") and lead.endswith(", ")
    return lead in _IMPORTS or is_listed or lead in ("import static ", "@testable import ")


def _is_in_go_imports(site: Site) -> bool:
    return site.headings()[:1] == ["import ("] or site.head.startswith("import ")


def _is_whole(path: str, rest: str) -> bool:
    """`x`, `x@2`, `@x/core`, `@types/x`, `github.com/owner/x` or `com.x`, but not `src/x.js`."""
    if (
        path == "@"
        or "." in path.partition("/")[0].strip(".")
        or path.startswith(("com.", "org.", "Microsoft."))
    ):
        return True
    is_own = path in ("", "@types/", "tool.") or path.startswith("//")
    return is_own and (
        rest[:1] in ("", "@") or rest.startswith((".workspace", ".git")) or bool(path)
    )


def _is_required(site: Site) -> bool:
    """A name with a version, or any entry of a manifest that is not some setting's value."""
    rest = site.tail.removeprefix(site.touching(_PACKAGE_MARKS)[1]).lstrip("\"' ")
    value = rest[1:].lstrip("\"' ")
    if not site.in_manifest:
        is_pinned = rest.startswith("==") and rest[2:3].isdigit() and not site.tail.startswith(" ")
        return is_pinned or (rest.startswith(":") and value.startswith(("^", "~")))
    if rest.startswith((":", "=")) and site.syntax.family == "script":
        return value.startswith(_VERSIONS)
    lead = site.head.removesuffix(site.touching(_PACKAGE_MARKS + ":")[0]).rstrip("\"' ")
    if lead.endswith((":", "=", ">")):
        return "".join(words_of(lead)[-1:]) in _PACKAGE_KEYS
    head, tail = site.within_string()
    is_alone = not head.strip().rstrip("\"'").count(" ") and not tail.lstrip(" ")[:1].isalpha()
    return is_alone or rest.lstrip("v")[:1].isdigit()


def _is_image(site: Site) -> bool:
    return site.head.strip(" \t-\"'") in ("image:", "FROM") and site.syntax.name != "sql"


def is_run(site: Site) -> bool:
    """Whether the match is the program of a command, or a package that a launcher is given."""
    path, rest = site.touching(_PACKAGE_MARKS)
    words = _command(site)
    if words is None or not is_argument(path, rest):
        return False
    words = words[:-1] if words and path and words[-1].endswith(path) else words
    # The match stands in for itself, so that a wrapper before it is taken off.
    known = [word for word in words if not word.startswith("${")]
    *leading, _ = invocation.as_typed(invocation.stages_of([*known, site.matched]))
    if leading:
        return takes_package(leading)
    return site.tail[:1] in " \"';" and not site.tail.lstrip().startswith(("=", ":", "+=", "?="))


def is_argument(before: str, after: str) -> bool:
    """Whether a word with this around its name is that package: `x@2`, `@x/cli`, `.bin/x`."""
    if before == "@" and after.startswith("/"):
        return True
    is_bare = before in ("", "@", "@types/") or before.endswith("bin/")
    return is_bare and after[:1] in "@=<>~[:"


def takes_package(words: list[str]) -> bool:
    """Whether the next word after `words` would be a package to install or start."""
    program, last = programs.name_of(words[0]), words[-1]
    if not is_launcher(program) or last in ("--tag", "--name", "--group", "--extra", "-t"):
        return False
    verb = [word for word in words if not word.startswith("-")][-1:]
    runs_packages = programs.has_trait(program, programs.RUNS_PACKAGES)
    is_started = verb == ["exec"] or (verb == ["run"] and runs_packages)
    is_started = is_started or (program.startswith("py") and last == "-m")
    return is_started or not _INSTALLS.isdisjoint(words)


def _command(site: Site) -> list[str] | None:
    """The words of the command before the match; None where no command stands."""
    words = site.command_words()
    if site.syntax.family == "code":
        call, _, arguments = site.head.rpartition("(")
        if _RUNNERS.isdisjoint(words_of(call)[-3:]):
            return None
        return words if "&&" in arguments else " ".join(words).rpartition("(")[2].split()
    keys, words = _without_keys(words)
    is_launched = bool(words) and is_launcher(words[0])
    if site.syntax.name in _SHELLS and not keys:
        is_value = site.head.endswith("=") or (site.in_string and not _is_exec_form(site))
        is_lone_word = site.syntax.name == "unknown" and not site.tail.strip()
        return words if is_launched or not (is_value or is_lone_word) else None
    keys += [site.head.partition(":")[0], *site.headings()[:1]]
    is_command = is_launched or not _COMMAND_KEYS.isdisjoint(words_of(" ".join(keys)))
    return words if is_command and not site.tail.lstrip("\"'").startswith(":") else None


def _is_exec_form(site: Site) -> bool:
    return site.head.startswith(_INSTRUCTIONS) and "[" in site.head


def _without_keys(words: list[str]) -> tuple[list[str], list[str]]:
    """The keys that lead up to a command, as in `run: x` and `"test": "x"`, and the rest."""
    keys: list[str] = []
    while words:
        if words[0] in _INSTRUCTIONS:
            words = words[1:]
        elif words[0].endswith(":") or words[1:2] in ([":"], ["="]):
            keys.append(words[0])
            words = words[1 if words[0].endswith(":") else 2 :]
        else:
            break
    return keys, words


def is_stand_in(head: str, name: str) -> bool:
    """True for `uv pip`, with which a project does without pip."""
    return (head.split()[-1:], name) == (["uv"], "pip")
