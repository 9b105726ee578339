"""OpenCode. Its plugin, `shims/opencode-plugin.js`, speaks the shared hook dialect."""

from __future__ import annotations

import os

from epitype.base.config import Config, Home
from epitype.base.jsonio import Json
from epitype.hosts.base import CallOrigin, Host


def data_folder(home: Home) -> str:
    shared = home.from_environment("XDG_DATA_HOME") or os.path.join(home.root, ".local", "share")
    return os.path.join(shared, "opencode")


class OpenCode(Host):
    name = "opencode"
    title = "OpenCode"
    default_folder = ".config/opencode"
    folder_variable = "XDG_CONFIG_HOME"  # OPENCODE_CONFIG_DIR only adds a second folder
    shell_markers = ("OPENCODE_PID", "OPENCODE")
    instruction_files = ("AGENTS.md", "CLAUDE.md")  # it loads the first that exists
    usual_names = (
        *((tool, tool.title()) for tool in ("bash", "write", "edit")),
        *(("apply_patch", usual) for usual in ("Edit", "Write")),
    )

    def named_folder(self, home: Home) -> str | None:
        shared = super().named_folder(home)
        return shared and os.path.join(shared, "opencode")

    def origin(self, meta: Json) -> CallOrigin:
        origin = super().origin(meta)
        origin.shows_notices = False  # `opencode run` shows none, and a call does not tell of it
        return origin

    def records_folder(self, config: Config) -> str:
        return data_folder(config.home)


HOST = OpenCode()
