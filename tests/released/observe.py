"""What a checkout offers, seen from outside. The recorder and the tests look in the same way."""

import json
import os
import shlex
import subprocess
import sys
import tomllib

from released import archive
from support.world import HOOK_FILES, card, decision_card, episode, put, snapshot, tool_call

# With an unknown flag at its end, a command line is parsed whole and never run. If that flag is
# the only complaint, the rest was accepted and nothing else is required.
_PARSE = """
import contextlib, io, sys
sys.path.insert(0, sys.argv[1])
from epitype.cli.main import graft, main

for line in sys.stdin:
    sys.argv = [*line.split(), "--no-such-flag"]
    with contextlib.redirect_stderr(io.StringIO()) as complaint:
        try:
            code = graft() if sys.argv[0] == "epitype-graft" else main()
        except SystemExit as stop:
            code = stop.code
    if code != 2 or "unrecognized arguments: --no-such-flag\\n" not in complaint.getvalue():
        print(line.strip(), "->", code, complaint.getvalue().splitlines()[-1:])
"""

CORRECTION = "No, use vitest, not jest."
GRANT = "I authorize you to restart staging."
DRAFT = "From now on always run the linter before committing."
PAGE = "---\nname: tax\ndescription: Tax rules.\n---\n- [stated] Prices include tax.\n"
PROPOSAL = {
    "key": "money",
    "ruling": "Money is never a float.",
    "source_file": "docs/money.md",
    "source_text": "Amounts are whole cents, so floats have no place in billing.",
    "forbid": ["parseFloat"],
    "paths": ["billing/**"],
    "must_stop": ["write billing/a.js: parseFloat(x)"],
    "must_pass": ["write charts/a.js: parseFloat(x)"],
}
TOOL_CALLS = [
    ("search_memory", {"query": "orders database"}),
    ("record_decision", {"key": "queue", "ruling": "Jobs go through SQS.", "forbid": ["Kafka"]}),
    ("waive_decision", {"key": "queue"}),
    ("write_episode", episode("warehouse", "located_in", "Leeds")),
    ("query_memory", {"scope": "shared", "query": "billing"}),
    ("get_audit_log", {"scope": "shared"}),
    ("pending_ingest", {}),
    ("memory_index", {"include_preview": True}),
    ("memory_inscribe", {"path": "/topics/tax.md", "content": PAGE, "if_version": "new"}),
    ("memory_recall", {"path": "/topics/tax.md"}),
    ("memory_revise", {"path": "/topics/tax.md", "old_str": "include", "new_str": "exclude"}),
    ("memory_extend", {"path": "/topics/tax.md", "content": "- [stated] Books are exempt.\n"}),
    ("memory_forget", {"path": "/topics/tax.md"}),
]
SECOND_TOOL_CALLS = [
    ("search_memory", {"query": "orders database"}),
    ("record_decision", {"key": "queue", "ruling": "Jobs go through SQS.", "forbid": ["Kafka"]}),
    ("propose_rules", {"rules": [PROPOSAL]}),
    ("list_rules", {}),
    ("retire_rule", {"key": "queue"}),
]


def python(world, script, stdin=""):
    """Run a script that is given the checkout's source folder."""
    return subprocess.run(
        [sys.executable, "-c", script, str(world.checkout / "src")],
        input=stdin,
        cwd=world.project,
        env=world.env,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


def rejected(world, commands):
    """Those command lines that do not parse, each with the complaint."""
    lines = [f"{start} {rest}" for start, rests in commands.items() for rest in ("", *rests)]
    return python(world, _PARSE, "\n".join(lines)).splitlines()


def keys_of(value, path=""):
    """Each key as `path.to[].key:type`. A null has no type, so it may gain one."""
    found = {path}
    if isinstance(value, dict):
        found.update(*(keys_of(item, f"{path}.{key}") for key, item in value.items()))
    elif isinstance(value, list):
        found.update(*(keys_of(item, f"{path}[]") for item in value))
    elif value is not None:
        found.add(f"{path}:{ {str: 'text', bool: 'bool'}.get(type(value), 'number') }")
    return found


def _give_commands_something_to_find(world):
    put(world.project / "db.js", 'import mongoose from "mongoose";\nimport moment from "moment";\n')
    put(world.project / "clean.js", "export const total = 1;\n")
    world.git("commit", "--allow-empty", "-m", "Start")
    world.git("add", "db.js")
    capture = {"provenance": "auto-captured", "verified": "false", "project": world.project}
    for name, text in {
        "one.md": decision_card(),
        "rival.md": decision_card(name="rival"),
        "malformed.md": decision_card(name="other", decision_key="other", status="perhaps"),
        "undated.md": card("Seen on 2025-01-06.", name="undated", description="A note."),
        "rulings/chat.md": card("What time is it?", name="chat", description="Chat.", **capture),
    }.items():
        put(world.project / "untidy" / name, text)


def outcomes(world, lines):
    """The exit code and JSON keys of each command line, run in turn in the released home."""
    _give_commands_something_to_find(world)
    waiting = {row["quote"]: row["id"] for row in world.json("review")}
    values = {
        "{{vault}}": str(world.vault),
        "{{draft}}": waiting[DRAFT],
        "{{correction}}": waiting[CORRECTION],
        **archive.places(world),
    }
    lock = world.governance / ".epitype" / "dream.lock"
    found = {}
    for line in lines:
        if line.endswith("# while one is running"):
            put(lock, f"token\npid={os.getpid()}\n")
        done = subprocess.run(
            [*world.program, *(archive.fill(word, values) for word in shlex.split(line, True))],
            cwd=world.project,
            env=world.env,
            input="",
            capture_output=True,
            text=True,
        )
        lock.unlink(missing_ok=True)
        printed = archive.blank(done.stdout, archive.places(world))
        keys = keys_of(json.loads(printed)) if done.stdout.startswith(("{", "[")) else set()
        found[line] = done.returncode, keys
    return found


def tools(world, release):
    """Each MCP tool's schema, without its prose, and the keys of its result."""

    def bare(schema):
        kept = {key: value for key, value in schema.items() if key != "description"}
        if "properties" in kept:
            kept["properties"] = {name: bare(each) for name, each in kept["properties"].items()}
        return {**kept, "items": bare(kept["items"])} if "items" in kept else kept

    (listing,) = world.mcp({"id": 1, "method": "tools/list"})
    schemas = {tool["name"]: bare(tool["inputSchema"]) for tool in listing["result"]["tools"]}
    results, version = {}, None
    for name, arguments in TOOL_CALLS if release == archive.FIRST else SECOND_TOOL_CALLS:
        if "if_version" in schemas[name]["properties"]:
            arguments = {"if_version": version, **arguments}
        (reply,) = world.mcp(tool_call(name, arguments))
        result = json.loads(reply["result"]["content"][0]["text"])
        assert "error" not in result and not reply["result"].get("isError"), (name, result)
        results[name], version = keys_of(result), result.get("version")
    return schemas, results


def registered(world):
    """What a fresh install gives the hosts."""
    world.install()

    def read(name):
        return archive.blank((world.home / name).read_bytes().decode(), archive.places(world))

    return {
        "files": sorted(name for name in snapshot(world.home) if "-vault/" not in name),
        "claude hooks": json.loads(read(HOOK_FILES["claude"]))["hooks"],
        "claude server": json.loads(read(".claude.json"))["mcpServers"]["epitype"],
        "codex hooks": read(HOOK_FILES["codex"]),
        "codex server": tomllib.loads(read(".codex/config.toml"))["mcp_servers"]["epitype"],
    }
