"""The demo: a real install in a throwaway home, driven through the registered commands."""

from __future__ import annotations

import os
import sys
import tempfile
import textwrap

from epitype import hosts
from epitype.base import launch
from epitype.base.config import Config, Home
from epitype.base.errors import EpitypeError
from epitype.base.jsonio import Json, text_at
from epitype.hosts import staging
from epitype.hosts.setup import registry
from epitype.installer import probe

_ORDERS = ("orders-db", "Orders stay in PostgreSQL.", "--forbid", "MongoDB", "--forbid", "mongoose")
_IMPORT = 'import mongoose from "mongoose";'


def run() -> None:
    with tempfile.TemporaryDirectory(prefix="epitype-demo-") as scratch:
        demo = _Demo(os.path.realpath(scratch))
        _heading("1. Install into a throwaway home, and give four rules")
        demo.command("install", "--dream", "off", shown="Installed")
        demo.command("decide", *_ORDERS, "--alias", "orders database")
        demo.command("decide", "generated", "Never edit generated files.", "--protect", "gen/**")
        demo.command("decide", "tests", "Test before you say done.", "--require-run", "npm test")
        demo.command("preset", "no-ai-coauthor", shown="Recorded")
        prompt = "Add a refunds table to the orders database"
        _heading(f'2. You type "{prompt}", and the agent is reminded')
        demo.hook("UserPromptSubmit", {"prompt": prompt}, "additionalContext")
        _heading(f"3. It tries to write: {_IMPORT}")
        demo.hook("PreToolUse", demo.turn.write("refunds.js", _IMPORT), "permissionDecisionReason")
        _heading("4. It tries to edit gen/api.ts")
        demo.hook("PreToolUse", demo.turn.write("gen/api.ts", ""), "permissionDecisionReason")
        _heading("5. It changes refunds.js, runs no test, and signs a pull request")
        open(os.path.join(demo.project, "refunds.js"), "wb").close()
        demo.hook("PreToolUse", demo.turn.write("refunds.js", ""))
        signed = "gh pr create --title Refunds --body 'Co-Authored-By: ChatGPT'"
        demo.hook("PreToolUse", demo.turn.shell(signed))
        reply = "Done. Next I'll move the refunds to MongoDB."
        print(f'  Then it ends its turn with "{reply}"')
        demo.hook("Stop", {"last_assistant_message": reply}, "reason")
    _heading("Those were the real hooks. Your home was not touched.")


def _heading(text: str) -> None:
    print(f"\n\033[1m{text}\033[0m" if sys.stdout.isatty() else f"\n{text}", flush=True)


class _Demo:
    def __init__(self, home: str) -> None:
        self.home = home
        self.project = os.path.join(home, "shop")
        for folder in ("shop/.git", *(host.default_folder for host in hosts.every())):
            os.makedirs(os.path.join(home, folder))
        self.turn = staging.StagedTurn(os.path.join(home, "turn.jsonl"), self.project)
        self.environment = probe.clean_environment(
            HOME=home, USERPROFILE=home, PYTHONIOENCODING="utf-8"
        )

    def command(self, *arguments: str, shown: str = "Now blocked") -> None:
        """Of its output, only the lines that start with `shown` are."""
        print("  $ epitype", *map(launch.quote, arguments))
        argv = [sys.executable, launch.data_path("shims", "epitype"), *arguments]
        outcome = probe.run(argv, "", self.project, self.environment)
        lines = [
            line for line in map(str.strip, outcome.stdout.splitlines()) if line.startswith(shown)
        ]
        # In which hosts it holds says nothing here, where none has been started.
        text = "\n".join(line.partition(" (")[0] for line in lines)
        self._show("" if outcome.code else text, outcome)

    def hook(self, event: str, fields: Json, answer: str = "") -> None:
        host = hosts.get(staging.HOST)
        config = Config(Home(self.home))
        (handler,) = registry.of(
            host, config, os.path.join(self.home, host.default_folder)
        ).handlers(event)
        place = {"session_id": "demo", "cwd": self.project, "transcript_path": self.turn.path}
        outcome = probe.run_handler(handler, {**place, **fields}, self.environment)
        if answer:
            text = text_at(outcome.output, answer)
            self._show(text.replace(" Also, ", "\nAlso, "), outcome)

    def _show(self, text: str, outcome: probe.ProcessResult) -> None:
        if not text:
            raise EpitypeError(
                f"That step of the demo failed (exit {outcome.code}): "
                f"{outcome.stderr.strip() or 'no output'}"
            )
        for line in text.replace(self.home, "~").splitlines():
            print(
                textwrap.indent(
                    "\n  ".join(textwrap.wrap(line, 94, break_on_hyphens=False)), "    "
                ),
                flush=True,
            )
