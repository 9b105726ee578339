"""Run the real Pi against a scripted model."""

import json
from contextlib import contextmanager

from support import chat_model
from support.codex_rig import Run


@contextmanager
def _pi(binary, home, cwd, script, arguments):
    with chat_model.serving(script) as (address, requests):
        provider = {
            "baseUrl": address,
            "api": "openai-completions",
            "apiKey": "dummy",
            "models": [{"id": "m"}],
        }
        (home / ".pi/agent/models.json").write_text(json.dumps({"providers": {"fake": provider}}))
        command = [binary, "--provider", "fake", "--model", "m", *arguments]
        with chat_model.started(command, home, cwd, PI_OFFLINE="1") as process:
            yield process, requests


def run_pi(binary, home, cwd, prompt, script):
    with _pi(binary, home, cwd, script, ["-p", prompt]) as (process, requests):
        return chat_model.finished(process, requests)


def run_pi_rpc(binary, home, cwd, commands, script):
    """Send RPC commands one after another, each once the one before has finished.

    A command's `until` names the event to wait for instead. Its `then` is called once Pi has
    taken it, so that a test need not guess how long that takes.
    """
    # Otherwise a short session has nothing to compact.
    (home / ".pi/agent/settings.json").write_text('{"compaction": {"keepRecentTokens": 1}}')
    with _pi(binary, home, cwd, script, ["--mode", "rpc"]) as (process, requests):
        for command in commands:
            sent = {key: value for key, value in command.items() if key != "then"}
            print(json.dumps(sent), file=process.stdin, flush=True)
            if "then" in command:
                _await(process, "response")
                command["then"]()
            last = command.get("until", "agent_end" if command["type"] == "prompt" else "response")
            _await(process, last)
    return Run(requests, "", "", 0)


def _await(process, kind):
    next(line for line in process.stdout if json.loads(line)["type"] == kind)
