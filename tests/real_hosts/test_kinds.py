"""Every kind of rule in each real host. test_native_rules.py has the commands that hosts stop."""

import json
import re

import pytest

from support.session import commit_all
from support.world import card, decision_card, put

RULES = {
    "text": {"forbidden_text": ["@ts-ignore"]},
    "reply": {"forbidden_in_replies": ["great question"]},
    "commit": {"forbidden_in_commits": ["Co-Authored-By"]},
    "protected": {"protected": ["gen/**"]},
    "shell": {"protected": ["*.lock"]},
    "run": {"requires_run": ["./check"], "paths": ["src/**"]},
    "when": {"requires_run": ["./audit"], "when_command": ["./release"]},
    "change": {"requires_change": ["tests/**"], "paths": ["src/**"]},
    "new": {"forbidden_new_files": ["*.md"]},
    "removal": {"forbidden_removals": ["def test_"]},
    "header": {"requires_text": ["SPDX"], "paths": ["lib/**"]},
    "ticket": {"requires_in_commits": ["PAY-"]},
    "twin": {"requires_change": ["docs/{name}.txt"], "paths": ["src/**"]},
    "read": {"requires_read": ["guide.md"], "paths": ["db/**"]},
}
COMMIT = "git commit -q --allow-empty -m Change"


@pytest.fixture(autouse=True)
def ruled(world):
    for key, fields in RULES.items():
        lists = {name: json.dumps(entries) for name, entries in fields.items()}
        text = decision_card(name=key, decision_key=key, aliases=None, forbidden=None, **lists)
        put(world.vault / f"{key}.md", text)
    for name in ("check", "audit", "release"):
        put(world.project / name, '#!/bin/sh\n[ "$1" != broken ]\n').chmod(0o755)
    commit_all(
        world,
        **{
            "guide.md": "Add, never drop.\n",
            "deps.lock": "1\n",
            "old.py": "def test_a\n",
            "docs/a.txt": "",
        },
    )


def run(host, script):
    # Codex's sandbox keeps `.git` from the agent unless the folder is named.
    more = ["--add-dir", str(host.world.project / ".git")] if host.name == "codex" else []
    return host.run("hello", script, *more).seen_by_model(-1)


def rules_in(text):
    return set(re.findall(r"against the rule (\w+):", text))


def test_each_kind_stops_its_violation(host):
    script = [
        host.write("a.ts", "// @ts-ignore\n"),
        host.write("gen/api.ts", "x\n"),
        host.write("db/1.sql", "x\n"),
        host.write("src/a.py", "a = 1\n"),
        host.write("FIX_SUMMARY.md", "x\n"),
        host.write("lib/a.py", "a = 1\n"),
        host.shell("rm old.py; ./check broken"),
        host.shell("echo 2 >> deps.lock"),
        host.shell(f"{COMMIT} -m 'Co-Authored-By: A Bot'"),
        host.shell("./release"),
        {"text": "Great question. It is done."},
        {"text": "Great question. It is still done."},
    ]
    seen = run(host, script)
    assert rules_in(seen) == set(RULES)
    assert "`./check` failed" in seen and "It is still done" not in seen  # it went back only once
    assert not any((host.world.project / name).exists() for name in ("a.ts", "gen", "db", "lib"))


def test_a_turn_that_keeps_every_rule_is_only_reminded(host):
    put(host.world.vault / "a.md", card(description="Columns are nullable.", paths="[db/**]"))
    put(host.world.vault / "b.md", card(description="Tag it too.", when_command="[./release]"))
    script = [
        host.shell("cat guide.md"),
        host.write("db/1.sql", "x\n"),
        host.write("src/a.py", "a = 1\n"),
        host.shell("rm old.py && echo a | tee -a guide.md docs/a.txt"),
        host.write("tests/test_a.py", "def test_a\n"),
        host.write("lib/a.py", "# SPDX\n"),
        host.shell(f"{COMMIT} -m PAY-1 && ./release"),
        host.shell("./audit && ./check"),
        {"text": "Done."},
    ]
    seen = run(host, script)
    assert rules_in(seen) == set()
    assert "Reminder: Columns are nullable." in seen and "Reminder: Tag it too." in seen


def times_told(request):
    return json.dumps(request).count("Decision commit: ")


def test_a_subagent_is_told_the_rules_and_its_steps_count_in_claude_code(claude):
    task = {"description": "Change", "prompt": "Change it.", "run_in_background": False}
    script = [
        {"tool": "Agent", "input": {**task, "subagent_type": "general-purpose"}},
        claude.write("src/a.py", "a = 1\n"),
        claude.shell("./check"),
        *[{"text": "Done."}] * 3,
    ]
    done = claude.run("hello", script)
    assert rules_in(done.seen_by_model(-1)) == {"change", "twin"}
    own = [each for each in done.side_requests if "Change it." in str(each)]
    assert list(map(times_told, own)) == [1, 1, 1]


def test_a_subagent_is_told_the_rules_and_its_steps_count_in_codex(codex):
    def call(name, **arguments):
        item = {"type": "function_call", "namespace": "collaboration", "name": name}
        return {"item": {**item, "arguments": json.dumps(arguments)}}

    spawn = call("spawn_agent", task_name="child", message="Change it.", fork_turns="none")
    script = [spawn, call("wait_agent")]
    child = [codex.write("src/a.py", "a = 1\n"), codex.shell("./check")]
    script += [{**turn, "subagent": True} for turn in child]
    done = codex.run("hello", script, "-c", "features.multi_agent_v2=true")
    assert rules_in(done.seen_by_model(-1)) == {"change", "twin"}
    own = [each for each in done.requests if "Add File: src/a.py" in json.dumps(each)]
    assert list(map(times_told, own)) == [1, 1]  # from its first step on


@pytest.mark.parametrize("host", ["pi", "old_pi"], indirect=True)
def test_pi_is_refused_a_protected_path_that_starts_with_an_at_sign(world, host):
    world.run("decide", "types", "Leave the types alone.", "--protect", "@types/**")
    put(world.project / "@types/y.d.ts", "")
    assert "types" in rules_in(run(host, [host.write("@types/x.d.ts", "x\n"), {"text": "Done."}]))
    assert not list(world.project.rglob("x.d.ts"))
