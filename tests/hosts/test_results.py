"""A command's outcome, output and times, in the forms that hosts use and have used."""

import json
import os

import pytest

from epitype import hosts
from epitype.hosts import history, waiting
from epitype.hosts.codex import scripts
from epitype.hosts.steps import DONE, FAILED, INTERRUPTED, REFUSED, RUNNING, UNKNOWN, Command
from support.session import Session

PROMPT = {"type": "user", "cwd": "/p", "message": {"content": "go"}}
META = {"type": "session_meta", "payload": {"cwd": "/p"}}
STARTED = "Command running in background with ID: b1. Output is being written to: /gone.output"


def second(number):
    return f"2026-01-01T00:00:{number:02}.000Z"


def save(path, rows):
    with path.open("a") as file:
        for number, row in enumerate(rows):
            print(json.dumps({"timestamp": second(number), **row}), file=file)
    return path


def commands(tmp_path, *rows):
    """Read from either end, a record gives the same."""
    transcript = history.open_any(str(save(tmp_path / "s.jsonl", rows)))
    backwards = [step for turn in list(transcript.turns())[::-1] for step in turn]
    found, forwards = (
        [step for step in steps if isinstance(step, Command)]
        for steps in (backwards, list(transcript.steps()))
    )
    assert sorted(map(told, found)) == sorted(map(told, forwards))
    return found


def told(command):
    return command.outcome, command.output.strip(), command.ended


def use(call, tool="Bash", **more):
    block = {"type": "tool_use", "id": call, "name": tool, "input": {"command": "check"}}
    return {"type": "assistant", "message": {"content": [block]}, **more}


def result(call, text, is_error=False, **more):
    block = {"type": "tool_result", "tool_use_id": call, "content": text, "is_error": is_error}
    return {"type": "user", "message": {"content": [block]}, **more}


def reply(text):
    return {"type": "assistant", "message": {"content": [{"type": "text", "text": text}]}}


def notification(body):
    text = f"<task-notification>\n<task-id>b1</task-id>\n{body}\n</task-notification>"
    return {"type": "user", "message": {"content": text}}


def call(name, call_id, script="", **arguments):
    given = {"input": script} if script else {"arguments": json.dumps(arguments)}
    payload = {"type": "function_call", "name": name, "call_id": call_id, **given}
    return {"type": "response_item", "payload": payload}


def output(call_id, *texts):
    payload = {"type": "function_call_output", "call_id": call_id}
    return {"type": "response_item", "payload": {**payload, "output": [{"text": t} for t in texts]}}


def chunk(**fields):
    return json.dumps({"chunk_id": "a", **fields})


@pytest.mark.parametrize(
    ("row", "outcome", "printed"),
    [
        (result("a", "3 passed"), DONE, "3 passed"),
        (result("a", "(Bash completed with no output)"), DONE, ""),
        (result("a", "Exit code 2\n1 failed", True), FAILED, "1 failed"),
        (result("a", "", toolUseResult={"returnCodeInterpretation": "No matches"}), FAILED, ""),
        (result("a", "Exit code 143\nCommand timed out after 2m\n..", True), INTERRUPTED, ".."),
        (result("a", "[Request interrupted by user for tool use]", True), INTERRUPTED, ""),
        (result("a", "<tool_use_error>Sibling tool call errored", True), REFUSED, ""),
        (result("a", "Permission for this action was denied", True), REFUSED, ""),
    ],
)
def test_a_claude_command_ends_as_its_result_says(tmp_path, row, outcome, printed):
    (command,) = commands(tmp_path, PROMPT, use("a"), row)
    assert (command.timestamp, *told(command)) == (second(1), outcome, printed, second(2))


def test_the_end_of_a_saved_output_is_read_when_it_is_asked_for(tmp_path):
    file = tmp_path / "whole.txt"
    text = f"<persisted-output>\nFull output saved to: {file}\n\nPreview (first 2KB):\nfirst\n"
    rows = PROMPT, use("a"), result("a", text + "</persisted-output>")
    transcript = history.open_any(str(save(tmp_path / "s.jsonl", rows)))
    assert next(transcript.turns())[-1].output == "first\n"
    command = next(transcript.turns())[-1]
    file.write_bytes(b"." * 5_000_000 + b"\n1 failed")
    assert command.output.endswith(".\n1 failed") and len(command.output) < 1_000_000


POLLED = "<retrieval_status>ok</retrieval_status><task_id>b1</task_id><status>failed</status>"
OLD_POLL = {"shellId": "b1", "status": "completed", "stdout": "fine"}


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ([], (RUNNING, "", "")),
        ([PROMPT, notification("<status>failed</status>")], (FAILED, "", second(4))),
        ([notification("<status>killed</status>")], (INTERRUPTED, "", second(3))),
        ([result("b", f"{POLLED}<output>\nbad</output>")] * 2, (FAILED, "bad", second(3))),
        ([result("b", "", toolUseResult=OLD_POLL)], (DONE, "fine", second(3))),
        (
            [result("b", '{"message":"Successfully stopped task","task_id":"b1"}')],
            (INTERRUPTED, "", second(3)),
        ),
    ],
)
def test_news_of_a_background_task_joins_the_command_that_started_it(tmp_path, later, expected):
    (command,) = commands(tmp_path, PROMPT, use("a"), result("a", STARTED), *later)
    assert told(command) == expected


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [("[killed]", INTERRUPTED), ("[exited with code 0]", DONE), ("[exited with code 2]", FAILED)],
)
def test_a_task_whose_end_is_only_in_its_file_is_not_running(tmp_path, ending, outcome):
    file = tmp_path / "b1.output"
    file.write_bytes(f"so far\n\n{ending}\n".encode())
    os.utime(file, (60, 60))
    started = result("a", STARTED.replace("/gone.output", str(file)))
    (command,) = commands(tmp_path, PROMPT, use("a"), started)
    assert told(command) == (outcome, "so far", "1970-01-01T00:01:00.001Z")


