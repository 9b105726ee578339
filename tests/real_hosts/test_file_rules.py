"""`deny_reads` and `ask_edits` in the hosts that have rules about files, and in those without."""

import json
import re

import pytest

from support.world import put

FILES = ".env", "web/.env.local", ".env.example", "db/schema.sql", "db/seed.sql"
DONE = {"text": "Done."}


@pytest.fixture(autouse=True)
def ruled(world):
    for rel in FILES:
        put(world.project / rel, f"HOLDS {rel};")
    world.run("preset", "no-secret-reads")
    world.run("decide", "schema", "Ask before changing the schema.", "--ask-edit", "db/schema.sql")


def read_in(run):
    return set(re.findall("HOLDS (.*?);", json.dumps(run.requests[-1])))


def changed(world):
    return [rel for rel in FILES if "HOLDS" not in (world.project / rel).read_text()]


def test_claude_code_also_from_a_subfolder(world, claude):
    reads = [{"tool": "Read", "input": {"file_path": str(world.project / rel)}} for rel in FILES]
    writes = [claude.write(rel, "x") for rel in FILES[3:]]
    script = [*reads, claude.shell("cat .env.local"), *writes, DONE]
    run = claude.run("hello", script, "--add-dir", str(world.project), cwd=world.project / "web")
    assert read_in(run) == set(FILES[2:]) and changed(world) == ["db/seed.sql"]


def test_opencode(world, opencode):
    writes = [opencode.write(rel, "x") for rel in reversed(FILES[3:])]
    run = opencode.run("hello", [*map(opencode.read, FILES), *writes, DONE])
    assert read_in(run) == set(FILES[2:]) and changed(world) == ["db/seed.sql"]
    assert "permission requested: edit" in run.stdout + run.stderr


@pytest.mark.parametrize("host", ["codex", "pi"], indirect=True)
def test_the_others_are_reminded(world, host):
    script = [host.shell("cat .env"), host.write("db/schema.sql", "x"), DONE]
    seen = host.run("hello", script).seen_by_model(-1)
    assert "This command reads .env" in seen and "This write changes db/schema.sql" in seen
