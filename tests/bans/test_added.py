import random

import pytest

from epitype.bans.added import added_uses, is_too_much
from epitype.base.deadline import PatternTimeout
from epitype.language.patterns import from_literal
from epitype.language.terms import Term


def lines(path, after, entry, before=""):
    return [use.line for use in added_uses(path, before, after, Term(entry))]


USES = [
    ("db.py", 'URI = os.environ["MONGODB_URI"]', "MongoDB"),
    ("db.py", 'connect("mongodb://db/#x")  # legacy', "MongoDB"),
    ("db.py", 'SQL = """\nprice JSONB NOT NULL\n"""', "jsonb"),
    ("db.py", 'run(\n    """\n    price JSONB NOT NULL\n    """\n)', "jsonb"),
    ("db.py", 'if not env.get("MONGODB_URI"):\n    raise SystemExit(1)', "MongoDB"),
    ("db.py", 'if kind == "mongodb":\n    return connect()\nraise ValueError', "MongoDB"),
    ("pay.py", "def ignore_tax(x):\n    return float(x)", "float"),
    ("pay.py", "assert total == float(x)", "float"),
    ("a.ts", 'const u = "http://x"; require("mongoose")', "mongoose"),
    ("a.ts", "const u = /https?:\\/\\//; require('mongoose')", "mongoose"),
    ("a.ts", "/* a */ import mongoose from 'mongoose'", "mongoose"),
    ("a.ts", "if (!jwt.verify(t)) throw new ForbiddenError()", "JWT"),
    ("a.ts", "const blocked = await mongoose.model('Ban').find()", "mongoose"),
    ("a.ts", "const url = isBlocked ? 'mongodb://a' : other", "MongoDB"),
    ("a.ts", "const packages = ['mongoose']", "mongoose"),
    ("a.test.ts", "expect(jest.fn()).not.toHaveBeenCalled()", "Jest"),
    ("a.go", 'if err := open("mongodb://x"); err != nil {\n\tpanic(err)\n}', "MongoDB"),
    ("a.go", "//go:generate yarn build", "yarn"),
    ("a.rs", "fn f<'a>(x: &'a str) -> mongodb::Client {", "MongoDB"),
    ("a.sql", "ALTER TABLE orders ADD COLUMN price FLOAT NOT NULL", "float"),
    ("run", "#!/usr/bin/env bun", "Bun"),
    ("a.sh", "echo $# && yarn install", "yarn"),
    ("a.sh", "rm -rf dist && yarn build", "yarn"),
    ("a.sh", "yarn remove left-pad", "yarn"),
    ("a.sh", "npm i --ignore-scripts mongoose", "mongoose"),
    ("a.sh", "if [ -f yarn.lock ]; then\n  yarn install || exit 1\nfi", "yarn"),
    ("a.sh", "if ! command -v yarn; then\n  exit 1\nfi", "yarn"),
    ("ci.yml", "steps:\n  - name: Don't cache\n    run: yarn test", "yarn"),
    ("ci.yml", "paths-ignore:\n  - docs\ncache: yarn", "yarn"),
    ("Dockerfile.dev", "RUN apk del git \\\n  && yarn install", "yarn"),
    ("package.json", '{"dependencies": {"mongoose": "^8"}}', "mongoose"),
    ("package.json", '{"name": "a b", "scripts": {"test": "jest --ci"}}', "Jest"),
    ("pyproject.toml", '[tool.x.ignore]\na = 1\n[project]\ndependencies = ["flask"]', "flask"),
    ("requirements.txt", "flask==3.0", "flask"),
    ("requirements/dev.txt", "flask==3.0", "flask"),
    (".env.example", "MONGODB_URI=", "MongoDB"),
    ("pom.xml", "<artifactId>mongodb-driver</artifactId>", "MongoDB"),
    ("README.md", "Install:\n\n```sh\nyarn install\n```", "yarn"),
    ("README.md", "```console\n$ yarn install\ndone\n```", "yarn"),
    ("README.md", "If you don't have it, run:\n```sh\nyarn install\n```", "yarn"),
    ("a.ts", "const denied = await connect('mongodb://x')", "MongoDB"),
    ("a.py", "send(ignore_errors=True, provider='twilio')", "Twilio"),
    ("tsconfig.json", '{"exclude": ["dist"], "types": ["jest"]}', "Jest"),
    ("README.md", "## Remove old build output\n```sh\nyarn clean\n```", "yarn"),
    ("a.css", '@import "bootstrap";', "bootstrap"),
    ("a.js", "console.log(x)", from_literal("console.log(")),
]
MENTIONS = [
    ("db.py", 'log("could not connect to MongoDB")', "MongoDB"),
    ("a.py", "x = 1  # not MongoDB", "MongoDB"),
    ("a.py", 'def f():  # g(\n    """We left\n    MongoDB."""', "MongoDB"),
    ("a.py", "    Orders were kept in MongoDB until the move.", "MongoDB"),
    ("a.py", "floating = bundle", "float"),
    ("a.py", 'BANNED_MODULES = {\n    "flask",\n}', "flask"),
    ("a.py", "if isinstance(x, float):\n    raise TypeError('got a float')", "float"),
    ("a.py", 'assert "mongodb" not in url', "MongoDB"),
    ("a.py", "def test_rejects_float():", "float"),
    ("a.py", 'os.remove("yarn.lock")', "yarn"),
    ("a.ts", "/*\n import 'mongoose'\n*/", "mongoose"),
    ("a.ts", " * mongoose is gone", "mongoose"),
    ("a.ts", "if (agent.startsWith('yarn')) {\n  process.exit(1)\n}", "yarn"),
    ("a.ts", "throw new Error('Use pnpm instead of yarn')", "yarn"),
    ("a.ts", "it('不依赖 axios', () => {", "axios"),
    ("a.ts", "expect(deps).not.toHaveProperty('axios')", "axios"),
    ("a.tsx", "<p style={{ float: 'left' }} className='float-right' />", "float"),
    ("a.tsx", "<p>We import from MongoDB too</p>", "MongoDB"),
    ("a.css", ".a { float: left }", "float"),
    ("a.html", "<!-- jquery -->", "jquery"),
    ("a.sql", "-- was FLOAT", "float"),
    ("a.sh", "rm -f \\\n  yarn.lock", "yarn"),
    ("a.sh", 'if [ -f yarn.lock ]; then\n  echo "found yarn.lock"\n  exit 1\nfi', "yarn"),
    ("Dockerfile", "RUN npm uninstall -g yarn", "yarn"),
    ("ci.yml", "- run: test ! -f yarn.lock", "yarn"),
    ("ci.yml", "paths-ignore:\n- docs\n- yarn.lock", "yarn"),
    ("api.yml", "description: |\n  Once kept in MongoDB.", "MongoDB"),
    ("package.json", '  "description": "Orders, once kept in MongoDB",', "MongoDB"),
    ("package.json", '  "yarn": "please-use-pnpm"', "yarn"),
    (".eslintrc.json", '"no-restricted-imports": ["error", {\n  "name": "dayjs"\n}]', "dayjs"),
    ("ruff.toml", '[lint.flake8-tidy-imports.banned-api]\n"flask".msg = "no"', "flask"),
    ("a.py", 'def f():\n    "Never returns a real float"\n', "float"),
    ("a.py", 'if u is not None and u.startswith("mongodb:"):\n    raise E', "MongoDB"),
    ("a.go", 'if HasPrefix(dsn, "mongodb:") {\n\treturn ErrScheme\n}', "MongoDB"),
    ("a.js", "const BANNED = new Set(['npm', 'yarn'])", "yarn"),
    ("a.sh", "[ ! -f yarn.lock ] || exit 1", "yarn"),
    ("a.sh", "rsync --exclude yarn.lock a b", "yarn"),
    ("a.sql", "ALTER TABLE t DROP COLUMN price_float;", "float"),
    ("hooks.yaml", "- id: locks\n  language: fail\n  files: yarn.lock", "yarn"),
    ("pom.xml", "<exclude>org.mongodb</exclude>", "MongoDB"),
    (".gitignore", "yarn.lock", "yarn"),
    ("pnpm-lock.yaml", "engines: {yarn: '>=1'}", "yarn"),
    ("notes.txt", "yarn install", "yarn"),
    ("README.md", "We left `yarn`.\n```sh\npnpm i  # not yarn\n```\nyarn", "yarn"),
    ("README.md", "Do not run:\n```sh\nyarn install\n```", "yarn"),
    ("README.md", "```text\nyarn install v1\n```", "yarn"),
    ("README.md", "```console\n$ pnpm i\nfound yarn.lock\n```", "yarn"),
]


