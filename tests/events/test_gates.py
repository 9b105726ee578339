import json

import pytest

from support.world import IMPORT, ORDERS, VIOLATION, decision_card, fake_token, put


def test_every_write_tool_is_refused_and_again_when_resent(orders):
    put(orders.project / "a.js", "const a = 1;\n")
    notebook = {"notebook_path": orders.project / "n.ipynb", "new_source": "import mongoose"}
    answers = [
        orders.write("a.js", IMPORT, session_id="s"),
        orders.write("a.js", IMPORT, session_id="s"),
        orders.edit("a.js", "const a = 1;\n", IMPORT),
        orders.patch(f"*** Update File: a.js\n@@\n const a = 1;\n+{IMPORT}"),
        orders.tool("NotebookEdit", notebook),
        orders.tool("mcp__files__write_file", {"path": "a.js", "content": IMPORT}),
    ]
    assert [answer.json["hookSpecificOutput"]["permissionDecision"] for answer in answers] == [
        "deny"
    ] * 6


def test_a_refusal_explains_itself_and_is_logged_without_secrets(orders):
    refusal = orders.write(
        "src/a.js", f'\nmongoose.connect("{fake_token()}");\n', session_id="s"
    ).refusal
    for part in (
        "src/a.js:2",
        ORDERS[1],
        "against the rule orders-db",
        "Next: ",
    ):
        assert part in refusal
    (row,) = orders.gate_log()
    assert (
        row.items()
        >= {
            "kind": "write_block",
            "rule": "forbidden",
            "decision": "orders-db",
            "filename": "a.js",
            "session_id": "s",
            "host": "claude",
        }.items()
    )
    assert row["timestamp"].endswith("+00:00")
    assert (row["excerpt"], row["line"]) == ("mongoose", 2)


def test_only_added_text_is_judged(orders):
    put(orders.project / "a.js", f"{IMPORT}const a = 1;\n/*\n  later\n*/\n")
    passing = [
        orders.write("a.js", f"const a = 2;\n{IMPORT}"),
        orders.edit("a.js", "later", "mongoose.connect() was here"),
        orders.patch(f"*** Update File: a.js\n@@\n-{IMPORT} const a = 1;"),
        orders.patch(f"*** Update File: a.js\n*** Move to: b.js\n@@\n-{IMPORT}+  {IMPORT}"),
        orders.patch("*** Delete File: a.js"),
        orders.write(orders.vault / "note.md", f"```js\n{IMPORT}```\n"),
    ]
    assert [answer.raw for answer in passing] == [""] * 6


def test_a_use_deep_in_a_large_file(orders):
    assert "a.js:200001" in orders.write("a.js", "const a = 1;\n" * 200_000 + IMPORT).refusal


@pytest.mark.parametrize(
    ("path", "refused"),
    [
        ("services/orders/a.js", True),
        ("services/orders/legacy/a.js", False),
        ("services/users/a.js", False),
        ("x/db.ts", True),
    ],
)
def test_paths(world, path, refused):
    world.run(
        "decide",
        *ORDERS,
        "--path",
        "services/orders/**",
        "--path",
        "db.{js,ts}",
        "--except-path",
        "**/legacy/**",
    )
    assert bool(world.write(path, IMPORT).refusal) == refused


def test_warn_reminds_and_never_blocks(world):
    world.run("decide", *ORDERS, "--warn")
    answer = world.write("a.js", IMPORT)
    assert not answer.refusal and ORDERS[1] in answer.context
    assert world.stop(VIOLATION, session_id="s").raw == ""
    assert ORDERS[1] in world.prompt("ok", session_id="s").context
    assert [row["kind"] for row in world.gate_log()] == ["write_note", "stop_note"]


def test_a_shell_command_gets_context_and_is_never_refused(orders):
    for command in ("npm i mongoose", f"cat > a.js <<'EOF'\n{IMPORT}EOF"):
        answer = orders.shell(command)
        assert not answer.refusal and ORDERS[1] in answer.context
    assert orders.shell("grep -r mongoose .").raw == ""
    assert [row["kind"] for row in orders.gate_log()] == ["shell_note"] * 2


def test_a_reply_is_blocked_once(orders):
    assert orders.stop(VIOLATION, stop_hook_active=False).json["decision"] == "block"
    assert orders.stop(VIOLATION, stop_hook_active=True).raw == ""
    assert orders.stop(None).raw == ""


def test_an_unclear_mention_is_noted_and_recalled_with_the_next_prompt(orders):
    orders.prompt("orders database", session_id="s")
    assert orders.stop("Hmm, MongoDB.", session_id="s").raw == ""
    assert [row["kind"] for row in orders.gate_log()] == ["stop_note"]
    assert ORDERS[1] in orders.prompt("ok", session_id="s").context
    assert orders.prompt("ok", session_id="s").raw == ""


@pytest.mark.parametrize(
    ("prompt", "blocked"),
    [
        ("try MongoDB for this one", False),
        ("would MongoDB be faster?", False),
        ("don't use MongoDB", True),
        ("go on", True),
    ],
)
def test_what_the_owner_asked_for_is_exempt_for_that_turn(orders, prompt, blocked):
    orders.prompt(prompt, session_id="s")
    assert bool(orders.stop(VIOLATION, session_id="s").refusal) == blocked
    assert bool(orders.stop(VIOLATION, transcript_path=orders.said(prompt)).refusal) == blocked
    orders.prompt("next", session_id="s")
    assert orders.stop(VIOLATION, session_id="s").refusal


