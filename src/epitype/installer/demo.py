"""The demo: a real install in a throwaway home, driven through the registered commands."""

from __future__ import annotations

import os
import sys
import tempfile
import textwrap

from epitype.base import launch
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, text_at
from epitype.hosts.setup import hook_entries
from epitype.hosts.setup.documents import JsonFile
from epitype.installer import probe


def run() -> None:
    with tempfile.TemporaryDirectory(prefix="epitype-demo-") as scratch:
        demo = _Demo(os.path.realpath(scratch))
        _heading(f"1. Install into a throwaway home, {demo.home} (shown as ~)")
        demo.command("install", "--dream", "off")
        _heading("2. Record a decision, then replace it")
        demo.command(
            "decide", "orders-db", "Orders are stored in MySQL.", "--alias", "orders database"
        )
        demo.command(
            "decide",
            "orders-db",
            "Orders stay in PostgreSQL, not MongoDB.",
            "--forbid",
            "MongoDB",
            "--forbid",
            "mongoose",
        )
        prompt = "Add a refunds table to the orders database"
        _heading(f'3. Recall. Claude Code sends the prompt "{prompt}"')
        demo.hook(
            ".claude/settings.json", "UserPromptSubmit", {"prompt": prompt}, "additionalContext"
        )
        line = 'import mongoose from "mongoose";'
        _heading(f"4. A refused write. Codex tries to add: {line}")
        patch = {"command": f"*** Begin Patch\n*** Add File: refunds.js\n+{line}\n*** End Patch\n"}
        demo.hook(
            ".codex/hooks.json",
            "PreToolUse",
            {"tool_name": "apply_patch", "tool_input": patch},
            "permissionDecisionReason",
        )
        reply = "Refunds vary a lot, so I'll store them in MongoDB."
        _heading(f'5. A blocked reply. The agent ends its turn with "{reply}"')
        demo.hook(".claude/settings.json", "Stop", {"last_assistant_message": reply}, "reason")
    _heading("The throwaway home is gone, and yours was not touched.")


def _heading(text: str) -> None:
    print(f"\n\033[1m{text}\033[0m" if sys.stdout.isatty() else f"\n{text}", flush=True)


class _Demo:
    def __init__(self, home: str) -> None:
        self.home = home
        self.project = os.path.join(home, "shop")
        for folder in (".claude", ".codex", "shop/.git"):
            os.makedirs(os.path.join(home, folder))
        self.environment = probe.clean_environment(
            HOME=home, USERPROFILE=home, PYTHONIOENCODING="utf-8"
        )

    def command(self, *arguments: str) -> None:
        print("  $ epitype", *map(launch.quote, arguments))
        argv = [sys.executable, launch.data_path("shims", "epitype"), *arguments]
        outcome = probe.run(argv, "", self.project, self.environment)
        self._show(outcome.stdout if outcome.code == 0 else "", outcome)

    def hook(self, file: str, event: str, fields: Json, answer: str) -> None:
        entries = hook_entries.entries(JsonFile(os.path.join(self.home, file)).data)
        entry = next(entry for entry in entries if entry.event == event)
        print("  $", entry.command.replace(self.home, "~"))
        payload = {"session_id": "demo", "cwd": self.project, "hook_event_name": event, **fields}
        outcome = probe.run_handler(entry.handler, payload, self.environment)
        self._show(text_at(outcome.output, answer), outcome)

    def _show(self, text: str, outcome: probe.Outcome) -> None:
        if not text:
            raise EpitypeError(
                f"That step of the demo failed (exit {outcome.code}): "
                f"{outcome.stderr.strip() or 'no output'}"
            )
        print(textwrap.indent(text.rstrip().replace(self.home, "~"), "    "), flush=True)
