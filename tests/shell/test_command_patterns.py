import pytest

from epitype.shell import command_patterns
from epitype.shell.commands import simple_commands


@pytest.mark.parametrize(
    ("pattern", "script", "counts"),
    [
        ("pnpm test", "pnpm --filter web run test", True),
        ("npm run lint", "npm --prefix web run lint -- --fix", True),
        ("make test", "make -j4 lint test", True),
        ("cargo clippy -- -D warnings", "cargo +stable clippy --all -- -D warnings", True),
        ("./gradlew test", "../gradlew :app:test", True),
        ("pytest", "uv run --extra dev pytest -q", True),
        ("pytest", "python3.12 -m pytest", True),
        ("pytest", "docker compose exec web pytest", True),
        ("tsc --noEmit", "pnpm tsc -p web --noEmit", True),
        ("vendor/bin/pint", "php vendor/bin/pint", True),
        ("pytest", "python -m pip install pytest", False),
        ("jest", "pnpm add -D jest", False),
        ("pytest", "which pytest; grep -r pytest .", False),
        ("npm test", "npm run test:unit", False),
        ("make test", "make build", False),
        ("git push", "git stash push", False),
    ],
)
def test_a_required_command_may_be_spelled_in_many_ways(pattern, script, counts):
    found = (command_patterns.amounts_to(pattern, each) for each in simple_commands(script))
    assert any(found) is counts
