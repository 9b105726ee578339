"""What a project's own files say about its tests. Session start asks, so nothing here is slow."""

from __future__ import annotations

import os

from epitype.base import files, jsonio

_NODE_LOCKS = {
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "bun.lock": "bun run",
    "bun.lockb": "bun run",
}
_PYTHON_LOCKS = {"uv.lock": "uv run ", "poetry.lock": "poetry run ", "pdm.lock": "pdm run "}
# File names, texts of which the file holds one, and the command. The first that fits counts.
_TEST_COMMANDS = (
    ("Makefile makefile GNUmakefile", ("\ntest:", "\ntest :"), "make test"),
    ("justfile Justfile .justfile", ("\ntest:", "\ntest ", "\n@test:", "\n@test "), "just test"),
    ("mise.toml .mise.toml", ("\n[tasks.test]", '\n[tasks."test"]'), "mise run test"),
    ("Taskfile.yml Taskfile.yaml", ("\n  test:",), "task test"),
    ("composer.json", ('"test":',), "composer test"),
    ("deno.json deno.jsonc", ('"test":',), "deno task test"),
    ("deno.json deno.jsonc", (), "deno test"),
    ("Cargo.toml", (), "cargo test"),
    ("go.mod", (), "go test ./..."),
    ("gradlew", (), "./gradlew test"),
    ("build.gradle build.gradle.kts", (), "gradle test"),
    ("mvnw", (), "./mvnw test"),
    ("pom.xml", (), "mvn test"),
    ("mix.exs", (), "mix test"),
    ("Package.swift", (), "swift test"),
    ("artisan", (), "php artisan test"),
    ("composer.json", ('"pestphp/pest"',), "vendor/bin/pest"),
    ("phpunit.xml phpunit.xml.dist phpunit.dist.xml", (), "vendor/bin/phpunit"),
    (".rspec", (), "bundle exec rspec"),
    ("Gemfile", ("rspec",), "bundle exec rspec"),
    ("Gemfile", ('gem "rails"', "gem 'rails'"), "bin/rails test"),
    ("Rakefile", ("TestTask",), "bundle exec rake test"),
    ("pytest.ini pytest.toml conftest.py", (), "pytest"),
    ("pyproject.toml setup.cfg tox.ini", ("pytest",), "pytest"),
    ("requirements.txt requirements-dev.txt", ("pytest",), "pytest"),
    ("manage.py", ("django",), "python manage.py test"),
    ("CMakeLists.txt", ("enable_testing", "include(CTest"), "ctest --test-dir build"),
    ("meson.build", ("test(", "subdir('test"), "meson test -C build"),
)

_FIXTURE_FOLDERS = frozenset("fixtures __fixtures__ testdata snapshots __snapshots__".split())
_NOTES = tuple(".md .mdx .markdown .mdc .rst .adoc .org .txt .pdf .example .sample".split())
_IMAGES = tuple(".png .jpg .jpeg .gif .svg .webp .avif .ico .drawio .mp4".split())
_LEFTOVERS = (".log", ".bak", ".orig", ".rej", ".tmp")
_EDITORS_FOLDERS = frozenset(".claude .cursor .vscode .idea .github .husky xcuserdata".split())
_CODE_IN_TEXT = ("cmakelists.txt", "requirements", "constraints")
_PAPERS = frozenset(
    """license licence license-mit license-apache copying notice authors contributors changelog
    readme codeowners jenkinsfile azure-pipelines.yml bitbucket-pipelines.yml appveyor.yml
    codecov.yml renovate.json renovate.json5 lefthook.yml biome.json biome.jsonc
    pyrightconfig.json mkdocs.yml opencode.json citation.cff changes news todo ruff.toml cspell.json
    knip.json phpstan.neon phpstan.neon.dist psalm.xml phpcs.xml phpcs.xml.dist pint.json detekt.yml
    checkstyle.xml sonar-project.properties""".split()
)
_SETTINGS = (".toml", ".ini", ".cfg")
_OF_THE_BUILD = tuple(
    "cargo pyproject project setup pytest tox rust-toolchain config bunfig foundry gleam".split()
)
_TOOL_SETTINGS = ("eslint.config.", "prettier.config.", "commitlint.config.", "stylelint.config.")


def test_command(checkout: str) -> str:
    """Empty if it cannot be told."""
    present = set(files.names_in(checkout))

    def read(name: str) -> str:
        path = os.path.join(checkout, name)
        return (files.read_text_if_any(path, 1 << 20) or "") if name in present else ""

    if script := _test_script(read("package.json")):
        manager = next((each for lock, each in _NODE_LOCKS.items() if lock in present), "npm")
        return f"{manager} {script}" if script == "test" else _run_script(manager, script)
    for names, marks, command in _TEST_COMMANDS:
        for name in present.intersection(names.split()):
            text = f"\n{read(name)}" if marks else ""
            if not marks or any(mark in text for mark in marks):
                launchers = (each for lock, each in _PYTHON_LOCKS.items() if lock in present)
                return next(launchers, "") + command if command.startswith("py") else command
    is_dotnet = any(name.endswith((".sln", ".slnx", ".csproj", ".fsproj")) for name in present)
    return "dotnet test" if is_dotnet else ""


def _run_script(manager: str, script: str) -> str:
    return f"{manager.removesuffix(' run')} run {script}"


def _test_script(package: str) -> str:
    scripts = jsonio.object_at(jsonio.load_object(package or "{}"), "scripts")
    for name in ("test", "test:unit", "test:run", "test:ci"):
        if (body := jsonio.text_at(scripts, name)) and "no test specified" not in body:
            return name
    return ""


def is_code(rel: str) -> bool:
    """Whether a change to this file calls for the tests. Manifests and lock files do: a new
    version of a dependency breaks as much as an edit."""
    *folders, name = rel.lower().split("/")
    if any(folder.startswith(".") for folder in folders[:1]):  # CI, editors, agents and tools
        return False
    if _FIXTURE_FOLDERS.intersection(folders) and not name.startswith(("readme", ".git")):
        return True
    if name.endswith(".txt") and name.startswith(_CODE_IN_TEXT):
        return True
    if name.endswith(".txt") and {"test", "tests", "spec"}.intersection(folders):
        return True
    is_setting = name.startswith((".", *_TOOL_SETTINGS)) or bool(_EDITORS_FOLDERS & set(folders))
    if not folders and name.endswith(_SETTINGS):  # each tool puts its own at the root
        is_setting = is_setting or not name.startswith(_OF_THE_BUILD)
    return not (is_setting or name in _PAPERS or name.endswith(_NOTES + _IMAGES + _LEFTOVERS))
