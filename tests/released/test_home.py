"""A home that the release filled opens whole, through its old shims and with no reinstall."""

import json
import shlex
import shutil
import subprocess

import pytest

from released import archive
from released.observe import CORRECTION, DRAFT, GRANT
from support.world import HOOK_FILES, IMPORT, REPO, VIOLATION, posix_only, put, snapshot, tool_call

pytestmark = posix_only("the recorded home has sh shims and a crontab")

RULING = "Orders stay in PostgreSQL."
QUESTION = "Which orders database is it?"
AXIOS = 'import axios from "axios";\n'
FACT = "Billing runs on Heroku in the Dublin region."

# Stands in for Pi: loads the extension, and prints what comes of one turn.
PI = """
import extension from "./epitype.mjs";
const [cwd, prompt, content, text] = process.argv.slice(2);
const [on, tools, sent] = [{}, {}, []];
extension({
  on: (name, handler) => (on[name] = handler),
  registerTool: (tool) => (tools[tool.name] = tool),
  sendMessage: (message) => sent.push(message.content),
});
const ctx = { cwd, sessionManager: { getSessionId: () => "p1", getSessionFile: () => null } };
const recalled = on.before_agent_start({ prompt, systemPrompt: "" }, ctx).message.content;
const { reason } = on.tool_call({ toolName: "write", input: { path: "db.js", content } }, ctx);
on.turn_end({ message: { stopReason: "stop", content: [{ text }] } }, ctx);
const found = await tools.search_memory.execute("1", { query: prompt }, null, null, ctx);
console.log(JSON.stringify([recalled, reason, sent[0], found.content[0].text]));
"""


@pytest.fixture
def old(tmp_path):
    """Commands go through the release's launcher, as hooks go through its shim."""
    world = archive.unpack(tmp_path, REPO)
    world.program = [str(world.home / ".epitype" / "hooks" / "epitype")]
    yield world
    assert not (world.home / ".epitype" / "shim_outage.txt").exists()


def stored(world):
    """Every file but what is derived."""
    return {
        name: data
        for name, data in snapshot(world.home).items()
        if "/.epitype/" not in name
        and not name.startswith((".epitype/sessions/", ".epitype/repositories."))
    }


def failures(world):
    checks = world.json("doctor", code=None)["checks"]
    assert checks
    return [check["message"] for check in checks if check["level"] == "FAIL"]


def test_the_gates_refuse_in_claude_code_and_codex(old):
    assert RULING in old.write("db.js", IMPORT).refusal
    assert RULING in old.patch(f"*** Add File: db.js\n+{IMPORT.strip()}").refusal
    for host in HOOK_FILES:
        assert RULING in old.stop(VIOLATION, host=host).refusal
    assert old.write("db.js", 'import pg from "pg";\n').raw == ""
    assert old.json("gates")["total_blocked"] == 2 + 4


def test_each_rule_keeps_its_reach(old):
    assert "no-eval" in old.write("src/run.js", "eval(code);\n").refusal
    assert not old.write("src/repl/run.js", "eval(code);\n").refusal
    assert not old.write("scripts/run.js", "eval(code);\n").refusal
    assert "訂單一律直接刪除" in old.stop("我會把訂單改用軟刪除。").refusal
    warned = old.write("day.js", 'import moment from "moment";\n')
    assert "date-fns" in warned.context and not warned.refusal
    assert old.write("site.js", 'import "tailwind";\n').raw == ""  # retired
    assert "Push with a lease." in old.shell("git push origin main").context
    old.project = old.new_project("blog")
    assert "pnpm" in old.write("build.js", 'import bower from "bower";\n').refusal
    assert not old.write("db.js", IMPORT).refusal


def test_the_waiver_holds_for_its_paths_alone(old):
    assert not old.write("legacy/api.js", AXIOS).refusal
    assert "http-client" in old.write("src/api.js", AXIOS).refusal
    (waiver,) = old.json("why", "http-client")["waivers"]
    assert (waiver["granted_by"], waiver["paths"]) == ("owner-explicit", ["legacy/**"])


@pytest.mark.parametrize("host", HOOK_FILES)
def test_recall_gives_what_is_current_and_nothing_unverified(old, host):
    opening = old.start(host=host).context
    assert RULING in opening and "Runs a bookshop." in opening
    recalled = old.prompt(QUESTION, host=host).context
    assert RULING in recalled and "MySQL" not in opening + recalled
    assert "Canary deploys." in old.prompt("How do canary deploys go?", host=host).context
    assert FACT in old.prompt("Does billing run on Heroku?", host=host).context
    assert "vitest" not in old.prompt("Is it vitest or jest here?", host=host).context


def test_a_session_that_was_open_during_the_upgrade_goes_on(old):
    elsewhere = {"session_id": "s1", "cwd": old.root}
    assert RULING in old.stop(VIOLATION, **elsewhere).refusal  # it still knows its project
    assert "profile" not in old.prompt("Go on.", **elsewhere).context
    with (old.governance / "profile.md").open("a") as page:
        page.write("- [stated] Sells maps too.\n")
    assert "profile" in old.prompt("Go on.", **elsewhere).context  # and which pages it has seen
    assert old.hook("PreCompact", **elsewhere).raw == ""
    assert RULING in old.prompt(QUESTION, **elsewhere).context


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_the_old_pi_extension_recalls_refuses_and_offers_the_tools(old):
    shutil.copy(old.home / ".pi/agent/extensions/epitype.js", old.root / "epitype.mjs")
    command = [shutil.which("node"), put(old.root / "pi.mjs", PI), old.project]
    printed = subprocess.check_output(
        [*command, QUESTION, IMPORT, VIOLATION], cwd=old.project, env=old.env
    )
    assert [RULING in answer for answer in json.loads(printed)] == [True] * 4


