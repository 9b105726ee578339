import pytest

from epitype.shell import command_patterns, git_commands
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
        ("pytest", "grep -m 1 pytest pytest.ini", False),
        ("pytest", "pytest --version; uv run pytest --collect-only", False),
        ("python -m pytest", "python3 -m pytest", True),
        ("npm test", "npm run test:unit", False),
        ("make test", "make build", False),
        ("git push", "git stash push", False),
    ],
)
def test_a_required_command_may_be_spelled_in_many_ways(pattern, script, counts):
    found = (command_patterns.amounts_to(pattern, each) for each in simple_commands(script))
    assert any(found) is counts


@pytest.mark.parametrize(
    ("pattern", "script"),
    [
        ("git push --force", "git push -uf origin topic"),
        ("git push -f", "rtk git -P -c a=b push origin topic --force"),
        ("git push --force", "git push --mirror"),
        ("git push --force", "git push origin +topic"),
        ("git push origin main", "git -C dir push -u origin HEAD:refs/heads/main"),
        ("git push *:main", "git push origin HEAD:refs/heads/main"),
        ("git push * main", "B=main; git push origin $B"),
        ("git commit --no-verify", "git commit -nm x"),
        ("git commit -n", "git commit -m x -n"),
        ("git commit -m *WIP*", "git commit -am 'A WIP, multi-mode'"),
        ("git reset --hard", "git reset HEAD~1 --hard"),
        ("rm -rf", "rm -fr a"),
        ("rm -rf", "rm -r -f a"),
        ("rm -rf", "find . -exec rm -Rfv {} +"),
        ("yarn add", "corepack yarn --cwd web add x"),
        ("make deploy", "make -C web deploy"),
        ("python -m pytest", "uv run python -m pytest"),
        ("HUSKY=0", "CI=1 HUSKY=0 git commit"),
        ("while true", "while true; do sleep 1; done"),
        ("deploy prod --now", "deploy prod --quiet --now"),
        ("Remove-Item -Recurse", "pwsh -Command 'remove-item a -recurse'"),
    ],
)
def test_a_pattern_matches_the_ordinary_spellings(pattern, script):
    assert command_patterns.occurs_in(pattern, script)
    assert command_patterns.keyword(pattern) in script.lower()


@pytest.mark.parametrize(
    ("pattern", "script"),
    [
        ("git commit * --no-verify", "git commit -m --no-verify"),
        ("git commit *--no-verify*", "git commit -m 'Never use --no-verify'"),
        ("git commit -n", "git commit -mn; git commit -uno; git commit -- -n"),
        ("git push --force", "git push --force-with-lease; git push -o f"),
        ("git push * main", "git push origin main:topic"),
        ("git checkout -- *", "git checkout main"),
        ("git -c core.hooksPath=*", "git -c a=b commit"),
        ("rm -rf", "rm -r a; rm -f b; git rm -rf c"),
        ("python", "python3 a.py"),
        ("python -c", "python a.py -c x"),
        ("pip install", "uv pip install x"),
        ("yarn", "corepack disable yarn; command -v yarn"),
        ("deploy prod", "deploy --not prod"),
        ("deploy --env prod", "deploy --env dev"),
    ],
)
def test_a_pattern_matches_no_innocent_command(pattern, script):
    assert not command_patterns.occurs_in(pattern, script)


@pytest.mark.parametrize(
    ("pattern", "command"),
    [
        ("git  push * main", "git push origin HEAD:main"),
        ("git push *:release/*", "git push origin topic:release/1"),
        ("git -C web push", "git push origin topic"),
        ("git --no-pager push origin", "git push origin topic"),
        ('git push origin "main"', "git push origin main"),
        ("git push -d", "git push --delete origin topic"),
        ("SKIP=* git commit", "SKIP='a b' git commit"),
    ],
)
def test_the_quick_look_of_gits_hooks_misses_no_match(pattern, command):
    assert command_patterns.occurs_in(pattern, command) and git_commands.may_match(pattern, command)
