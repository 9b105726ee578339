"""What kind of file a path names, and how that kind writes comments and strings."""

from __future__ import annotations


class Syntax:
    """`family` is code, script (commands or config), style, markdown or inert (holds no uses).

    `names` are extensions, whole file names and labels of Markdown fences; the first is `name`.
    `quotes` end with their line, `long_quotes` do not, and `raw` ones know no escapes either.
    """

    def __init__(
        self,
        family: str,
        names: str,
        line_comments: str = "",
        blocks: dict[str, str] | None = None,
        *,
        quotes: str = "\" '",
        long_quotes: str = "",
        raw: dict[str, str] | None = None,
    ) -> None:
        self.family = family
        self.names = names.split()
        self.name = self.names[0]
        self.line_comments = line_comments.split()
        self.blocks = blocks or {}
        self.quotes = quotes.split()
        self.long_quotes = long_quotes.split()
        self.raw = raw or {}


_C = {"/*": "*/"}
_TAG = {"<!--": "-->"}
_TEMPLATE = {"{#": "#}", "{{!": "}}", "{{--": "--}}", "<%#": "%>", "{{/*": "*/", "@*": "*@"}
_TRIPLE = "\"\"\" '''"
_RAW_TRIPLE = {'"""': '"""'}
_RUST_RAW = {f'r{"#" * n}"': '"' + "#" * n for n in range(5)} | {"'\"": "'"}
_SWIFT_RAW = {"#" * n + quote: quote + "#" * n for n in (1, 2) for quote in ('"', '"""')}

INERT = Syntax(
    "inert",
    """txt text plaintext rst adoc asciidoc org tex log output csv tsv jsonl diff patch snap golden
    map mermaid svg png jpg jpeg gif webp ico pdf po pot arb ftl resx strings xcstrings xlf xliff
    strings.xml readme license licence notice changelog changes authors contributors copying todo
    codeowners gitattributes mailmap cursorrules 1""",
)
MARKDOWN = Syntax("markdown", "md markdown mdx mdc rmd qmd")
UNKNOWN = Syntax("script", "unknown", "# //", _TAG)
_SHELL = Syntax(
    "script",
    """sh bash zsh fish ksh shell env envrc dockerfile containerfile docker makefile make mk
    justfile procfile brewfile cmake cmakelists.txt requirements in""",
    "#",
)
_LANGUAGES = (
    INERT,
    MARKDOWN,
    _SHELL,
    Syntax("code", "py pyi pyw pyx python python3 bzl bazel tiltfile", "#", long_quotes=_TRIPLE),
    Syntax("code", "js jsx mjs cjs ts tsx mts cts javascript typescript node", "//", _C),
    Syntax("code", "go golang", "//", _C, raw={"`": "`"}),
    Syntax("code", "rs rust", "//", _C, quotes="", long_quotes='"', raw=_RUST_RAW),
    Syntax("code", "c h cc cpp cxx hpp m mm proto prisma sol zig", "//", _C, raw={'R"': ')"'}),
    Syntax("code", "cs csharp", "//", _C, raw=_RAW_TRIPLE | {'@"': '"', '@$"': '"'}),
    Syntax("code", "java dart groovy gradle jenkinsfile", "//", _C, long_quotes=_TRIPLE),
    Syntax("code", "kt kts kotlin scala sbt", "//", _C, raw=_RAW_TRIPLE),
    Syntax("code", "swift", "//", _C, quotes='"', long_quotes='"""', raw=_SWIFT_RAW),
    Syntax("code", "php", "// #", _C | _TAG | _TEMPLATE),
    Syntax(
        "code",
        "rb ruby rake gemspec gemfile podfile rakefile pl pm perl r",
        "#",
        {"=begin": "=end"},
    ),
    Syntax("code", "ex exs elixir jl graphql gql", "#", long_quotes='"""'),
    Syntax("code", "sql psql mysql sqlite", "--", _C),
    Syntax("code", "lua", "--", {"--[[": "]]"}, raw={"[[": "]]"}),
    Syntax("code", "hs haskell elm", "--", {"{-": "-}"}, quotes='"'),
    Syntax("code", "clj cljs edn el lisp scm", ";", quotes='"'),
    Syntax("code", "erl hrl", "%", quotes='"'),
    Syntax("code", "ml mli fs fsx", "//", {"(*": "*)"}, quotes='"'),
    Syntax(
        "code",
        "html htm vue svelte astro j2 jinja njk hbs erb ejs twig tmpl gohtml liquid cshtml razor",
        "//",
        _C | _TAG | _TEMPLATE,
    ),
    Syntax("script", "xml csproj fsproj props targets plist", "", _TAG, quotes='"'),
    Syntax("script", "yml yaml", "#"),
    Syntax("script", "toml pipfile", "#", long_quotes=_TRIPLE),
    Syntax("script", "ini cfg conf properties npmrc editorconfig service", "# ;"),
    Syntax("script", "json jsonc json5 ipynb mod work", "//", _C),
    Syntax("script", "tf tfvars hcl terraform nix", "# //", _C, quotes='"'),
    Syntax("script", "ps1 psm1 powershell pwsh", "#", {"<#": "#>"}),
    Syntax("script", "bat cmd", "REM rem ::", quotes='"'),
    Syntax("style", "css scss sass less styl", "//", _C),
)
_BY_NAME = {name: syntax for syntax in _LANGUAGES for name in syntax.names}
_LOCK_FILES = (".lock", ".lockb", "-lock.json", "-lock.yaml", "shrinkwrap.json", "go.sum")
_MANIFESTS = tuple(
    """package.json composer.json deno.json pyproject.toml setup.py setup.cfg pipfile tox.ini
    environment.yml .pre-commit-config.yaml cargo.toml go.mod gemfile .gemspec podfile brewfile
    pom.xml .gradle .gradle.kts .versions.toml .csproj .fsproj packages.props package.swift
    pubspec.yaml .tool-versions mise.toml""".split()
)
_LOCALE_FOLDERS = frozenset("locale locales _locales i18n l10n lang messages translations".split())
_TEST_FOLDERS = frozenset("test tests __tests__ spec fixtures __fixtures__ testdata".split())


