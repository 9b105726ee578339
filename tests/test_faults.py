"""In each, no card is lost, the host carries on, and doctor names what happened."""

import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support.kill import at_each_write
from support.world import IMPORT, ORDERS, REPO, VIOLATION, World, card, decision_card, put, snapshot

KILN = card(description="The kiln cools overnight.")


def foreign(index):
    index.unlink()
    with closing(sqlite3.connect(index)) as connection:
        connection.execute("CREATE TABLE cards (other)")


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda index: index.write_bytes(b"garbage" * 999), "index-corrupt"),
        (lambda index: index.write_bytes(index.read_bytes()[:6000]), "index-corrupt"),
        (
            lambda index: index.write_bytes(
                index.read_bytes()[:4096].ljust(index.stat().st_size, b"\xff")
            ),
            "index-corrupt",
        ),
        (lambda index: index.write_bytes(b""), "index-corrupt"),
        (foreign, "index-foreign"),
    ],
)
def test_a_damaged_index_heals_by_itself(orders, damage, code):
    put(orders.vault / "kiln.md", KILN)
    damage(orders.vault / ".epitype/memory_fts.sqlite3")
    assert orders.write("a.js", IMPORT).refusal
    assert f"FAIL {code}" in orders.run("doctor", code=1)
    assert "kiln.md" in orders.prompt("kiln cools").context
    assert f"WARN {code}" in orders.run("doctor")


def test_a_locked_index(orders):
    with closing(
        sqlite3.connect(orders.vault / ".epitype/memory_fts.sqlite3", isolation_level=None)
    ) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert ORDERS[1] in orders.prompt("orders database?").context
        assert orders.stop(VIOLATION).refusal
    assert "lock-contention" in orders.run("doctor", code=1)


def test_all_derived_state_can_be_damaged_or_deleted(orders):
    orders.prompt("orders database", session_id="s")
    for path in [
        *(orders.vault / ".epitype").iterdir(),
        *(orders.home / ".epitype/sessions").iterdir(),
    ]:
        path.write_text('{"version": 1, "rules": 7, "shown": []}\n[')
    assert orders.stop(VIOLATION, session_id="s").refusal
    shutil.rmtree(orders.vault / ".epitype")
    assert orders.stop(VIOLATION).refusal


def mounted(script):
    """A command prefix that first changes mounts, in a namespace of its own."""
    prefix = ["unshare", "-rm", "sh", "-c", f'{script} && exec "$@"', "sh"]
    if (
        not shutil.which("unshare")
        or subprocess.run([*prefix, "true"], capture_output=True).returncode
    ):
        pytest.skip("needs a mount namespace")
    return prefix


def test_a_read_only_vault(world):
    put(world.vault / "orders.md", decision_card())
    put(world.vault / "kiln.md", KILN)
    wrapper = mounted(
        f"mount --bind {world.vault} {world.vault} && mount -o remount,bind,ro {world.vault}"
    )
    assert world.write("a.js", IMPORT, wrapper=wrapper).refusal
    assert (
        "kiln.md"
        in world.prompt("No, the kiln cools by day, not overnight.", wrapper=wrapper).context
    )
    assert world.json("gates")["total_blocked"] == 1
    world.program = [*wrapper, *world.program]
    assert "Read-only" in world.run("decide", "k", "Ruling.", code=1)
    report = world.run("doctor", code=1)
    assert "read-only-vault" in report and "unwritable-vault" in report


def test_a_full_disk(world):
    cards = put(world.root / "cards/orders.md", decision_card()).parent
    world.vault.mkdir(parents=True)
    wrapper = mounted(
        f"mount -t tmpfs -o size=4k none {world.vault} && cp {cards}/orders.md {world.vault}"
    )
    assert world.write("a.js", IMPORT, wrapper=wrapper).refusal
    assert (
        ORDERS[1]
        in world.prompt("No, the orders database is small, not big.", wrapper=wrapper).context
    )
    world.program = [*wrapper, *world.program]
    assert "No space left" in world.run("decide", "orders-db", "Ruling.", code=1)
    report = world.run("doctor", code=1)
    assert "disk-full" in report and "No space left" in report


