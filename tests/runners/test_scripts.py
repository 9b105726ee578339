import pytest

from epitype.runners.scripts import behind

MAKEFILE = """GO ?= go
.PHONY: test
test: vet ## all of them
\t@echo testing
\tmkdir -p out
\t$(GO) test -race \\
\t  ./...
vet:
\t$(GO) vet ./...
odd:
\t$(shell which x) run
"""
TASKFILE = """version: '3'
tasks:
  test:
    deps: [vet]
    cmds:
      - go test ./...
  vet:
    cmds:
      - 'go vet ./...'
"""
BOTH = ["go vet ./...", "go test ./..."]


@pytest.mark.parametrize(
    ("pattern", "name", "text", "wanted"),
    [
        ("make test", "Makefile", MAKEFILE, BOTH),
        ("make odd", "Makefile", MAKEFILE, []),
        ("make other", "Makefile", MAKEFILE, []),
        ("pytest", "Makefile", MAKEFILE, []),
        ("task test", "Taskfile.yml", TASKFILE, BOTH),
        ("just test", "justfile", "test *ARGS:\n  uv run pytest -q {{ARGS}}\n", ["pytest"]),
        ("mise run t", "mise.toml", '[tasks.test]\nalias = "t"\nrun = ["mix test"]', ["mix test"]),
        ("mise run t", "mise.toml", "[tasks", []),
        ("npm test", "package.json", '{"scripts": {"test": "vitest run --coverage"}}', ["vitest"]),
        ("npm test", "package.json", '{"scripts": {"test": "node --test"}}', ["node --test"]),
        ("npm test", "package.json", '{"scripts": {"test": "npm test"}}', []),
        ("npm test", "package.json", '{"scripts": 3', []),
        ("composer ci", "composer.json", '{"scripts": {"ci": ["@a"], "a": "pest"}}', ["pest"]),
        ("deno task ci", "deno.json", '{"tasks": {"ci": "deno test -A"}}', ["deno test"]),
        ("rake ci", "Rakefile", "RSpec::Core::RakeTask.new(:spec)\ntask ci: :spec", ["rspec"]),
    ],
)
def test_the_commands_behind_a_name(pattern, name, text, wanted):
    assert behind(pattern, "/p", {f"/p/{name}": text}.get) == wanted
