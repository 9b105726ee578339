"""Pi: one extension forwards its events and offers our tools. It has no command rules."""

from __future__ import annotations

import json

from epitype.base import files
from epitype.base.jsonio import Json
from epitype.hosts.base import EVENTS
from epitype.hosts.setup import shims
from epitype.hosts.setup.base import Setup

_EXTENSION = ("extensions", "epitype.js")


class PiSetup(Setup):
    def own_files(self) -> dict[str, bytes]:
        server = shims.server_argv(self.home, "pi") if self.with_tools else []
        script = shims.script(
            "pi-extension.js", hook=shims.argv(self.home.hook_shim), server=server
        )
        return {**super().own_files(), self.path(*_EXTENSION): script}

    def handlers(self, event: str) -> list[Json]:
        word = next(word for word, name in EVENTS.items() if name == event)
        command = shims.command_line(self.home.hook_shim, word, "pi")
        return [{"command": command}] * self._runs(shims.argv(self.home.hook_shim))

    def server(self) -> list[str] | None:
        argv = shims.server_argv(self.home, "pi")
        return argv if self._runs(argv) else None

    def _runs(self, argv: list[str]) -> bool:
        """True of an earlier version's extension too."""
        text = files.read_text_if_any(self.path(*_EXTENSION)) or ""
        return json.dumps(argv) in text and "export default" in text


SETUP = PiSetup