@pytest.mark.parametrize(("prompt", "blocked"), [("add ioredis", False), ("no ioredis", True)])
def test_asking_for_a_package_exempts_the_technology_that_covers_it(world, prompt, blocked):
    world.run("decide", "cache", "The cache is in memory.", "--forbid", "Redis")
    world.prompt(prompt, session_id="s")
    assert bool(world.stop("Run `npm install ioredis`.", session_id="s").refusal) == blocked


def test_a_scar_advises_once_a_session(world):
    world.run(
        "scar",
        "db-reset",
        "--incident",
        "Resetting wiped the seed data.",
        "--advice",
        "Dump it first.",
        "--tool",
        "^Bash$",
        "--input",
        r"make\s+reset-db",
    )
    answer = world.shell("make  reset-db", session_id="s")
    assert "Dump it first." in answer.context
    assert list(answer.json) == ["hookSpecificOutput"] and not answer.refusal
    assert (world.shell("make reset-db", session_id="s").raw, world.shell("make test").raw) == (
        "",
        "",
    )
    assert "Dump it first." in world.prompt("is the seed data safe when resetting?").context
    world.run("cards", "--strict")
    world.run("retire", "db-reset")
    assert world.shell("make reset-db").raw == ""


def test_gates_report(orders):
    for _ in range(3):
        orders.write("a.js", IMPORT, session_id="s")
    orders.stop(VIOLATION)
    with (orders.vault / "_GATE_LOG.jsonl").open("a") as log:
        log.write(
            json.dumps(
                {"timestamp": "2020-01-01T00:00:00+00:00", "kind": "deny", "decision": "old"}
            )
            + '\n{"timest'
        )
    orders.stop(VIOLATION)
    report = orders.json("gates", "--since", "7d")
    assert (report["by_kind"], report["bad_line_count"]) == (
        {"deny": 0, "stop_block": 2, "write_block": 3, "git_block": 0},
        1,
    )
    assert [(each["label"], each["count"]) for each in report["repeat_offenders"]] == [
        ("orders-db", 3)
    ]
    text = orders.run("gates", orders.vault, "--by", "day")
    assert "Suspected false positive" in text and VIOLATION in text and "2020-01-01" in text
    assert "Blocked: 5 times" in orders.run("why", "orders-db")
    assert "not a folder" in orders.run("gates", "nowhere", code=1)
    orders.run("gates", "--since", "lately", code=2)


def test_check_needs_no_install(bare):
    vault = put(bare.project / "vault/orders.md", decision_card()).parent
    put(bare.project / "old.js", IMPORT + "// padding\n" * 5)
    bare.git("add", ".")
    assert "old.js:1: mongoose" in bare.run("check", "--staged", "--vault", vault, code=1)
    bare.git("commit", "-m", "start")
    bare.git("mv", "old.js", "moved.js")
    bare.run("check", "--staged", "--vault", vault)
    put(bare.project / "新 file.js", "\n" + IMPORT)
    (violation,) = bare.json("check", "--diff", "HEAD", "--vault", vault, code=1)["violations"]
    assert (violation["file"], violation["line"]) == ("新 file.js", 2)
    bare.run("check", "moved.js", "--vault", vault, code=1)
    assert "names no commit" in bare.run("check", "--diff=--output=x", "--vault", vault, code=2)
    assert "BLOCK" in bare.run("check", "--reply", VIOLATION, "--vault", vault, code=1)
    assert "negated" in bare.run("check", "--reply", "I won't use MongoDB.", "--vault", vault)
    assert not (bare.home / ".epitype").exists()


def test_uncommenting_or_renaming_adds_a_use(orders):
    put(orders.project / "a.js", f"// {IMPORT}")
    assert orders.edit("a.js", "// import", "import").refusal
    assert orders.patch("*** Update File: a.js\n*** Move to: mongoose.config.js").refusal


def test_a_line_moved_to_another_file_or_an_existing_folder_adds_none(orders):
    put(orders.project / "mongodb/a.js", IMPORT + "one();\ntwo();\nthree();\n")
    assert orders.write("mongodb/b.js", "export const a = 1;\n").raw == ""
    assert (
        orders.patch(
            f"*** Update File: mongodb/a.js\n@@\n-{IMPORT}*** Add File: c.js\n+{IMPORT}"
        ).raw
        == ""
    )
    orders.git("add", ".")
    orders.git("commit", "-m", "start")
    put(orders.project / "mongodb/a.js", "one();\ntwo();\nthree();\n")
    put(orders.project / "c.js", IMPORT)
    orders.run("check")


@pytest.mark.parametrize(
    ("path", "text", "refused"),
    [
        ("a.js", 'toast("Please wait a moment");', False),
        (".claude/settings.json", '{"permissions": {"deny": ["Bash(yarn:*)"]}}', False),
        ("a.js", 'exec("yarn install");', True),
        ("a.py", 'TOKEN_BLACKLIST_URL = "redis://localhost:6379"', True),
        ("compose.yml", "services:\n  blocked-users:\n    image: redis:7", True),
    ],
)
def test_messages_and_ban_lists(world, path, text, refused):
    put(world.vault / "a.md", decision_card(forbidden="moment, yarn, redis"))
    assert bool(world.write(path, text + "\n").refusal) == refused


def test_a_vault_at_the_top_of_a_repository_leaves_code_gated(orders):
    orders.run("vaults", "--add", ".", "--project", ".")
    assert orders.write("a.js", IMPORT).refusal


def test_check_fails_on_a_broken_decision_and_works_before_the_first_commit(bare):
    path = put(bare.root / "vault/a.md", decision_card())
    bare.run("check", "--vault", path.parent)
    path.write_text(decision_card(forbidden="['mongoose(']"))
    assert "bad-pattern" in bare.run("check", "--vault", path.parent, code=1)
