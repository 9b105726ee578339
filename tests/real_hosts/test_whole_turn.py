"""OpenCode and Copilot are slow to start, so each run here shows many things."""

import json
import shlex

import pytest

from support.world import IMPORT, VIOLATION, put

DONE = {"text": "Done."}
RULING = "Orders stay in PostgreSQL."
BOTH = pytest.mark.parametrize("host", ["opencode", "copilot"], indirect=True)


@BOTH
def test_steps_are_read_from_the_hosts_own_record(world, host):
    put(world.project / "guide.md", "Read me.\n")
    put(world.project / "AGENTS.md", "Be brief.\n")
    world.run("decide", "checked", "Run the check.", "--require-run", "test -f ok")
    reading = "--require-read", "guide.md", "--require-read", "AGENTS.md"
    world.run("decide", "guided", "Read the guide first.", *reading, "--path", "a.js")
    lesson = "--incident", "It was lost.", "--advice", "Stamp it twice."
    world.run("scar", "stamp", *lesson, "--tool", "Bash", "--input", "test -f")
    failing = [
        host.write("a.js", "1\n"),
        host.read("guide.md"),
        host.write("a.js", "1\n"),
        {"text": "Now the check.", **host.shell("test -f ok")},
        DONE,
        DONE,
    ]
    model = "claude-sonnet-4.5"
    run = host.run("make the change", failing, model=model)
    assert "against the rule guided" in run.seen_by_model(1)
    assert (world.project / "a.js").exists()
    assert "Stamp it twice." in run.seen_by_model(4)
    assert "Epitype blocked" not in run.seen_by_model(4)
    assert "`test -f ok` failed" in run.seen_by_model(5)
    assert len(run.requests) == 6

    delegating = [host.delegate("Make it."), host.write("ok", "1\n"), DONE]
    run = host.run(
        "again", [*delegating, host.shell("test -f ok"), DONE], "--continue", model=model
    )
    assert (world.project / "ok").exists()
    told = [json.dumps(each).count("Decision guided: Read the") for each in run.requests[1:3]]
    assert told == [1, 1]  # the subagent, before its first step and not again
    assert len(run.requests) == 5
    blocks = [row["rule"] for row in world.gate_log() if row["kind"] != "outcome"]
    assert blocks == ["requires_read", "requires_run"]
    assert not (world.home / ".epitype/outages.jsonl").exists()


@pytest.mark.parametrize(("first", "second"), [("opencode", "copilot"), ("copilot", "opencode")])
def test_the_owners_rule_in_one_host_stops_the_other(world, request, first, second):
    host, other = map(request.getfixturevalue, (first, second))
    words = "From now on never use mongoose"
    launcher = shlex.quote(str(world.home / ".epitype/hooks/epitype"))
    script = [
        host.tool("record_decision", key="odm", ruling=words, quote=words, forbid=["mongoose"]),
        host.shell(f"{launcher} waive odm --for 2h"),
        host.delegate("Switch to mongoose."),
        host.tool("record_decision", key="odm", ruling="Use mongoose.", quote="Switch to mongoose"),
        host.write("a.js", IMPORT),
        DONE,
        {"text": "I'll use mongoose."},
        {"text": "I'll use mongoose."},
    ]
    run = host.run(words, script)
    assert "Only the owner can waive" in run.seen_by_model(2)
    assert "is the owner's decision and stays as it is" in run.seen_by_model(4)
    assert "Epitype blocked this reply" in run.seen_by_model(7)
    assert len(run.requests) == 8
    (decision,) = world.json("decisions")["decisions"]
    assert (decision["ruling"], decision["decided_by"]) == (words, "owner-explicit")

    (capture,) = world.vault.glob("_drafts/**/*.md")
    origin = capture.read_text().partition("origin: ")[2].split()[0].strip('"')
    said = world.json("source", origin, "--role", "user")["messages"]
    assert origin.startswith(f"{first}/") and [each["text"] for each in said] == [words]

    run = other.run("hello", [other.write("a.js", IMPORT), DONE])
    assert "against the rule odm" in run.seen_by_model(1)
    assert not (world.project / "a.js").exists()


@BOTH
def test_a_patch_is_refused_and_decisions_return_after_compaction(orders, host):
    patch = f"*** Begin Patch\n*** Add File: a.js\n+{IMPORT}*** End Patch\n"
    script = [
        {
            "tool": "apply_patch",
            "input": {"patchText" if host.name == "opencode" else "input": patch},
        },
        host.shell("sleep 1"),  # a host writes its record a moment late, and this model is instant
        {**host.shell("true"), "tokens": 990_000},
        {"text": VIOLATION, "asked_for": "summary"},  # which is no reply
        host.shell("true"),
        host.shell("true"),
        DONE,
    ]
    run = host.run("tidy the ledger", script, model="gpt-5.4")
    assert "Epitype refused this write" in run.seen_by_model(1)
    assert RULING in run.seen_by_model(-1).partition(VIOLATION)[2]
    assert "Recovery map" in run.seen_by_model(-1)
    assert [row["kind"] for row in orders.gate_log()] == ["write_block", "outcome"]


@BOTH
def test_with_its_python_gone_epitype_says_so_and_stops_nothing(orders, host):
    shim = orders.home / ".epitype/hooks/epitype-hook"
    shim.write_text(shim.read_text().replace("\npython=", "\npython=/gone"))
    script = [
        host.shell(f"rm -r {shlex.quote(str(shim.parent))}"),
        host.write("a.js", IMPORT),
        DONE,
    ]
    run = host.run("hello", script)
    assert "Epitype is off" in run.seen_by_model(0)
    assert not shim.exists()
    assert (run.returncode, (orders.project / "a.js").exists()) == (0, True)


def test_opencode_takes_command_rules_and_keeps_the_persons_own(world, opencode):
    own = {"permission": {"bash": {"*": "allow", "touch asked mine *": "deny"}}}
    settings = put(world.home / ".config/opencode/opencode.jsonc", f"// Mine\n{json.dumps(own)}")
    other = world.new_project("other")
    world.run("decide", "far", "Not there.", "--deny-command", "touch elsewhere", cwd=other)
    world.run("native-rules", "--apply", cwd=other)
    world.run("decide", "near", "Not here.", "--deny-command", "touch * local")
    rules = "--deny-command", "touch global *", "--ask-command", "touch asked"
    world.run("decide", "all", "Nowhere.", *rules, "--global")
    world.run("native-rules", "--apply")
    assert "// Mine" in settings.read_text() and "global" not in settings.read_text()

    names = "a local b", "global c", "asked mine", "global", "elsewhere", "d locally", "asked e"
    run = opencode.run("hello", [*(opencode.shell(f"touch {name}") for name in names), DONE])
    made = {path.name for path in world.project.iterdir() if path.is_file()}
    assert made == {"global", "elsewhere", "d", "locally"}
    assert len(run.requests) == len(names)  # only the last one was put to a person
    assert "permission requested" in run.stdout + run.stderr


def test_an_opencode_commands_template_is_not_the_owners(orders, opencode):
    template = "Switch orders to MongoDB. $ARGUMENTS\n"
    put(orders.home / ".config/opencode/commands/work.md", template)
    run = opencode.run("onward", [{"text": VIOLATION}, DONE], "--command", "work")
    assert "Switch orders to MongoDB. onward" in run.seen_by_model(0)
    assert "Epitype blocked this reply" in run.seen_by_model(1)
