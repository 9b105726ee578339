"""Run the real Pi against a scripted chat-completions server on loopback.

A script is a list of model turns, `{"text": ...}` or `{"tool": name, "input": {...}}`.
"""

import json
import os
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.codex_rig import Run


def _stream(turn, number):
    if "tool" in turn:
        function = {"name": turn["tool"], "arguments": json.dumps(turn["input"])}
        call = {"index": 0, "id": f"call_{number}", "type": "function", "function": function}
        delta, finish = {"role": "assistant", "tool_calls": [call]}, "tool_calls"
    else:
        delta, finish = {"role": "assistant", "content": turn["text"]}, "stop"
    choices = [{"index": 0, "delta": delta}, {"index": 0, "delta": {}, "finish_reason": finish}]
    frames = [json.dumps({"id": "reply", "choices": [choice]}) for choice in choices]
    return "".join(f"data: {frame}\n\n" for frame in [*frames, "[DONE]"]).encode()


@contextmanager
def _pi(binary, home, cwd, script, arguments):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            number = len(requests)
            requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(
                _stream(script[number] if number < len(script) else {"text": "done"}, number)
            )

        def log_message(self, *_arguments):
            """Keep test output quiet."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        provider = {
            "baseUrl": f"http://127.0.0.1:{server.server_port}/v1",
            "api": "openai-completions",
            "apiKey": "dummy",
            "models": [{"id": "m"}],
        }
        (home / ".pi/agent/models.json").write_text(json.dumps({"providers": {"fake": provider}}))
        with subprocess.Popen(
            [binary, "--provider", "fake", "--model", "m", *arguments],
            cwd=cwd,
            env={"PATH": os.environ["PATH"], "HOME": str(home), "PI_OFFLINE": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            watchdog = threading.Timer(90, process.kill)
            watchdog.start()
            try:
                yield process, requests
            finally:
                watchdog.cancel()
                process.kill()
                server.shutdown()


def run_pi(binary, home, cwd, prompt, script):
    with _pi(binary, home, cwd, script, ["-p", prompt]) as (process, requests):
        stdout, stderr = process.communicate("")
    return Run(requests, stdout, stderr, process.returncode)


def run_pi_rpc(binary, home, cwd, commands, script):
    """Send RPC commands one after another, each once the one before has finished.

    A command's `until` names the event to wait for instead.
    """
    with _pi(binary, home, cwd, script, ["--mode", "rpc"]) as (process, requests):
        for command in commands:
            print(json.dumps(command), file=process.stdin, flush=True)
            last = command.get("until", "agent_end" if command["type"] == "prompt" else "response")
            next(line for line in process.stdout if json.loads(line)["type"] == last)
    return Run(requests, "", "", 0)
