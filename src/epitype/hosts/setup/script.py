"""A host that loads JavaScript. Its script is `shims/bridge.js`, followed by its own part."""

from __future__ import annotations

import json
import re

from epitype.base import files
from epitype.base.jsonio import Json
from epitype.hosts.base import EVENTS
from epitype.hosts.setup import shims
from epitype.hosts.setup.base import Setup


class ScriptSetup(Setup):
    own_part: str  # in `shims/`
    scripts_folder: str  # below the host's folder

    @property
    def _script_path(self) -> str:
        return self.path(self.scripts_folder, "epitype.js")

    def values(self) -> Json:
        """What fills each `/* @key@ */ null` in the script."""
        name = self.host.name
        server = shims.server_argv(self.home, name) if self.with_tools else []
        return {"host": name, "hook": shims.argv(self.home.hook_shim), "server": server}

    def own_files(self) -> dict[str, bytes]:
        text, values = "\n".join(map(shims.template, ("bridge.js", self.own_part))), self.values()
        text = re.sub(r"/\* @(\w+)@ \*/ null", lambda match: json.dumps(values[match[1]]), text)
        return {**super().own_files(), self._script_path: text.encode()}

    def handlers(self, event: str) -> list[Json]:
        word = next(word for word, name in EVENTS.items() if name == event)
        command = shims.command_line(self.home.hook_shim, word, self.host.name)
        return [{"command": command}] if self._runs(shims.argv(self.home.hook_shim)) else []

    def server(self) -> list[str] | None:
        argv = shims.server_argv(self.home, self.host.name)
        return argv if self._runs(argv) else None

    def _runs(self, argv: list[str]) -> bool:
        """True of an earlier version's script too."""
        text = files.read_text_if_any(self._script_path) or ""
        return json.dumps(argv) in text and "export default" in text
