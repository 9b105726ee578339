import random

import pytest

from epitype.bans.in_commands import shell_use
from epitype.language.patterns import from_literal
from epitype.language.terms import Term
from epitype.shell.command_patterns import occurs_in


@pytest.mark.parametrize(
    ("command", "entry", "piece"),
    [
        ("yarn add x", "Yarn", "yarn add x"),
        ("cd a && sudo -u app yarn", "yarn", "sudo -u app yarn"),
        ("CI=1 timeout 60 ./bin/jest 2>&1 | tail", "jest", "CI=1 timeout 60 ./bin/jest 2>&1"),
        ("for d in a b; do (cd $d; yarn); done", "yarn", "yarn"),
        ('echo "$(yarn bin)"', "yarn", "yarn bin"),
        ("bash -lc 'cd a; yarn test'", "yarn", "yarn test"),
        ("docker exec web sh -c 'yarn test'", "yarn", "yarn test"),
        ("sh <<EOF\nyarn test\nEOF", "yarn", "yarn test"),
        ("npm rm a && npm i mongoose@8", "mongoose", "npm i mongoose@8"),
        ("cat > a.js <<'EOF'\nrequire('dayjs')\nEOF\nls", "dayjs", "cat > a.js <<'EOF'"),
        ("echo flask | tee -a requirements.txt", "flask", "tee -a requirements.txt"),
    ],
)
def test_the_piece_that_uses_the_option_is_returned(command, entry, piece):
    assert shell_use(command, Term(entry)) == piece


@pytest.mark.parametrize(
    ("command", "entry"),
    [
        ("npx jest", "jest"),
        ("python3.12 -m pip install 'flask>=3'", "flask"),
        ("docker run --rm -d mongodb/mongodb-community-server", "MongoDB"),
        ("MONGODB_URI=x node app.js", "MongoDB"),
        ("mongosh mongodb://localhost", "MongoDB"),
        ("echo 'MONGODB_URI=x' >> .env", "MongoDB"),
        ("python -c 'import flask'", "flask"),
        ("sed -i 's/pnpm/yarn/g' ci.yml", "yarn"),
        ("touch yarn.lock", "yarn"),
        ("git commit --no-verify", "--no-verify"),
        ("git push --force origin", from_literal("git push --force")),
    ],
)
def test_uses(command, entry):
    assert shell_use(command, Term(entry)) == command


@pytest.mark.parametrize(
    "command",
    [
        "grep -r yarn .",
        "rg 'yarn add' | head",
        "cat yarn.lock > /dev/null",
        "git rm yarn.lock; rm -rf .yarn",
        "mv yarn.lock yarn.lock.bak",
        "npm uninstall -g yarn",
        "pnpm why yarn",
        "which yarn || command -v yarn",
        "find . -name yarn.lock -exec rm {} +",
        'git commit -m "drop yarn; yarn is slow"',
        "git commit -m \"$(cat <<'EOF'\nDrop it (at last)\n\nyarn isn't used\nEOF\n)\"",
        "epitype decide pm --forbid yarn",
        "python3 -m epitype decide pm --forbid yarn",
        "echo yarn",
        "echo yarn.lock >> .gitignore",
        "cat > notes.md <<EOF\nyarn is gone\nEOF",
        "sed -i 's/yarn/pnpm/' ci.yml",
        "pnpm run migrate-from-yarn",
        "pnpm install # yarn",
        "yarnish",
    ],
)
def test_looking_removing_and_talking_are_not_uses(command):
    assert shell_use(command, Term("yarn")) is None


@pytest.mark.parametrize(
    ("command", "prefix", "expected"),
    [
        ("git push --force origin", "git push --force", True),
        ("cd a && FOO=1 /usr/bin/git  'push' -f", "git push -f", True),
        ("sudo rm -rf x", "rm -rf", True),
        ("sudo rm -rf x", "sudo", True),
        ("sh -c 'make distclean'", "make distclean", True),
        ("git push --force-with-lease", "git push --force", False),
        ("echo git push -f", "git push -f", False),
        ("git", "git push", False),
        ("git", "", False),
    ],
)
def test_a_pattern_is_the_leading_words_of_a_command(command, prefix, expected):
    assert occurs_in(prefix, command) is expected


def test_any_text_can_be_parsed():
    pieces = [*"\"'`#\\ \n;|&()<>", "$(", "<<", "yarn", " sh -c ", "eval ", "sed -i ", "tee "]
    chance = random.Random(0)
    for _ in range(2000):
        command = "".join(chance.choices(pieces, k=12))
        assert shell_use(command, Term("yarn")) != ""


@pytest.mark.parametrize("opener", ["(", "$(", '"$(', "eval ", "sudo "])
def test_deep_nesting_is_survived(opener):
    shell_use(opener * 3000 + "yarn", Term("yarn"))