def syntax_named(name: str) -> Syntax:
    return _BY_NAME.get(name.lower(), UNKNOWN)


def syntax_of(path: str) -> Syntax:
    path = path.lower()
    *folders, name = path.split("/")
    if name in _BY_NAME:
        return _BY_NAME[name]
    if (name.startswith(".") and name.endswith("ignore")) or path.endswith("info/exclude"):
        return INERT
    if is_manifest(path) and name.endswith(".txt"):
        return _SHELL
    # The last part that is known decides: `config.yml.example`, `Dockerfile.dev`.
    parts = reversed(name.split("."))
    syntax = next((_BY_NAME[part] for part in parts if part in _BY_NAME), UNKNOWN)
    is_test_data = syntax.name == "json" and not _TEST_FOLDERS.isdisjoint(folders)
    is_data = is_test_data or _is_translation(folders, name, syntax)
    return INERT if is_data and not is_manifest(path) else syntax


def _is_translation(folders: list[str], name: str, syntax: Syntax) -> bool:
    """`locales/app.json` and `lang/pl/auth.php` are; `i18n/index.ts` is a program."""
    if _LOCALE_FOLDERS.isdisjoint(folders):
        return False
    stems = (folders[-1], name.partition(".")[0])
    is_for_language = any(len(stem.replace("_", "-").partition("-")[0]) == 2 for stem in stems)
    return syntax.family == "script" or is_for_language


def is_manifest(path: str) -> bool:
    path = path.lower()
    is_pip_list = "requirements" in path or "constraints" in path
    return path.endswith(_MANIFESTS) or (is_pip_list and path.endswith((".txt", ".in")))


def is_lock_file(path: str) -> bool:
    """A lock file lists what dependencies chose; the project's own choice is in its manifest."""
    return path.lower().endswith(_LOCK_FILES)
