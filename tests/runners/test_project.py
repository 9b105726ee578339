import pytest

from epitype.runners import project
from support.world import put


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"package.json": '{"scripts": {"test": "vitest"}}', "pnpm-lock.yaml": ""}, "pnpm test"),
        ({"package.json": '{"scripts": {"test": "bun test"}}', "bun.lock": ""}, "bun run test"),
        ({"package.json": '{"scripts": {"test:unit": "jest"}}'}, "npm run test:unit"),
        (
            {"package.json": '{"scripts": {"test": "echo no test specified"}}', "go.mod": ""},
            "go test ./...",
        ),
        ({"pyproject.toml": "[tool.pytest.ini_options]"}, "pytest"),
        ({"pytest.ini": "", "uv.lock": ""}, "uv run pytest"),
        ({"Makefile": "test: build", "Cargo.toml": ""}, "make test"),
        ({"pom.xml": "", "mvnw": ""}, "./mvnw test"),
        ({"Gemfile": "gem 'rails'"}, "bin/rails test"),
        ({"App.sln": ""}, "dotnet test"),
        ({"package.json": "[", "Makefile": "all:"}, ""),
    ],
)
def test_the_test_command_is_the_projects_own(tmp_path, files, command):
    for name, text in files.items():
        put(tmp_path / name, text)
    assert project.test_command(str(tmp_path)) == command


@pytest.mark.parametrize(
    "rel",
    """src/a.py docs/site/page.tsx next.config.ts package.json Cargo.lock requirements-dev.txt
    CMakeLists.txt tests/fixtures/page.md tests/expected.txt src/license.py
    Cargo.toml pyproject.toml src/rules.toml""".split(),
)
def test_code(rel):
    assert project.is_code(rel)


@pytest.mark.parametrize(
    "rel",
    """README.md docs/a.mdx notes.txt LICENSE logo.svg .github/workflows/ci.yml .gitlab-ci.yml
    web/.gitignore .vscode/settings.json .claude/hooks/a.py biome.json eslint.config.js
    deny.toml mypy.ini""".split(),
)
def test_not_code(rel):
    assert not project.is_code(rel)