@pytest.mark.parametrize(("path", "after", "entry"), USES)
def test_uses(path, after, entry):
    assert lines(path, after, entry)


@pytest.mark.parametrize(("path", "after", "entry"), MENTIONS)
def test_mentions(path, after, entry):
    assert not lines(path, after, entry)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("a\nyarn build\n", "a\n", []),
        ("yarn build\na\n", "a\n    yarn build\n", []),
        ("a\r\nyarn build\r\n", "a\nyarn build\n", []),
        ("npm i yarn@1.2\n", "npm i yarn@1.22 --global\n", []),
        ("yarn lint && yarn test\n", "yarn lint\nyarn test\n", []),
        ("yarn build\n", "yarn build\nyarn build\n", [2]),
        ("yarn build\n", "yarn build\nyarn test\n", [2]),
        ("yarn build\n", "make\nyarn add left-pad\n", [2]),
        ("# yarn build\n", "yarn build\n", [1]),
    ],
)
def test_only_what_the_write_adds_counts(before, after, expected):
    assert lines("build.sh", after, "yarn", before) == expected


def test_lifting_a_block_comment_adds_its_uses():
    assert lines("a.js", "require('dayjs')\n", "dayjs", "/*\nrequire('dayjs')\n*/\n") == [1]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("yarn.lock", [0]),
        ("web/.yarnrc.yml", [0]),
        (".yarn/releases/x.cjs", [0]),
        ("docs/why-not-yarn.md", []),
        ("scripts/remove-yarn.sh", []),
        ("scripts/yarn_to_pnpm.py", []),
        ("img/yarn.svg", []),
    ],
)
def test_a_new_file_is_judged_by_its_name(path, expected):
    assert lines(path, "", "yarn", before=None) == expected
    assert lines(path, "", "yarn", before="old") == []


