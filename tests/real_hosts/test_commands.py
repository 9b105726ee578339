"""What each host's own record tells of the commands that it ran."""

import json

import pytest

from epitype import hosts
from epitype.base import dates
from epitype.base.config import Config, Home
from epitype.hosts import history
from epitype.hosts.base import Answer, Event
from epitype.hosts.steps import DONE, FAILED, INTERRUPTED, Command, Write
from support.world import put

REPLY = {"text": "Done."}
TIMED = "date +%s.%N; sleep 0.2; date +%s.%N; exit 3"
LONG = "seq 100000; sleep 2"  # OpenCode drops what it has not read when a command ends
LATE = "sleep 2; echo late; exit 4"


def steps_of(world, kind=Command):
    (transcript,) = (
        each for each in history.find_all(Config(Home(str(world.home)))) if each.led_by_person
    )
    return [step for step in next(history.turns_of(transcript)) if isinstance(step, kind)]


def assert_timed(command):
    first, last = map(float, command.output.split())
    assert dates.parse(command.timestamp) <= first < last <= dates.parse(command.ended) + 0.001
    assert command.outcome == FAILED


def with_options(host, command, **options):
    if host.name == "codex":
        arguments = json.dumps({"cmd": command, **options})
        return {"item": {"type": "function_call", "name": "exec_command", "arguments": arguments}}
    turn = host.shell(command)
    return {**turn, "input": {**turn["input"], **options}}


# How each is made to leave a command behind or cut it short, and what then becomes of it.
LEFT = {
    "claude": ({"run_in_background": True}, FAILED, "late"),
    "codex": ({"yield_time_ms": 250}, FAILED, "late"),
    "copilot": ({"mode": "async"}, FAILED, "late"),
    "opencode": ({"timeout": 500}, INTERRUPTED, ""),
    "pi": ({"timeout": 1}, INTERRUPTED, ""),
}


@pytest.mark.parametrize("host", hosts.NAMES, indirect=True)
def test_a_command_has_its_times_its_outcome_and_the_end_of_its_output(world, host):
    options, outcome, printed = LEFT[host.name]
    script = [host.shell(TIMED), host.shell(LONG), with_options(host, LATE, **options)]
    host.run("go", [*script, host.shell("sleep 3"), REPLY])
    timed, long, late, silent = steps_of(world)
    assert_timed(timed)
    if host.name != "copilot":  # which deletes the file with the whole output when it exits
        assert long.output.rstrip().endswith("\n99999\n100000")
    assert (late.outcome, late.output.strip()) == (outcome, printed)
    assert (silent.outcome, silent.output, silent.cwd) == (DONE, "", str(world.project))


def test_a_command_in_a_codex_script_is_timed_from_before_it_ran(world, codex):
    script = (
        f'await tools.exec_command({{cmd: "true"}}); await tools.exec_command({{cmd: "{TIMED}"}})'
    )
    codex.run("go", [{"js": script}, REPLY], "-m", "gpt-5.6-sol")
    first, timed = steps_of(world)
    assert_timed(timed)
    assert first.ended <= timed.timestamp


def test_the_calls_of_a_pi_script_are_steps(world, pi):
    put(world.home / ".pi/agent/settings.json", '{"defaultTools": ["bash", "write", "codemode"]}')
    code = f"""await tools.write({{path: "a.txt", content: "x".repeat(9000)}});
        await tools.bash({{command: "echo fine"}}); await tools.bash({{command: "{TIMED}"}})"""
    pi.run("go", [{"tool": "codemode", "input": {"code": code}}, REPLY])
    write, fine, timed = steps_of(world, (Write, Command))
    assert (write.path, fine.outcome, fine.output) == (str(world.project / "a.txt"), DONE, "fine\n")
    assert_timed(timed)
    assert write.ended <= fine.timestamp


@pytest.mark.parametrize("host", ["pi", "copilot"], indirect=True)
def test_a_notice_at_stop_reaches_the_person_and_not_the_model(world, host):
    event = Event(hosts.get(host.name), "stop", {})
    answer = json.dumps(event.host.render(event, Answer(notice="A receipt")))
    hook = f"#!/bin/sh\ncat >/dev/null\n[ $1 != stop ] || echo '{answer}'\n"
    put(world.home / ".epitype/hooks/epitype-hook", hook)
    run = host.run("go", [REPLY])
    assert "A receipt" in run.stdout + run.stderr
    assert len(run.requests) == 1
    assert all("A receipt" not in path.read_text() for path in world.home.rglob("*.jsonl"))
