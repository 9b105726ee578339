"""A technology covers its packages, wherever a ban is applied."""

import pytest

from epitype.adopt.suggest import suggest
from epitype.bans.added import added_uses
from epitype.bans.in_commands import shell_use
from epitype.checks.forbidden import CHECK
from epitype.language.terms import Term

COVERED = [
    ("Redis", "ioredis"),
    ("Redis", "aioredis"),
    ("Tailwind", "tailwindcss"),
    ("Tailwind CSS", "tailwindcss"),
    ("PostgreSQL", "pg"),
    ("Postgres", "psycopg2-binary"),
    ("MySQL", "mysql2"),
    ("MongoDB", "mongoose"),
    ("Redux", "@reduxjs/toolkit"),
    ("JWT", "jsonwebtoken"),
    ("Next.js", "next"),
    ("Vue.js", "vue"),
    ("moment", "moment-timezone"),
    ("express", "@types/express"),
    ("angular", "@angular/core"),
]
STRANGERS = [
    ("vite", "vitest"),
    ("react", "preact"),
    ("next", "next-tick"),
    ("mongoose", "mongodb"),
    ("PostgreSQL", "openpgp"),
    ("numpy", "num"),
    ("Chart.js", "chart"),
    ("urllib", "urllib3"),
]


def in_manifest(ban, package):
    return added_uses("package.json", "", f'"{package}": "^1.0.0"', Term(ban))


@pytest.mark.parametrize(("ban", "package"), COVERED)
def test_a_covered_package_counts_everywhere(ban, package):
    assert any(keyword in package for keyword in CHECK.keywords(ban))
    assert in_manifest(ban, package)
    assert added_uses("a.ts", "", f"import x from '{package}'", Term(ban))
    assert shell_use(f"npm install -D {package}", Term(ban))


@pytest.mark.parametrize(("ban", "package"), STRANGERS)
def test_a_package_with_a_like_name_is_not_covered(ban, package):
    assert not in_manifest(ban, package)
    assert not shell_use(f"npm install {package}", Term(ban))


def test_decide_says_what_a_ban_covers_and_the_hook_holds_to_it(world):
    said = world.run("decide", "store", "Use files.", "--forbid", "PostgreSQL")
    assert "also covers postgres, pg," in said
    assert world.write("db.py", "import asyncpg\n").refusal


def test_empty_brackets_match_only_an_empty_call_so_the_open_form_is_offered(world):
    said = world.run("decide", "colour", "Use styles.", "--forbid", "foregroundColor()")
    assert "forbid `foregroundColor(`" in said
    assert not world.write("a.swift", "label.foregroundColor(.red)\n").refusal
    assert suggest("Never use `foregroundColor()`.").labels("forbidden") == ["foregroundColor("]


def test_uv_pip_is_not_pip(world):
    world.run("decide", "installer", "Use uv.", "--forbid", "pip")
    assert not world.write("Dockerfile", "RUN uv pip install httpx\n").refusal
    assert not world.stop("Run `uv pip install httpx` next.").refusal
    assert world.write("Dockerfile", "RUN pip install httpx\n").refusal
    assert world.stop("Run `python -m pip install httpx` next.").refusal