def test_a_vault_that_vanishes(orders):
    orders.vault.rename(orders.root / "away")
    assert [
        orders.start().raw,
        orders.prompt("orders database").raw,
        orders.stop(VIOLATION).raw,
    ] == [""] * 3
    assert not orders.vault.exists()
    assert f"{orders.vault} is missing" in orders.run("doctor", code=1)
    orders.run("vaults", "--resync")
    orders.run("doctor")


def test_twenty_hooks_at_once(world):
    put(world.vault / "orders.md", decision_card())
    with ThreadPoolExecutor(20) as pool:
        answers = list(
            pool.map(lambda n: world.write(f"{n}.js", IMPORT, session_id="s"), range(20))
        )
        recalls = list(
            pool.map(lambda _: world.prompt("No, the orders database stays, not goes."), range(20))
        )
    assert all(answer.refusal for answer in answers)
    assert all(ORDERS[1] in answer.context for answer in recalls)
    assert sorted(row["filename"] for row in world.gate_log()) == sorted(
        f"{n}.js" for n in range(20)
    )
    assert len(world.json("review")) == 1


@pytest.mark.parametrize(
    "stdin", [b"", b"\xff\xfe garbage", b"[]", b"[" * 200_000, b'{"a":' * 200_000], ids=range(5)
)
def test_bad_stdin(orders, stdin):
    for event in ("SessionStart", "UserPromptSubmit", "PreToolUse", "PreCompact", "Stop"):
        assert orders.hook(event, stdin=stdin).raw == ""
    assert "bad-input: Recorded outage, 5 times" in orders.run("doctor")


def test_fields_of_the_wrong_type(orders):
    payload = dict.fromkeys(
        ["session_id", "prompt", "tool_name", "tool_input", "session_crons", "transcript_path"], 7
    )
    for event in ("UserPromptSubmit", "PreToolUse", "PreCompact", "Stop"):
        assert orders.hook(event, **payload).raw == ""
    assert orders.prompt("orders database", session_id="../../escape").context
    assert not list(orders.root.rglob("*escape*"))
    assert not (orders.home / ".epitype/outages.jsonl").exists()


def test_a_five_megabyte_prompt(orders):
    assert (
        ORDERS[1]
        in orders.prompt("log line\n" * 600_000 + "is the orders database to blame?").context
    )


def test_a_catastrophic_regex_is_disabled_and_the_other_rules_apply(orders):
    orders.run("decide", "a-slow", "No runs.", "--forbid-regex", "(a+)+$")
    assert "mongoose" in orders.write("a.js", "a" * 60 + "!\n" + IMPORT).refusal
    assert orders.stop("a" * 60 + "! " + VIOLATION).refusal
    assert "`(a+)+$`" in orders.run("doctor", code=1)


def test_our_deadline_ends_a_stuck_hook(orders):
    with subprocess.Popen(
        orders.registered("Stop"), shell=True, env=orders.env, stdin=subprocess.PIPE
    ) as hook:
        assert hook.wait(60) == 0  # stdin never closes
    assert "FAIL deadline" in orders.run("doctor", code=1)


def test_a_symlink_loop_and_a_binary_card(orders):
    (orders.vault / "loop").symlink_to(orders.vault)
    (orders.vault / "self.md").symlink_to("self.md")
    put(orders.vault / "image.md", bytes(range(256)) * 50)
    assert orders.prompt("orders stay where?").context.count("Card: ") == 1
    report = orders.run("doctor")
    assert "binary-file" in report and "symlink-skipped" in report


