"""A scripted chat-completions server on loopback, and a way to run a real host against it.

A script is a list of model turns: `{"text": ...}`, `{"tool": name, "input": {...}}`, or both in
one. Add `"tokens": n` to report that much of the context as used. A turn with `"asked_for": text`
answers, out of order, the request whose last message holds that text.
"""

import json
import os
import signal
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.codex_rig import Run


def _message(turn, number):
    message = {"role": "assistant", "content": turn.get("text")}
    if "tool" in turn:
        function = {"name": turn["tool"], "arguments": json.dumps(turn["input"])}
        call = {"index": 0, "id": f"call_{number}", "type": "function", "function": function}
        message["tool_calls"] = [call]
    return message


def _stream(turn, number):
    finish, tokens = "tool_calls" if "tool" in turn else "stop", turn.get("tokens", 1)
    usage = {"prompt_tokens": tokens, "completion_tokens": 1, "total_tokens": tokens + 1}
    frames = [
        {"choices": [{"index": 0, "delta": _message(turn, number)}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": finish}], "usage": usage},
    ]
    lines = [json.dumps({"id": f"reply_{number}", **frame}) for frame in frames]
    return "".join(f"data: {line}\n\n" for line in [*lines, "[DONE]"]).encode()


@contextmanager
def serving(script):
    """Yields the server's address and the list of its requests."""
    requests, turns = [], [turn for turn in script if "asked_for" not in turn]
    asides = [turn for turn in script if "asked_for" in turn]

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append(request)
            last = json.dumps(request["messages"][-1])
            turn = next((aside for aside in asides if aside["asked_for"] in last), None)
            turn = turn or (turns.pop(0) if turns else {"text": "done"})
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(_stream(turn, requests.index(request)))

        def log_message(self, *_arguments):
            """Keep test output quiet."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", requests
        finally:
            server.shutdown()


@contextmanager
def started(command, home, cwd, **variables):
    """The host in a scrubbed environment. A Node that was installed beside it comes first."""
    path = os.pathsep.join([os.path.dirname(command[0]), os.environ["PATH"]])
    with subprocess.Popen(
        command,
        cwd=cwd,
        env={"PATH": path, "HOME": str(home), "LANG": "C.UTF-8", **variables},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    ) as process:

        def kill():
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        watchdog = threading.Timer(180, kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            kill()


def finished(process, requests):
    stdout, stderr = process.communicate("")
    return Run(requests, stdout, stderr, process.returncode)
