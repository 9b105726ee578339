import json
import shutil
import subprocess
import threading

import pytest

from epitype import hosts
from epitype.hosts import history
from epitype.hosts.steps import Command, Question, Write
from support.world import IMPORT, ORDERS, VIOLATION, WINDOWS, World, put, snapshot


@pytest.fixture
def world(tmp_path):
    return World(tmp_path, hosts=("copilot",))


def record(world, *rows):
    start = "session.start", {"sessionId": "s", "context": {"cwd": str(world.project)}}
    lines = [
        json.dumps({"type": kind, "id": f"row-{number}", "data": data, **dict(more)}) + "\n"
        for number, (kind, data, *more) in enumerate([start, *rows])
    ]
    return put(world.home / ".copilot/session-state/s/events.jsonl", "".join(lines))


def hook(world, event, **fields):
    (entry,) = json.loads((world.home / ".copilot/hooks/epitype.json").read_text())["hooks"][event]
    payload = json.dumps({"session_id": "s", "cwd": str(world.project), **fields})
    shell = [shutil.which("powershell"), "-NoProfile"] if WINDOWS else ["/bin/sh"]
    command = [*shell, "-c", entry["powershell" if WINDOWS else "bash"]]
    done = subprocess.run(command, input=payload, env=world.env, capture_output=True, text=True)
    assert done.returncode == 0
    return json.loads(done.stdout or "{}")


def shell(call, command, **result):
    start = {"toolCallId": call, "toolName": "bash", "arguments": {"command": command}}
    return [
        ("tool.execution_start", start),
        ("tool.execution_complete", {"toolCallId": call, "success": True, **result}),
    ]


def test_install_doctor_and_an_exact_uninstall(world):
    put(world.home / ".copilot/mcp-config.json", '{"mcpServers": {"mine": {"command": "x"}}}')
    before = snapshot(world.home / ".copilot")
    world.install()
    assert "Copilot CLI: all five hooks are registered; they recall" in world.run("doctor")
    settings = put(world.home / ".copilot/settings.json", '// Off\n{"disableAllHooks": true}')
    assert "sets disableAllHooks" in world.run("doctor", "--dry-run", code=1)
    settings.unlink()
    world.run("uninstall")
    after = snapshot(world.home / ".copilot")
    assert {name: data for name, data in after.items() if ".bak_" not in name} == before


def test_an_earlier_turns_reply_never_stands_in_for_one_that_is_not_on_disk(world):
    world.install()
    world.run("decide", *ORDERS)
    earlier = [("user.message", {"content": "go"}), ("assistant.message", {"content": VIOLATION})]
    record(world, *earlier, ("user.message", {"content": "and now?"}))
    assert hook(world, "Stop") == {}


@pytest.mark.parametrize(("event", "rule"), [("PreToolUse", "guided"), ("Stop", "orders-db")])
def test_a_record_that_is_written_after_the_hook_starts_is_waited_for(world, event, rule):
    world.install()
    world.run("decide", *ORDERS)
    world.run("decide", "guided", "Read the guide first.", "--require-read", "guide.md")
    put(world.project / "guide.md", "Read me.\n")
    stamp = "2026-01-02T03:04:05.678Z"
    rows = [("user.message", {"content": "go"}), ("assistant.message", {"content": VIOLATION})]
    flush = threading.Timer(0.4, record, (world, *rows, ("hook.start", {}, ("timestamp", stamp))))
    flush.start()
    write = {"tool_name": "Write", "tool_input": {"path": "a.js", "file_text": "1\n"}}
    assert f"the rule {rule}" in str(hook(world, event, timestamp=stamp, **write))
    flush.join()
    assert not (world.home / ".epitype/outages.jsonl").exists()


def test_our_stop_reason_is_nobodys_words(world):
    world.install()
    world.run("decide", *ORDERS)
    rows = [("user.message", {"content": "go"}), ("assistant.message", {"content": VIOLATION})]
    record(world, *rows)
    reason = hook(world, "Stop")["reason"]
    assert hook(world, "UserPromptSubmit", prompt=reason) == {}
    path = record(world, *rows, ("user.message", {"content": reason, "delivery": "queued"}))
    transcript = history.open_any(str(path))
    assert [words.text for words in transcript.words()] == ["go"]
    assert len(list(transcript.turns())) == 1
    # The block is still the latest one, so the owner can call it wrong.
    assert "lifted once" in str(hook(world, "UserPromptSubmit", prompt="false positive"))


def test_a_message_in_mid_turn_joins_it_and_each_command_has_its_outcome(world):
    path = record(
        world,
        ("user.message", {"content": "first"}),
        ("assistant.message", {"content": "Fine."}),
        ("user.message", {"content": "second"}),
        ("assistant.message", {"content": "", "toolRequests": [{}]}),
        *shell("a", "passes", shellExecution={"exitCode": 0}),
        ("user.message", {"content": "also", "delivery": "steering"}),
        ("user.message", {"content": "a task"}, ("agentId", "child")),
        ("user.message", {"content": "go on", "isAutopilotContinuation": True}),
        *shell("b", "fails", shellExecution={"exitCode": 3}),
        *shell("c", "denied", success=False, error={"code": "denied"}),
        *shell("d", "runs", result={"content": "<command started in background with shellId: 3>"}),
        *shell("e", "slow", result={"content": "<command with shellId: 4 is still running>"}),
        (
            "system.notification",
            {"kind": {"type": "shell_completed", "shellId": "4", "exitCode": 1}},
        ),
    )
    latest, _ = history.open_any(str(path)).turns()
    assert [(step.text, step.outcome) for step in latest] == [
        ("second", "done"),
        ("passes", "done"),
        ("also", "done"),
        ("fails", "failed"),
        ("denied", "refused"),
        ("runs", "running"),
        ("slow", "failed"),
    ]
    assert hosts.get("copilot").event("prompt", {"transcript_path": str(path)}).turn_id == "row-2"


@pytest.mark.parametrize(
    ("tool", "arguments", "kind"),
    [
        ("Write", {"path": "a.js", "file_text": IMPORT}, Write),
        ("Edit", {"path": "a.js", "old_str": "", "new_str": IMPORT}, Write),
        ("Edit", {"command": "create", "path": "a.js", "file_text": IMPORT}, Write),
        ("Edit", {"command": "insert", "path": "a.js", "new_str": IMPORT}, Write),
        ("Edit", f"*** Begin Patch\n*** Add File: a.js\n+{IMPORT}*** End Patch\n", Write),
        ("my-files-write_file", {"path": "a.js", "content": IMPORT}, Write),
        ("Bash", {"command": IMPORT}, Command),
        ("AskUserQuestion", {"question": "Which?", "choices": [IMPORT]}, Question),
    ],
)
def test_each_tool_gives_its_step(tmp_path, tool, arguments, kind):
    payload = {"cwd": str(tmp_path), "tool_name": tool, "tool_input": arguments}
    (step,) = hosts.get("copilot").event("pre-tool-use", payload).steps()
    assert isinstance(step, kind)
    assert IMPORT.strip() in (step.added if kind is Write else step.text)


def test_a_long_output_is_read_from_the_file_that_holds_it(world):
    file = put(world.root / "whole.txt", "first\nlast\n<shellId: 1 completed with exit code 0>")
    text = f"Output too large to read at once. Saved to: {file}\nPreview (first 5 chars):\nfirst"
    path = record(world, *shell("a", "long", result={"content": text}))
    assert next(history.open_any(str(path)).turns())[-1].output.split() == ["first", "last"]
