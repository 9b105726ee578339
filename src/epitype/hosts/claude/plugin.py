"""The Claude Code plugin: what it keeps in its data folder, and how the host has it installed."""

from __future__ import annotations

import os
import sys

from epitype.base import files, jsonio, launch
from epitype.base.config import Config
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.base.projects import Project
from epitype.hosts.claude import HOST
from epitype.hosts.claude.setup import ClaudeSetup
from epitype.hosts.setup import hook_entries, servers, shims
from epitype.hosts.setup.plugin import Plugin

_ROOT = "${CLAUDE_PLUGIN_ROOT}"


def prepare(root: str, data: str) -> None:
    """Called by `plugin.sh` with a new Python or version. The host keeps `data` across upgrades."""
    paths = {
        "root": root,
        "data": data,
        "cache": os.path.normpath(os.path.join(data, "..", "..", "cache")),
        "profile": os.environ.get(HOST.folder_variable, ""),
    }
    launcher = shims.template("plugin-launcher.sh.in")
    for key, path in paths.items():
        launcher = launcher.replace(f"@{key}@", launch.quote(path, windows=False))
    os.makedirs(folder := os.path.join(data, "bin"), exist_ok=True)
    files.write_atomic(os.path.join(folder, "epitype"), os.fsencode(launcher), mode=0o755)
    onto_path = f'export PATH={launch.quote(folder, windows=False)}:"$PATH"'
    state = f"{sys.executable}\n{root}\n{onto_path}\n"
    files.write_atomic(os.path.join(data, "state"), os.fsencode(state))


def find(config: Config, project: Project) -> Plugin | None:
    """The plugin of the profile in use, if it is installed for this project or for all."""
    folder = HOST.detect_folder(config)
    listed = object_at(_read(folder, "plugins", "installed_plugins.json"), "plugins")
    found = [
        ClaudePlugin(config, folder, identity, entry, project)
        for identity in listed
        if identity.startswith(f"{servers.NAME}@")
        for entry in list_at(listed, identity)
        if text_at(entry, "projectPath") in ("", project.start, project.checkout, project.root)
    ]
    return max(found, key=lambda plugin: plugin.is_enabled, default=None)


def _read(*path: str) -> Json:
    text = files.read_text_if_any(os.path.join(*path)) or "{}"
    return jsonio.load_object(text.removeprefix("\ufeff")) or {}


class ClaudePlugin(Plugin, ClaudeSetup):
    def __init__(
        self, config: Config, folder: str, identity: str, entry: Json, project: Project
    ) -> None:
        super().__init__(HOST, config, folder)
        self.with_tools = True
        self._identity = identity
        *of_project, _ = HOST.settings_files(config, project.start, project.checkout)
        choices = [
            object_at(_read(path), "enabledPlugins") for path in (*of_project, self.hooks_path)
        ]
        chosen = (choice[identity] for choice in choices if identity in choice)
        self.is_enabled = text_at(entry, "scope") == "managed" or bool(next(chosen, False))
        marketplaces = _read(folder, "plugins", "known_marketplaces.json")
        source = object_at(object_at(marketplaces, identity.partition("@")[2]), "source")
        self._root = text_at(entry, "installPath")
        if source.get("source") == "directory":  # then the host runs the plugin where it lies
            inside = text_at(entry.get("entryDeclarations"), "relativeSource")
            self._root = os.path.normpath(os.path.join(text_at(source, "path"), inside))
        self._manifest = _read(self._root, ".claude-plugin", "plugin.json")

    @property
    def skill_path(self) -> str:
        return os.path.join(self._root, "shims", "SKILL.md")

    def host_command(self, verb: str) -> str:
        return f"claude plugin {verb} {launch.quote(self._identity)}"

    def handlers(self, event: str) -> list[Json]:
        found = (entry for entry in hook_entries.entries(self._manifest) if entry.event == event)
        return [
            {"command": "env", "args": [*self._environment(), "sh", "-c", entry.command]}
            for entry in found
        ]

    def server(self) -> list[str] | None:
        server = object_at(object_at(self._manifest, "mcpServers"), servers.NAME)
        argv = [word.replace(_ROOT, self._root) for word in shims.argv_of(server)]
        return ["env", *self._environment(), *argv] if server else None

    def _environment(self) -> list[str]:
        """What the host gives the plugin's commands."""
        name = "".join(c if c.isalnum() or c == "_" else "-" for c in self._identity)
        return [
            f"HOME={self.home.root}",
            f"CLAUDE_PLUGIN_ROOT={self._root}",
            f"CLAUDE_PLUGIN_DATA={self.path('plugins', 'data', name)}",
            *([f"{HOST.folder_variable}={self.folder}"] if self.is_named_by_variable else []),
        ]
