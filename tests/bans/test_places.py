"""Each kind of name counts in its own kinds of place."""

import pytest

from epitype.bans.added import added_uses
from epitype.bans.in_commands import shell_use
from epitype.language.patterns import from_literal
from epitype.language.terms import Term

USES = [
    # An ordinary word as a keyword or a bare call.
    ("any", "a.ts", "let x: any = 1"),
    ("any", "a.ts", "  value as any,"),
    ("any", "a.tsx", "const s = `${(row as any).id}`"),
    ("any", "a.vue", "<script>\nconst rows: Array<any> = []\n</script>"),
    ("any", "a.ts", "type Row = Pair<\n  string, // the key\n  any\n>"),
    ("any", "a.ts", "type Out<T> = T extends Row ? any : never"),
    ("any", "a.go", "func put(v any) {"),
    ("Any", "a.py", "def put(v: Any): ..."),
    ("var", "a.js", "for (var i in rows) {"),
    ("var", "a.cs", "var total = 0;"),
    ("float", "a.java", "private float price;"),
    ("float", "a.swift", "let price: Float"),
    ("unsafe", "a.rs", "let n = unsafe { *p };"),
    ("print", "a.py", "if x: print(x)"),
    ("print", "a.swift", 'print("x")'),
    ("puts", "a.rb", 'puts "x"'),
    ("panic", "a.rs", 'panic!("x")'),
    ("eval", "a.sh", 'eval "$line"'),
    ("Date", "a.ts", "const t = Date.now()"),
    # As a package.
    ("requests", "a.py", "import os, requests"),
    ("requests", "a.py", "from requests.auth import Basic"),
    ("requests", "a.py", "page = requests.get(url)"),
    ("requests", "setup.py", 'install_requires=["requests>=2"],'),
    ("requests", "pyproject.toml", 'dependencies = [\n  "requests[socks]",\n]'),
    ("requests", "pyproject.toml", 'requests = "^2.31"'),
    ("requests", "requirements.txt", "Requests >= 2"),
    ("requests", "Dockerfile", "RUN pip install --no-cache-dir \\\n  requests"),
    ("legacy", "a.py", "from app.legacy import x"),
    ("legacy", "a.py", "from .legacy import x"),
    ("legacy", "a.ts", "export { x } from '../legacy/x'"),
    ("legacy", "a.ts", "import x from '@/app/(shop)/[id]/legacy/x'"),
    ("requests", "a.py", "try: import requests"),
    ("moment", "a.html", '<script src="https://cdn.example.test/npm/moment@2"></script>'),
    ("legacy", "a.go", 'import (\n\t"fmt"\n\told "shop/legacy"\n)'),
    ("legacy", "a.rs", "use crate::legacy::Cart;"),
    ("legacy", "a.kt", "import shop.legacy.Cart"),
    ("legacy", "a.cs", "using Shop.Legacy;"),
    ("legacy", "a.php", "use App\\Legacy\\Cart;"),
    ("legacy", "a.rb", "require 'shop/legacy'"),
    ("moment", "a.js", "const day = moment().format()"),
    ("moment", "a.js", "const m = require('moment')"),
    ("next", "a.tsx", "import Link from 'next/link'"),
    ("next", "package.json", '"scripts": {"dev": "next dev"}'),
    ("black", "pyproject.toml", "[tool.black]"),
    ("black", "Makefile", "format:\n\tblack src"),
    ("black", "ci.yml", "- run: |\n    cd api\n    python -m black ."),
    ("black", "ci.yml", "script:\n  - uv run black --check ."),
    ("black", ".pre-commit-config.yaml", "- repo: https://example.test/psf/black"),
    ("black", "a.py", 'subprocess.run(["black", "."])'),
    ("stripe", "Gemfile", "gem 'stripe', '~> 10'"),
    ("stripe", "pom.xml", "<groupId>com.stripe</groupId>"),
    ("stripe", "build.gradle", "implementation 'com.stripe:stripe-java:24.0.0'"),
    ("echo", "go.mod", "require example.test/labstack/echo/v4 v4.1.0"),
    ("rocket", "Cargo.toml", 'rocket = { version = "0.5" }'),
    ("oracle", "a.py", 'URL = "oracle+thin://db"'),
    ("node", "Dockerfile", "FROM node:22"),
    ("next", "Dockerfile", 'CMD ["next", "start"]'),
    ("next", "Procfile", "web: next start"),
    ("moment", "a.html", '<script src="/vendor/moment.min.js"></script>'),
    # A call.
    ("eval(", "a.py", "x = eval(text)"),
    ("eval(", "a.js", "window.eval(text)"),
    ("unwrap(", "a.rs", "let n = read().unwrap();"),
    ("alert", "a.js", "window.alert(text)"),
    ("strcpy(", "a.cpp", 'auto s = R"x(a" /* )x";\nstrcpy(a, b); /* copy */'),
    ("eval(", "a.js", "if (a) return /[/*]/.test(s)\neval(s) /* run */"),
    (".expect(", "a.rs", 'read().expect("x");'),
    ("foregroundColor(", "a.swift", "  .foregroundColor(.red)"),
    ("console.log(", "a.ts", "console.log('all of these are now saved')"),
    ("now(", "a.sql", "select NOW()"),
    ("NOW(", "a.py", 'run("update t set at = NOW()")'),
    # A distinctive name, also as a member.
    ("unwrap", "a.rs", "read().unwrap()"),
    ("afterEach", "a.ts", "test.afterEach(close)"),
    ("DateFormatter", "a.swift", "let f = Foundation.DateFormatter()"),
    ("yarn", "a.js", "execSync('yarn build')"),
    ("MySQL", "a.py", '"ENGINE": "django.db.backends.mysql",'),
]
MENTIONS = [
    ("print", "a.js", "window.print()"),
    ("any", "a.tsx", "<p>{count} or any <b>other</b></p>"),
    ("any", "a.ts", "import { all, any } from 'ramda'\nif (any) go(any(odd, rows))"),
    ("any", "a.sql", "select 1 from t where id = any($1);"),
    ("unknown", "a.ts", "const unknown = []\nunknown.push(row)"),
    ("class", "a.vue", '<div id="a" class="b" :class="c"></div>'),
    ("eval(", "a.ts", "interface Rule {\n  eval(text: string): void;\n}"),
    ("eval(", "a.java", "public List<Row> eval(int depth) {"),
    ("debug", "a.ts", "logger.debug(row)"),
    ("npm", "ci.yml", "token: ${{ secrets.NPM_TOKEN }}"),
    ("npm", "package.json", '"pad": "npm:left-pad@1",\n"npm-run-all": "^4"'),
    ("pip", "dependabot.yml", "- package-ecosystem: pip"),
    ("any", "a.ts", "expect.any(String)"),
    ("any", "a.ts", "const mode = { any: 'any' }"),
    ("any", "a.ts", "const q = `select ${join ? `any left join b` : ''}`"),
    ("any", "a.tsx", "<p>\n  Pick any plan you like\n</p>"),
    ("any", "a.tsx", "<p>if any</p>"),
    ("any", "a.py", "ok: Any = any(rows)"),
    ("any", "a.java", "when(repo.find(any()))"),
    ("any", "a.json", '"match-any": "any"'),
    ("var", "a.vue", "<style>a { color: var(--ink) }</style>"),
    ("var", "Dockerfile", "VOLUME /var/data"),
    ("float", "a.py", 'run("ALTER TABLE t ADD price FLOAT")'),
    ("print", "a.py", "console.print(x)"),
    ("print", "a.py", "def print(self):"),
    ("print", "a.ts", "  print(page: Page) {"),
    ("print", "package.json", '"print": "npm run print"'),
    ("requests", "a.py", "pending_requests = []"),
    ("requests", "a.py", "def send(requests):\n    return requests.get(1)"),
    ("requests", "a.py", "requests.append(one)"),
    ("requests", "a.py", "from starlette.requests import Request"),
    ("requests", "a.php", "use App\\Http\\Requests\\Login;"),
    ("requests", "pod.yaml", "resources:\n  requests:\n    cpu: 1"),
    ("requests", "requirements.txt", "requests-mock==1.0"),
    ("legacy", "a.py", "from app.legacy_ids import legacy"),
    ("legacy", "a.sh", "npm install --legacy-peer-deps"),
    ("next", "a.js", "app.use((req, res, next) => next())"),
    ("next", "a.py", "first = next(rows)"),
    ("next", "a.ts", "import a from 'next-tick'\nconst next = new Set()\nnext.add(1)"),
    ("next", "package.json", '"react": "next",\n"keywords": ["next"]'),
    ("next", "ci.yml", "branches:\n  - next\nrun: npm publish --tag next"),
    ("black", "pyproject.toml", 'profile = "black"'),
    ("black", "theme.yml", "color: black"),
    ("black", "a.tsx", '<p className="text-black" />'),
    ("black", ".env", "COLOR=black"),
    ("black", "Makefile", "COLOR = black"),
    ("next", "a_test.go", 't.Run("next", func(t *testing.T) {'),
    ("bootstrap", "main.ts", "async function bootstrap() {}\nbootstrap()"),
    ("moment", "a.sh", 'echo "one moment"; echo moment'),
    ("express", "a.ts", "ship({ speed: 'express' })"),
    ("eval(", "a.py", "ast.literal_eval(x)"),
    ("eval(", "a.py", "model.eval()"),
    ("eval(", "a.py", "def eval(self):"),
    ("eval(", "a.py", "sample = 'eval(x)'"),
    ("eval", "a.py", "model.eval()\neval_steps = 1"),
    ("print(", "a.go", "fmt.Print(x)"),
    ("unwrap", "a.rs", "read().unwrap_or(0)"),
    ("foregroundColor()", "a.swift", "  .foregroundColor(.red)"),
    ("jest", "locales/pl.json", '"is": "jest"'),
    ("jest", "lang/pl/auth.php", "'is' => 'jest',"),
    ("jest", "a.ts", "import '@testing-library/jest-dom'"),
    ("isort", "pyproject.toml", "[tool.ruff.lint.isort]"),
    ("Redis", "a.ts", "const links = [['Redis', 'https://redis.example.test']]"),
    ("Redis", "ci.yml", "- name: Start Redis"),
    ("Redis", "tests/urls.json", '["redis://host"]'),
]