def test_a_kill_at_each_write_of_install_and_uninstall(tmp_path):
    original = '{"theme": "dark"}'

    def fresh(number, installed):
        world = World(tmp_path / f"{installed}{number}")
        put(world.home / ".claude/settings.json", original)
        return (installed and world.install(), world)[1]

    for installed, command in ((False, ["install", "--dream", "off"]), (True, ["uninstall"])):
        for world in at_each_write(
            lambda number, installed=installed: fresh(number, installed), *command
        ):
            settings = world.home / ".claude/settings.json"
            if "hooks" in json.loads(settings.read_text()):
                assert world.stop("Done.").raw == ""
            world.run("uninstall")
            assert settings.read_text() == original
            assert not (world.home / ".codex/hooks.json").exists()


def test_a_kill_at_each_write_of_decide(tmp_path):
    def fresh(number):
        world = World(tmp_path / str(number))
        put(world.vault / "old.md", decision_card())
        return world

    rulings = set()
    for world in at_each_write(fresh, "decide", "orders-db", "Orders use SQLite."):
        (current,) = world.json("decisions")["decisions"]
        rulings.add(current["ruling"])
        assert ORDERS[1] in (world.vault / "old.md").read_text()
    assert rulings == {ORDERS[1], "Orders use SQLite."}


def test_a_kill_at_each_write_of_review(tmp_path):
    def fresh(number):
        world = World(tmp_path / str(number))
        draft = card(
            "Use pnpm, not yarn.",
            name="d",
            description="d",
            captured_at="2026-01-05",
            session_id="s",
            verified="false",
        )
        put(world.vault / "_drafts/captured_pending/20260105/draft.md", draft)
        return world

    for world in at_each_write(fresh, "review", "--accept", "draft", "--decision"):
        (kept,) = world.vault.rglob("draft.md")
        assert "Use pnpm, not yarn." in kept.read_text()
        assert len(world.json("review")) == ("verified: false" in kept.read_text())
        world.run("cards", "--strict")


SLOW_IMPORTS = {
    "re",
    "json",
    "typing",
    "dataclasses",
    "pathlib",
    "argparse",
    "subprocess",
    "logging",
    "enum",
    "hashlib",
    "datetime",
}


@pytest.mark.parametrize(
    ("event", "fields", "also"),
    [
        ("prompt", {"prompt": "how long does the kiln cool, and the orders database?"}, set()),
        ("session-start", {}, {"_sqlite3"}),
        (
            "pre-tool-use",
            {"tool_name": "Bash", "tool_input": {"command": "ls"}},
            {"_sqlite3", "epitype.code"},
        ),
        (
            "pre-tool-use",
            {"tool_name": "Write", "tool_input": {"file_path": "a.js", "content": IMPORT}},
            {"_sqlite3"},
        ),
        ("stop", {"last_assistant_message": "Done."}, {"_sqlite3", "epitype.language.stance"}),
    ],
)
def test_a_hook_imports_only_what_it_needs(orders, event, fields, also):
    put(orders.vault / "kiln.md", KILN)
    program = (
        f"import sys; sys.path.append({str(REPO / 'src')!r}); "
        "from epitype.hook import main; main(sys.argv[1:])"
    )
    command = [
        sys.executable,
        "-I",
        "-S",
        "-X",
        "importtime",
        "-c",
        program,
        orders.home,
        event,
        "claude",
    ]
    for _ in range(2):  # the first run reads the new cards
        done = subprocess.run(
            command,
            input=json.dumps({"cwd": str(orders.project), **fields}),
            env=orders.env,
            capture_output=True,
            text=True,
        )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "epitype.events.dispatch" in imported
    assert imported & (SLOW_IMPORTS | also) == set()


def test_a_hook_writes_only_derived_state(orders):
    def cards():
        return {
            name: data
            for name, data in snapshot(orders.vault).items()
            if not name.startswith(".epitype")
        }

    put(orders.vault / "MEMORY.md", "- mine\n")
    before = cards()
    (
        orders.start(),
        orders.prompt("orders database?"),
        orders.hook("PreCompact"),
        orders.stop("Done."),
    )
    assert cards() == before
    assert (orders.vault / ".epitype/.gitignore").read_text() == "*\n"
