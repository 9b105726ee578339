"""Registering the MCP server with Claude Code (JSON) and Codex (TOML, edited as text)."""

from __future__ import annotations

import json
import os
import re
import tomllib

from epitype.base import files
from epitype.base.config import Home
from epitype.base.jsonio import Json, list_at, object_at, text_at
from epitype.installer import shims
from epitype.installer.documents import JsonFile, UnusableFile, substance
from epitype.installer.plan import read_or_none

NAME = "epitype"
CLAUDE_PERMISSION = "mcp__epitype"

_OUR_TABLE = re.compile(r"""\s*\[\s*["']?mcp_servers["']?\s*\.\s*["']?epitype["']?\s*[.\]]""")
_OUR_KEYS = re.compile(r"\s*(command|args|default_tools_approval_mode)\s*=")
_OUR_LAUNCHER = re.compile(r"\.epitype[/\\]hooks[/\\]epitype\b")


def argv_of(server: Json) -> list[str]:
    return [text_at(server, "command"), *map(str, list_at(server, "args"))]


def is_foreign(server: Json) -> bool:
    return bool(server) and not _OUR_LAUNCHER.search(" ".join(argv_of(server)))


def claude_file(home: Home, folder: str) -> str:
    moved = folder != os.path.join(home.root, ".claude") or home.from_environment(
        "CLAUDE_CONFIG_DIR"
    )
    return os.path.join(folder if moved else home.root, ".claude.json")


def set_claude(document: JsonFile, home: Home, wanted: bool) -> bool:
    """False if a server of that name is someone else's."""
    servers = document.object_at("mcpServers")
    current = object_at(servers, NAME)
    if is_foreign(current):
        return False
    if wanted:
        program, *arguments = shims.server_argv(home, "claude")
        servers[NAME] = {
            "type": "stdio",
            "env": {},
            **current,
            "command": program,
            "args": arguments,
        }
    else:
        servers.pop(NAME, None)
    document.tidy("mcpServers")
    return True


class TomlFile:
    """Codex's `config.toml`. Only the lines of our own table are ever touched."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.original = read_or_none(path)
        self._text, self._encoding = files.decode(self.original or b"")
        self.data = self._parse(self._text, "it is not valid TOML")

    def _parse(self, text: str, cause: str) -> Json:
        try:
            return tomllib.loads(text.removeprefix("\ufeff"))
        except tomllib.TOMLDecodeError as error:
            raise self._unusable(f"{cause} ({error})") from None

    def _unusable(self, cause: str) -> UnusableFile:
        return UnusableFile(self.path, cause, "Correct the file, or install with --no-mcp.")

    @property
    def server(self) -> Json:
        return object_at(self.data.get("mcp_servers"), NAME)

    def with_server(self, home: Home, approve: bool) -> bytes | None:
        program, *arguments = shims.server_argv(home, "codex")
        wanted = {
            "command": program,
            "args": arguments,
            "default_tools_approval_mode": "approve" if approve else None,
        }
        if all(self.server.get(key) == value for key, value in wanted.items()):
            return self.original
        newline = "\r\n" if "\r\n" in self._text else "\n"
        ours = [
            f"{key} = {json.dumps(value, ensure_ascii=False)}{newline}"
            for key, value in wanted.items()
            if value
        ]
        lines = self._text.splitlines(keepends=True)
        if tables := self._our_tables(lines):
            start, end = tables[0]
            lines[start + 1 : end] = ours + [
                line for line in lines[start + 1 : end] if not _OUR_KEYS.match(line)
            ]
        else:
            gap = newline * (2 - self._text.endswith("\n")) if self._text else ""
            lines += [gap, f"[mcp_servers.{NAME}]{newline}", *ours]
        return self._checked("".join(lines))

    def without_server(self) -> bytes | None:
        if not self.server or is_foreign(self.server):
            return self.original
        lines = self._text.splitlines(keepends=True)
        for start, end in reversed(self._our_tables(lines)):
            blank_before = start > 0 and not lines[start - 1].strip()
            del lines[start - blank_before : end]
        return self._checked("".join(lines))

    @staticmethod
    def _our_tables(lines: list[str]) -> list[tuple[int, int]]:
        """Each ends at its last value: a comment after that belongs to what follows."""
        tables: list[tuple[int, int]] = []
        inside = False
        for number, line in enumerate(lines):
            if line.lstrip("\ufeff \t").startswith("["):
                inside = bool(_OUR_TABLE.match(line.lstrip("\ufeff")))
                tables += [(number, number + 1)] * inside
            elif inside and line.strip() and not line.lstrip().startswith("#"):
                tables[-1] = tables[-1][0], number + 1
        return tables

    def _checked(self, text: str) -> bytes:
        cause = "its `mcp_servers` is written in a form that cannot be extended"
        if _others(self._parse(text, cause)) != _others(self.data):
            raise self._unusable(cause)
        return files.encode(text, self._encoding)


def _others(data: Json) -> Json:
    servers = {
        name: server for name, server in object_at(data, "mcp_servers").items() if name != NAME
    }
    return substance({**data, "mcp_servers": servers})