def test_a_monitor_is_a_command_and_its_events_are_its_output(tmp_path):
    started = use("a", "Monitor"), result("a", "Monitor started (task b1, timeout 5ms).")
    events = "<event>one</event>", "<status>completed</status><event>two</event>"
    (command,) = commands(tmp_path, PROMPT, *started, *map(notification, events))
    assert told(command) == (DONE, "one\ntwo", second(4))


def test_a_call_starts_where_the_one_before_it_in_its_message_left_off(tmp_path):
    asked = use("a", gitBranch="main"), use("b", "PowerShell", gitBranch="main")
    moved = result("a", "", cwd="/p/web", gitBranch="topic")
    found = commands(tmp_path, PROMPT, *asked, moved, result("b", ""))
    assert [(os.path.basename(each.cwd), each.branch, each.is_powershell) for each in found] == [
        ("p", "main", False),
        ("web", "topic", True),
    ]


def test_a_codex_session_gathers_the_output_of_its_polls(tmp_path):
    running = "Process running with session ID 7\nOutput:\n"
    (command,) = commands(
        tmp_path,
        META,
        call("exec_command", "a", cmd="check"),
        output("a", running + "one "),
        call("write_stdin", "b", session_id=7),
        output("b", running + "two "),
        call("write_stdin", "c", session_id=7),
        output("c", "Process exited with code 1\nOutput:\nTotal output lines: 9\n\nthree"),
    )
    assert (command.timestamp, *told(command)) == (second(1), FAILED, "one two three", second(6))


def test_an_older_codex_tells_of_a_scripts_command_only_through_the_script(tmp_path):
    (command,) = commands(
        tmp_path,
        META,
        call("exec", "a", 'text(await tools.exec_command({cmd: "check"}))'),
        output("a", "Script running with cell ID 2\nOutput:\n"),
        call("wait", "b", cell_id="2"),
        output("b", "Script completed\nOutput:\n", chunk(session_id=7, output="one ")),
        call("exec", "c", "text(await tools.write_stdin({session_id: 7}))"),
        output("c", "Script completed\nOutput:\n", chunk(exit_code=1, output="two")),
    )
    assert told(command) == (FAILED, "one two", second(6))


def test_one_status_is_not_given_to_two_commands_of_a_script(tmp_path):
    script = call("exec", "a", 'tools.exec_command({cmd: "a"}); tools.exec_command({cmd: "b"})')
    ended = output("a", "Script completed\nOutput:\n", chunk(exit_code=1))
    assert [each.outcome for each in commands(tmp_path, META, script, ended)] == [UNKNOWN] * 2


@pytest.mark.parametrize(
    ("source", "arguments"),
    [
        (r'{cmd:"a \"b\" \\","workdir":"/p"}', {"cmd": 'a "b" \\', "workdir": "/p"}),
        (r"""{ tty: true, cmd: 'it\'s "x"\n' }""", {"tty": "true", "cmd": 'it\'s "x"\n'}),
        ("{cmd: `a\nb`}", {"cmd": "a\nb"}),
        ("{cmd: `run ${name}`}", {}),
        ('{cmd: "run " + name}', {}),
        ('{cmd: "never closed', {}),
    ],
)
def test_only_a_scripts_literal_arguments_are_read(source, arguments):
    assert list(scripts.calls_of(f"await tools.run({source})", "run")) == [arguments]


def test_an_acted_session_is_read_as_a_real_one(world):
    world.install()
    session = Session(world)
    session.shell("echo bad; exit 1")
    finish = session.background("echo late")
    session.interrupt("echo cut")
    session.stop()

    def read():
        (turn,) = history.open_any(str(session.path)).turns()
        return [told(step)[:2] for step in turn if isinstance(step, Command)]

    assert read() == [(FAILED, "bad"), (RUNNING, ""), (INTERRUPTED, "cut")]
    finish()
    assert read()[1] == (DONE, "late")


def event(name, path, **fields):
    return hosts.get("claude").event(name, {"transcript_path": str(path), **fields})


def test_a_settled_record_is_not_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr(waiting.time, "sleep", lambda _: pytest.fail("it waited"))
    path = save(tmp_path / "s.jsonl", [PROMPT, use("a"), result("a", ""), reply("Done.")])
    assert not event("stop", path, last_assistant_message="Done.").await_record()
    assert not event("pre-tool-use", path, tool_use_id="a").await_record()
    assert not event("pre-tool-use", path).await_record()
    os.utime(path, (1, 1))
    for transcript in (path, "", tmp_path / "missing"):
        assert not event("stop", transcript, last_assistant_message="Other.").await_record()


@pytest.mark.parametrize("name", ["stop", "pre-tool-use"])
def test_a_record_is_waited_for_until_it_is_complete(tmp_path, monkeypatch, name):
    path = save(tmp_path / "s.jsonl", [PROMPT, reply("Done."), use("first")])
    os.utime(path, (1, 1))
    rows = [result("first", ""), use("second"), result("second", ""), reply("Done.")]
    monkeypatch.setattr(waiting, "_FLUSH_SECONDS", 60)
    monkeypatch.setattr(waiting.time, "sleep", lambda _: save(path, [rows.pop(0)]))
    assert event(name, path, last_assistant_message="Done.", tool_use_id="second").await_record()
    assert len(rows) == (0 if name == "stop" else 2)