def test_all_that_was_stored_is_there_and_reading_changes_none_of_it(old):
    before = stored(old)
    keys = {each["key"] for each in old.json("decisions")["decisions"]}
    assert keys == {"orders-db", "no-eval", "dates", "http-client", "deletes", "installs"}
    versions = old.json("why", "orders-db")["versions"]
    assert {each["ruling"]: len(each["blocks"]) for each in versions} == {
        RULING: 2,
        "Orders stay in MySQL.": 0,
    }
    log = old.json("gates")
    assert (log["total_blocked"], log["total_rows"], log["bad_line_count"]) == (2, 3, 0)
    assert {each["quote"] for each in old.json("review")} == {CORRECTION, GRANT, DRAFT}
    assert old.json("search", "query", "vitest")["count"] == 1
    facts = {each["fact"] for each in old.json("facts", "query")["facts"]}
    assert facts == {FACT, "linter needs Node"}
    history = old.json("facts", "why", "3")["entries"]
    assert ("Billing runs on Heroku.", FACT) in [
        (each["before_fact"], each["after_fact"]) for each in history
    ]
    pages = {each["path"] for each in old.call("memory_index")["pages"]}
    assert pages == {"/profile.md", "/topics/invoices.md"}
    assert "Mondays" in old.call("memory_recall", path="/topics/invoices.md")["content"]
    assert "git push --force" in old.run("native-rules")
    assert "2025-06-02" in old.run("doctor", "--dry-run")  # the last dream
    old.run("cards", "--strict")
    old.run("dream", "--dry-run")
    old.prompt(QUESTION)
    assert stored(old) == before
    old.start()  # it adds this version's spellings to the native rules
    changed = {name for name, _ in before.items() - stored(old).items()}
    assert changed == {".epitype/installed.json", ".claude/settings.json"}


def test_it_can_be_added_to(old):
    old.run("decide", "orders-db", "Orders move to SQLite.")
    assert len(old.json("why", "orders-db")["versions"]) == 3
    assert "SQLite" in old.write("db.js", IMPORT).refusal  # the ban carries over
    assert "SQLite" in old.prompt(QUESTION).context
    old.prompt(DRAFT)
    (draft,) = [each for each in old.json("review") if each["quote"] == DRAFT]  # not kept twice
    old.run("review", "--accept", draft["id"])
    assert DRAFT in old.prompt("Do we run the linter before committing?").context


def test_the_registered_servers_and_the_nightly_job_run(old):
    server = json.loads((old.home / ".claude.json").read_text())["mcpServers"]["epitype"]
    message = json.dumps({"jsonrpc": "2.0", **tool_call("search_memory", {"query": "orders"})})
    old.program = [server["command"]]
    assert RULING in old.run(*server["args"], stdin=message + "\n")
    state = old.governance / ".epitype" / "dream_state.json"
    last = json.loads(state.read_text())["completed_at"]
    job = old.crontab.read_text().splitlines()[-1].split(maxsplit=5)[5]
    subprocess.run(job, shell=True, cwd=old.home, env=old.env, check=True)
    assert json.loads(state.read_text())["completed_at"] > last


def test_doctor_finds_no_failure(old):
    assert failures(old) == []


def test_a_reinstall_leaves_codexs_trusted_hooks_as_they_were(old):
    hooks = old.home / HOOK_FILES["codex"]
    before = hooks.read_bytes(), old.crontab.read_text()
    old.run("install")
    assert (hooks.read_bytes(), old.crontab.read_text()) == before
    assert RULING in old.write("db.js", IMPORT).refusal


def test_uninstall_restores_the_hosts_files_and_keeps_the_vaults(old):
    def split(files):
        kept = {name for name in files if name.startswith((".claude/projects/", ".epitype-vault/"))}
        rest = {name for name in files if not name.startswith(".epitype/") and ".bak_" not in name}
        return {name: files[name] for name in kept}, {n: files[n].decode() for n in rest - kept}

    vaults, _ = split(stored(old))
    old.run("uninstall")
    assert split(stored(old)) == (vaults, archive.recorded("before_install"))
    assert not (old.home / ".epitype" / "hooks").exists()
    assert [path.name for path in old.project.iterdir()] == [".git"]
    assert old.crontab.read_text() == "0 1 * * * back-up-the-shop\n"


def test_doctor_only_suggests_a_reinstall_for_the_old_matcher_and_extension(old):
    warnings = "\n".join(
        line for line in old.run("doctor", code=None).split("\n") if "WARN" in line
    )
    assert "matcher" in warnings
    assert "epitype.js" in warnings


@pytest.mark.parametrize("step", ["--forbid time.sleep", r"--forbid-regex '\bsleep\('"])
def test_the_changelogs_steps_make_a_ban_on_sleep_refuse_the_member_again(inside, step):
    assert f"epitype decide KEY {step}" in (REPO / "docs/changelog.md").read_text("utf-8")
    inside.run("decide", "waits", "Never sleep.", "--forbid", "sleep")
    assert not inside.write("a.py", "time.sleep(1)\n").refusal
    inside.run("decide", "waits", *shlex.split(step))
    assert all(inside.write("a.py", code).refusal for code in ("time.sleep(1)\n", "sleep(1)\n"))