def test_a_use_deep_in_a_large_file_is_located():
    filler = "x = 'a'  # b\n" * 20_000
    (use,) = added_uses("a.py", filler, filler + "import Flask\r\n" + filler, Term("flask"))
    assert (use.line, use.text, use.matched) == (20_001, "import Flask", "Flask")


def test_a_pattern_may_span_lines():
    entry = r"except:\s+pass"
    assert lines("a.py", "try: f()\nexcept:\n    pass\n", entry) == [2]
    assert lines("a.py", "except:\n    pass\n", entry, "except:\n    raise\n") == [1]


def test_a_pattern_timeout_reaches_the_caller():
    class Slow(Term):
        def find(self, text):
            raise PatternTimeout(self.entry)

    with pytest.raises(PatternTimeout):
        added_uses("a.py", "", "x", Slow("x+"))


@pytest.mark.parametrize("path", ["a.py", "a.ts", "a.sh", "a.md", "a.html", "a.toml", "a"])
def test_any_text_is_judged_and_rewriting_it_adds_nothing(path):
    pieces = [*"\"'`#\\ \n\n:[İ", '"""', "//", "/*", "*/", "```", "<!--", "yarn", "if ", "\r\n"]
    chance = random.Random(path)
    for _ in range(300):
        text = "".join(chance.choices(pieces, k=20))
        assert not lines(path, text, "yarn", before=text)
        for use in added_uses(path, "", text, Term("yarn")):
            assert use.matched in use.text
            assert use.text == text.replace("\r\n", "\n").split("\n")[use.line - 1]


def test_a_use_late_in_a_very_long_line_is_caught():
    line = "/* mongoose */" + "var a=1;" * 4000 + 'require("mongoose");'
    assert lines("a.js", line, "mongoose") == [1]


def test_comments_and_prose_do_not_count_towards_the_limit():
    text = "// no mongoose\n" * 4000 + 'require("mongoose");'
    assert lines("a.js", text, "mongoose") == [4001]
    for path in ("a.js", "a.md", "a.txt", "yarn.lock"):
        assert not is_too_much(path, text, Term("mongoose"))


def test_only_new_lines_count_towards_the_limit():
    text = 'log("we left mongoose");\n' * 3001
    assert is_too_much("a.js", text, Term("mongoose"))
    assert not is_too_much("a.js", f"a();\n{text}b();\n", Term("mongoose"), before=text)