@pytest.mark.parametrize(("ban", "path", "text"), USES)
def test_uses(ban, path, text):
    assert added_uses(path, "", text, Term(from_literal(ban)))


@pytest.mark.parametrize(("ban", "path", "text"), MENTIONS)
def test_mentions(ban, path, text):
    assert not added_uses(path, "", text, Term(from_literal(ban)))


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        (r"\beval\(", "model.eval()"),
        ("(?:requests)", "pending_requests = []"),
        (r"\bfloat\b", "run('add price float')"),
        (r"(?i)lorem\s+ipsum", "title = 'Lorem ipsum is the text'"),
    ],
)
def test_a_hand_written_regex_keeps_its_meaning(entry, text):
    assert added_uses("a.py", "", text, Term(entry))


def test_a_call_as_released_versions_stored_it_is_still_a_call():
    assert not added_uses("a.py", "", "model.eval()", Term(r"(?i)(?<![A-Za-z0-9])eval\("))


@pytest.mark.parametrize(
    ("command", "is_use"),
    [
        ("black .", True),
        ("pip install -U 'black>=24'", True),
        ("uvx black@24 src", True),
        ("python3 -m black src", True),
        ("black-box --help", False),
        ("npm run black", False),
        ("pytest -m black", False),
        ("pip install black-mirror", False),
        ("BLACK_LIST=1 make black", False),
    ],
)
def test_an_ordinary_word_in_a_command_is_a_program_or_a_package(command, is_use):
    assert bool(shell_use(command, Term("black"))) is is_use


@pytest.mark.parametrize(
    ("path", "is_use"),
    [("next.config.js", True), ("src/next.js", False), ("next/a.js", False)],
)
def test_an_ordinary_word_names_only_its_tools_own_files(path, is_use):
    assert bool(added_uses(path, None, "", Term("next"))) is is_use
