import os
import random
import subprocess

import pytest

from epitype.base import files, globs

NAMES = ["a", "b", "ab", "ba", "a.b", ".a", "B", "a1", "-", "]", "^"]
PIECES = [
    *("a", "b", "a", "b", ".a", "1", "*", "*", "?"),
    *("[ab]", "[^a]", "[!a]", "[a-b]", "[b-a]", "[^a-b]", "[a-]", "[]a]", "[^]]", "[a^]"),
    *("[[:digit:]]", "[[:upper:]a]", "[^[:alpha:]]", "[[:punct:]]"),
]


def random_glob(chance):
    def segment():
        if chance.random() < 0.2:
            return chance.choice(["**", "**", "***"])
        return "".join(chance.choices(PIECES, k=chance.randint(1, 2)))

    middle = "/".join(segment() for _ in range(chance.randint(1, 3)))
    return chance.choice(["", "", "/"]) + middle + chance.choice(["", "", "/"])


def test_a_glob_matches_the_files_that_git_would_ignore(tmp_path):
    chance = random.Random(1)
    cases = {}
    for number in range(600):
        glob = random_glob(chance)
        (tmp_path / str(number)).mkdir()
        (tmp_path / str(number) / ".gitignore").write_text(glob)
        for _ in range(30):
            rel = "/".join(chance.choices(NAMES, k=chance.randint(1, 4)))
            cases[f"{number}/{rel}"] = glob, rel

    def git(*arguments, stdin=""):
        command = ["git", "-c", "core.ignoreCase=false", "-c", f"core.excludesFile={os.devnull}"]
        done = subprocess.run(
            [*command, *arguments], cwd=tmp_path, input=stdin, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    git("init")
    ignored = set(git("check-ignore", "-z", "--stdin", stdin="\0".join(cases)).split("\0"))
    assert len(cases) / 10 < len(ignored) < len(cases) / 2
    assert not [
        (glob, rel)
        for path, (glob, rel) in cases.items()
        if globs.matches_any([glob], rel) != (path in ignored)
    ]


@pytest.mark.parametrize(
    ("glob", "rel", "matches"),
    [
        ("build/", "scripts/build", False),
        ("build/", "scripts/build/out.js", True),
        ("db/[^d]*.sql", "db/up.sql", True),
        ("db/[^d]*.sql", "db/down.sql", False),
        # A folder
        ("build/", "scripts/build/", True),
        ("build", "build/", True),
        ("gen/**", "gen/", True),
        ("gen/*.ts", "gen/", False),
        ("gen/a/", "gen/", False),
        # What git does not have
        ("*.{js,t{s,sx}}", "src/a.tsx", True),
        ("{build/,dist}", "build", False),
        ("app/[id]/*.ts", "app/[id]/page.ts", True),
        ("app/[[...slug]]/", "app/[[...slug]]/page.ts", True),
        ("src\\gen\\", "src/gen/a.ts", True),
        ("./gen", "gen/a.ts", True),
        ("./gen", "src/gen/a.ts", False),
        ("./", "a.ts", True),
    ],
)
def test_what_a_glob_matches(glob, rel, matches):
    assert globs.matches_any([glob], rel) == matches


@pytest.mark.parametrize("ignores_case", [True, False])
@pytest.mark.parametrize("glob", ["GEN/", "[F-H]en/*.TS", "[[:upper:]]en/"])
def test_letter_case_counts_as_it_does_on_the_disk(monkeypatch, glob, ignores_case):
    monkeypatch.setattr(files, "ignores_case", lambda _: ignores_case)
    assert globs.matches_any([glob], globs.within("checkout", "gen/a.ts")) == ignores_case


@pytest.mark.parametrize(
    ("glob", "exists"),
    [
        ("db/up.sql", True),
        ("/db/", True),
        ("db/up.sql/", False),
        ("db/[^d]*.sql", True),
        ("db/[^u]*.sql", False),
        ("db/{up,down}.sql", True),
        ("**/[id]/*.ts", True),
        ("**/*.md", False),
        ("missing/*", False),
    ],
)
def test_the_disk_is_searched_with_the_same_reading(tmp_path, glob, exists):
    for rel in ("db/up.sql", "app/[id]/page.ts"):
        (tmp_path / rel).parent.mkdir(parents=True)
        (tmp_path / rel).touch()
    assert globs.exists(glob, str(tmp_path)) == exists
