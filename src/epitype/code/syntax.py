"""What kind of file a path names, and how that kind writes comments and strings."""

from __future__ import annotations


class Syntax:
    """`family` is code, script (commands or config), style, markdown or inert (holds no uses)."""

    __slots__ = ("blocks", "family", "has_docstrings", "line_comments", "long_quotes", "quotes")

    def __init__(
        self,
        family: str,
        line_comments: str = "",
        blocks: dict[str, str] | None = None,
        quotes: str = "\" '",
        long_quotes: str = "",
        has_docstrings: bool = False,
    ) -> None:
        self.family = family
        self.line_comments = line_comments.split()
        self.blocks = blocks or {}
        self.quotes = quotes.split()
        self.long_quotes = long_quotes.split()
        self.has_docstrings = has_docstrings


_C_BLOCK = {"/*": "*/"}
_TAG_BLOCK = {"<!--": "-->"}
_TEMPLATE_BLOCKS = {"{#": "#}", "{{!": "}}", "<%#": "%>", "{{/*": "*/"}
_TRIPLE = "\"\"\" '''"

INERT = Syntax("inert")
MARKDOWN = Syntax("markdown")
SHELL = Syntax("script", "#")
UNKNOWN = Syntax("script", "# //", _TAG_BLOCK)
PYTHON = Syntax("code", "#", long_quotes=_TRIPLE, has_docstrings=True)

# Extensions, whole file names and the names that Markdown fences use.
_LANGUAGES = {
    PYTHON: "py pyi pyw pyx python python3 bzl bazel star tiltfile",
    Syntax("code", "//", _C_BLOCK, long_quotes="`"): """js jsx mjs cjs ts tsx mts cts javascript
        typescript node go golang""",
    Syntax("code", "//", _C_BLOCK, long_quotes=_TRIPLE): """c h cc cpp cxx hpp m mm cs csharp java
        kt kts kotlin scala sbt swift dart groovy gradle jenkinsfile proto prisma sol zig""",
    Syntax("code", "//", _C_BLOCK, quotes='"'): "rs rust",
    Syntax("code", "// #", _C_BLOCK): "php",
    Syntax("code", "#", {"=begin": "=end"}): "rb ruby rake gemspec gemfile rakefile pl pm perl r",
    Syntax("code", "#", long_quotes='"""', has_docstrings=True): "ex exs elixir jl graphql gql",
    Syntax("code", "--", _C_BLOCK): "sql psql mysql sqlite",
    Syntax("code", "--", {"--[[": "]]"}): "lua",
    Syntax("code", "--", {"{-": "-}"}, quotes='"'): "hs haskell elm",
    Syntax("code", ";", quotes='"'): "clj cljs edn el lisp scm",
    Syntax("code", "%", quotes='"'): "erl hrl",
    Syntax("code", "//", {"(*": "*)"}, quotes='"'): "ml mli fs fsx",
    Syntax("code", "//", _C_BLOCK | _TAG_BLOCK, long_quotes="`"): "vue svelte astro",
    Syntax("code", "//", _C_BLOCK | _TAG_BLOCK | _TEMPLATE_BLOCKS): """html htm j2 jinja njk hbs
        erb ejs twig""",
    Syntax("script", "", _TAG_BLOCK, quotes='"'): "xml csproj fsproj props targets plist",
    SHELL: """sh bash zsh fish ksh shell yml yaml env envrc dockerfile containerfile docker makefile
        make mk justfile procfile brewfile cmake cmakelists.txt requirements in""",
    Syntax("script", "#", long_quotes=_TRIPLE): "toml pipfile",
    Syntax("script", "# ;"): "ini cfg conf properties npmrc editorconfig service",
    Syntax("script", "//", _C_BLOCK): "json jsonc json5 ipynb mod work",
    Syntax("script", "# //", _C_BLOCK, quotes='"'): "tf tfvars hcl terraform nix",
    Syntax("script", "#", {"<#": "#>"}): "ps1 psm1 powershell pwsh",
    Syntax("script", "REM rem ::", quotes='"'): "bat cmd",
    Syntax("style", "//", _C_BLOCK): "css scss sass less styl",
    MARKDOWN: "md markdown mdx mdc rmd qmd",
    INERT: """txt text plaintext rst adoc asciidoc org tex log output csv tsv po pot diff patch snap
        map mermaid svg png jpg jpeg gif webp ico pdf readme license licence notice changelog
        changes authors contributors copying todo codeowners gitattributes mailmap cursorrules""",
}
_BY_NAME = {name: syntax for syntax, names in _LANGUAGES.items() for name in names.split()}
_LOCK_FILES = (".lock", ".lockb", "-lock.json", "-lock.yaml", "shrinkwrap.json", "go.sum")


def syntax_named(name: str) -> Syntax:
    return _BY_NAME.get(name.lower(), UNKNOWN)


def syntax_of(path: str) -> Syntax:
    path = path.lower()
    name = path.rpartition("/")[2]
    if name in _BY_NAME:
        return _BY_NAME[name]
    if (name.startswith(".") and name.endswith("ignore")) or path.endswith("info/exclude"):
        return INERT
    if name.endswith(".txt") and ("requirements" in path or "constraints" in name):
        return SHELL
    # The last part that is known decides: `config.yml.example`, `Dockerfile.dev`.
    parts = reversed(name.split("."))
    return next((_BY_NAME[part] for part in parts if part in _BY_NAME), UNKNOWN)


def is_lock_file(path: str) -> bool:
    """A lock file lists what dependencies chose; the project's own choice is in its manifest."""
    return path.lower().endswith(_LOCK_FILES)
