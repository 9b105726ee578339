"""Run the real OpenCode against a scripted model."""

import json
import threading
from contextlib import contextmanager

from support import chat_model, claude_rig


@contextmanager
def _serving_messages(script):
    """Only in this API does a turn's text end before its tool call begins."""
    with claude_rig.FakeApi(script) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", server.requests
        finally:
            server.shutdown()


def run_opencode(binary, home, cwd, prompt, script, arguments, model):
    is_claude = model.startswith("claude")
    with (_serving_messages if is_claude else chat_model.serving)(script) as (address, requests):
        provider = {
            "npm": "@ai-sdk/anthropic" if is_claude else "@ai-sdk/openai-compatible",
            "options": {"baseURL": address, "apiKey": "dummy"},
            "models": {model: {"limit": {"context": 200_000, "output": 4_000}}},
        }
        settings = {
            "provider": {"fake": provider},
            "model": f"fake/{model}",
            "permission": {"external_directory": "allow"},
        }
        with chat_model.started(
            [binary, "run", "--title", "A test", *arguments, prompt],
            home,
            cwd,
            OPENCODE_CONFIG_CONTENT=json.dumps(settings),
            OPENCODE_DISABLE_MODELS_FETCH="1",
            OPENCODE_DISABLE_DEFAULT_PLUGINS="1",
            OPENCODE_DISABLE_AUTOUPDATE="1",
            npm_config_offline="true",  # it tries to fetch its plugin library
        ) as process:
            return chat_model.finished(process, requests)
